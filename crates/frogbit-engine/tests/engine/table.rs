//! A search that rests from its table must still come back to it where it matters.

use frogbit_engine::{Puzzle, Run, Settings};

const LINKS: u64 = 24;
const DEAD_ENDS: u64 = 1500;

/// Two moves lead from each link of a chain to the next, and many more to dead ends, which make the table
/// look useless. A state is a link, and 0 or the number of a dead end.
struct Chain;

impl Puzzle for Chain {
    type State = [u64; 2];
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }
    fn is_goal(&self, &state: &[u64; 2]) -> bool {
        state == [LINKS, 0]
    }
    fn moves(&self, &[_, dead_end]: &[u64; 2], visit: impl FnMut(u64)) {
        (0..DEAD_ENDS).take_while(|_| dead_end == 0).for_each(visit);
    }
    fn play(&self, &[link, _]: &[u64; 2], mv: u64) -> [u64; 2] {
        [link + 1, if mv.is_multiple_of(DEAD_ENDS / 2) { 0 } else { mv }]
    }
    fn key(&self, &state: &[u64; 2]) -> impl AsRef<[u64]> {
        state
    }
}

#[test]
fn rare_transpositions_with_large_subtrees_do_not_multiply() {
    let run = Run::start(&Settings::default()).alone().slice(20 * LINKS * DEAD_ENDS);
    let games = run.count_long(&Chain, (&Default::default(), &"")).unwrap();
    assert_eq!(games, Ok((1u64 << LINKS).into()));
}
