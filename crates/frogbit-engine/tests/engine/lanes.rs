//! A puzzle in lanes, held against its own moves one at a time.

use frogbit_engine::board::Lanes;
use frogbit_engine::{Cpu, InLanes, LanePuzzle, Outcome, Puzzle, Search, Stop, Strategy};

use crate::on_threads;

/// A dial with a scrambled set of moves at each number. Moves `2n` and `2n + 1` turn it
/// equally far, in opposite ways.
#[derive(Clone)]
struct Dial<const WORDS: usize> {
    mask: u64,
    /// The moves that may occur in each word.
    allowed: u64,
    goal: u64,
    knows_reverse: bool,
}

impl<const WORDS: usize> LanePuzzle for Dial<WORDS> {
    type State = u64;

    fn start(&self) -> u64 {
        0
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, &at: &L) -> L {
        at.equals(at.splat(self.goal))
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, &at: &L) -> impl AsRef<[L]> {
        let (mut words, mut noise) = ([at; WORDS], at + 77);
        for word in &mut words {
            noise = ((noise ^ noise >> 13) & 0xffff_ffff) * 0x9e37_79b1;
            *word = (noise ^ noise << 29) & noise >> 7 & self.allowed;
        }
        words
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, &at: &L, mv: L) -> L {
        let turn = (mv >> 1) * 37 + 1;
        (at + turn.unless(mv & 1) + (at.splat(1 << 20) - turn).when(mv & 1)) & self.mask
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, &at: &L) -> impl AsRef<[L]> {
        [at]
    }
    #[inline(always)]
    fn bound<L: Lanes>(&self, &at: &L) -> L {
        // Only a goal has bound 0, so this is admissible.
        (at & 1).when(at ^ self.goal)
    }
    #[inline(always)]
    fn is_lost<L: Lanes>(&self, &at: &L) -> L {
        (at & 31).equals(at.splat(13))
    }
    #[inline(always)]
    fn reverse<L: Lanes>(&self, mv: L) -> Option<L> {
        if self.knows_reverse { Some(mv ^ 1) } else { None }
    }
}

/// The same rules, without the kernel.
struct OneByOne<P>(P);

impl<P: Puzzle> Puzzle for OneByOne<P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
    fn moves(&self, state: &P::State, visit: impl FnMut(P::Move)) {
        self.0.moves(state, visit);
    }
    fn play(&self, state: &P::State, mv: P::Move) -> P::State {
        self.0.play(state, mv)
    }
    fn key(&self, state: &P::State) -> impl AsRef<[u64]> {
        self.0.key(state)
    }
    fn bound(&self, state: &P::State) -> Option<u32> {
        self.0.bound(state)
    }
}

type Answers = (Vec<Outcome<Vec<u16>>>, Result<Vec<u64>, Stop>, Option<String>);

fn answers(puzzle: &impl Puzzle<Move = u16>) -> Answers {
    let search = Search::new(puzzle).max_length(5);
    let mut games = vec![search.shortest().outcome, search.find(Strategy::BreadthFirst).outcome];
    games.push(search.table_bytes(0).find(Strategy::Deepening).outcome);
    let ways = Search::new(puzzle).count_shortest().outcome.ok().map(|ways| ways.count.to_string());
    (games, Search::new(puzzle).perft(4).outcome, ways)
}

fn agrees<const WORDS: usize>(allowed: u64) {
    let mut solved = 0;
    for seed in 1..12 {
        let dial =
            Dial::<WORDS> { mask: 1023, allowed, goal: seed * 38, knows_reverse: seed % 2 == 0 };
        let expected = answers(&OneByOne(InLanes::new(dial.clone())));
        solved += usize::from(expected.0[0].game().is_some());
        for cpu in Cpu::present() {
            let lanes = InLanes::new(dial.clone()).with_cpu(cpu).unwrap();
            assert_eq!(
                on_threads(1 + seed as usize % 3, || answers(&lanes)),
                expected,
                "{seed} on {cpu}"
            );
        }
    }
    assert!(solved > 0);
}

#[test]
fn every_cpu_gives_the_answers_of_one_position_at_a_time() {
    agrees::<1>(0xff);
    agrees::<1>(0x0f0f_00ff_0f0f);
    agrees::<3>(0x0300_003f_0f0f);
}

#[test]
fn a_node_limit_stops_perft_in_lanes() {
    let dial =
        InLanes::new(Dial::<1> { mask: 1023, allowed: !0, goal: 5000, knows_reverse: false });
    let report = Search::new(&dial).threads(1).node_limit(100_000).perft(30);
    assert_eq!(report.outcome, Err(Stop::Nodes));
    assert!((100_000..101_000).contains(&report.stats.nodes), "{}", report.stats.nodes);
}
