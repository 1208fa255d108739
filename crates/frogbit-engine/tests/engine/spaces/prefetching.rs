//! Bounds that prefetch from a table.

use frogbit_engine::board::Lanes;
use frogbit_engine::{Distances, InLanes, LanePuzzle, Outcome, Puzzle, Search, Strategy};

use super::dials::Dials;
use super::web::Web;

/// A walk from a node to the start of a web, with the web's table as its bound. One node in seven is lost.
pub(super) struct Homing<'a, const PREFETCHES: bool>(
    pub(super) &'a Web<true>,
    pub(super) &'a Distances<'a, Web<true>>,
    pub(super) u64,
);

impl<const PREFETCHES: bool> Puzzle for Homing<'_, PREFETCHES> {
    type State = u64;
    type Move = (u64, u64);
    const PREFETCHES: bool = PREFETCHES;

    fn start(&self) -> u64 {
        self.2
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.0.starts.contains(node)
    }
    fn moves(&self, node: &u64, visit: impl FnMut((u64, u64))) {
        self.0.moves(node, visit);
    }
    fn play(&self, _: &u64, (to, _): (u64, u64)) -> u64 {
        self.1.prefetch(to);
        to
    }
    fn key(&self, &node: &u64) -> impl AsRef<[u64]> {
        [node]
    }
    fn bound(&self, node: &u64) -> Option<u32> {
        self.1.get(node).filter(|_| node % 7 != 3).map(|distance| distance as u32)
    }
}

fn answers<P: Puzzle>(puzzle: &P) -> [(Outcome<Vec<P::Move>>, u64); 2] {
    [Strategy::Deepening, Strategy::AStar].map(|strategy| {
        let report = Search::new(puzzle).threads(1).table_bytes(0).max_length(8).find(strategy);
        (report.outcome, report.stats.nodes)
    })
}

#[test]
fn prefetching_changes_no_game_and_no_node() {
    let [_, web, _] = Web::<true>::random(1, 500, 2, 2).with_each_kind_of_rank();
    let table = Search::new(&web).distances().outcome.unwrap();
    for node in 0..60 {
        let (plain, prefetching) =
            (Homing::<false>(&web, &table, node), Homing::<true>(&web, &table, node));
        assert_eq!(answers(&plain), answers(&prefetching));
    }
}

/// A walk of some dials back to 0, in lanes, with their table as its bound.
struct Resetting<'a, const PREFETCHES: bool>(&'a Dials<5>, &'a Distances<'a, InLanes<Dials<5>>>);

impl<const PREFETCHES: bool> LanePuzzle for Resetting<'_, PREFETCHES> {
    type State = [u64; 5];
    const PREFETCHES: bool = PREFETCHES;

    fn start(&self) -> [u64; 5] {
        [2, 3, 1, 4, 2]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, dials: &[L; 5]) -> L {
        self.0.rank(dials).equals(dials[0].splat(0))
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, dials: &[L; 5]) -> impl AsRef<[L]> {
        self.0.moves(dials)
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, dials: &[L; 5], mv: L) -> [L; 5] {
        let next = self.0.play(dials, mv);
        self.1.prefetch(self.0.rank(&next));
        next
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, &dials: &[L; 5]) -> impl AsRef<[L]> {
        dials
    }
    #[inline(always)]
    fn bound<L: Lanes>(&self, dials: &[L; 5]) -> L {
        self.1.at_rank(self.0.rank(dials))
    }
}

#[test]
fn prefetching_in_lanes_changes_no_game_and_no_node() {
    let dials = InLanes::new(Dials::<5>::new(5));
    let table = Search::new(&dials).distances().outcome.unwrap();
    let prefetching = answers(&InLanes::new(Resetting::<true>(dials.puzzle(), &table)));
    assert_eq!(answers(&InLanes::new(Resetting::<false>(dials.puzzle(), &table))), prefetching);
    assert_eq!(prefetching[0].0.game().map(Vec::len), Some(8));
}
