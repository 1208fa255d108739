//! Stops that come outside the loop of a search: while a position is made, as on very large boards, or a game
//! is replayed.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::kernel::Line;
use frogbit_engine::solver::Monitor;
use frogbit_engine::{
    Cancel, Children, LongRun, Outcome, Problem, Puzzle, Run, Settings, Stop, Strategy,
};

use crate::Stairs;

const STAIRS: Stairs = Stairs { height: 20, stride: 3 };

/// The stairs, where the search is cancelled in the midst of some call that makes positions.
struct Interrupted {
    calls_left: AtomicU32,
    cancel: Cancel,
}

impl Interrupted {
    /// A run, and stairs that let it make so many `calls`.
    fn after(calls: u32, nodes: Option<u64>) -> (Run, Self) {
        let mut settings = Settings::default();
        settings.limits.nodes = nodes;
        let cancel = settings.limits.cancel.clone();
        (Run::start(&settings).alone(), Self { calls_left: calls.into(), cancel })
    }

    fn check(&self, monitor: &Monitor) -> Result<(), Stop> {
        if self.calls_left.fetch_sub(1, Relaxed) == 0 {
            self.cancel.cancel();
        }
        monitor.check_deadline()
    }
}

impl Puzzle for Interrupted {
    type State = u64;
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, state: &u64) -> bool {
        STAIRS.is_goal(state)
    }
    fn moves(&self, state: &u64, visit: impl FnMut(u64)) {
        STAIRS.moves(state, visit);
    }
    fn play(&self, state: &u64, step: u64) -> u64 {
        state + step
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
    fn try_play(&self, state: &u64, step: u64, monitor: &Monitor) -> Result<u64, Stop> {
        self.check(monitor).map(|()| state + step)
    }
    fn try_expand(
        &self,
        parents: &[u64],
        children: &mut Children<Self>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        children.make_all(self, &parents[..1]);
        self.check(monitor)?;
        children.drain().for_each(drop);
        children.make_all(self, parents);
        Ok(())
    }
}

#[test]
fn an_interrupted_search_or_resume_spoils_no_checkpoint() {
    let (whole, mut interruptions) = (Run::start(&Settings::default()).count(&STAIRS), 0);
    for calls in 0..40 {
        let folder = tempfile::tempdir().unwrap();
        let long = LongRun { shard: None, checkpoint: Some(folder.path().join("saved")) };
        let count = |(run, puzzle): (Run, _)| run.count_long::<Interrupted>(&puzzle, (&long, &""));
        assert_eq!(count(Interrupted::after(u32::MAX, Some(20))).unwrap(), Err(Stop::Nodes));
        let second = count(Interrupted::after(calls, None)).unwrap();
        assert!(second == whole || second == Err(Stop::Cancelled));
        interruptions += usize::from(second.is_err());
        assert_eq!(count(Interrupted::after(u32::MAX, None)).unwrap(), whole);
    }
    assert!(interruptions > 20, "{interruptions}");
}

#[test]
fn an_interrupted_search_claims_nothing_false() {
    use Strategy::{AStar, BreadthFirst, Deepening, DepthFirst};

    for calls in 0..60 {
        for strategy in [DepthFirst, Deepening, BreadthFirst, AStar] {
            let (run, puzzle) = Interrupted::after(calls, None);
            let report = run.report(run.find(&puzzle, &FixedOrder, strategy, None));
            match report.outcome {
                Outcome::Solved { game, proven } => assert!(!proven || game.len() == 7),
                outcome => assert_eq!(outcome, Outcome::Stopped { reason: Stop::Cancelled }),
            }
            assert!(report.cut_short.is_none() && report.bound <= Some(7), "{strategy}");
        }
        let (run, puzzle) = Interrupted::after(calls, None);
        let counted = run.count(&puzzle);
        assert!(counted == Ok(121_415u32.into()) || counted == Err(Stop::Cancelled));
    }
}

#[test]
fn checking_the_bounds_along_a_long_game_heeds_a_stop() {
    let (stairs, settings) = (Stairs { height: 10_000, stride: 1 }, Settings::default());
    let run = Run::start(&settings);
    let kernel = stairs.kernel(FixedOrder, run.monitor()).unwrap();
    let game = Line { start: 0, moves: vec![0; 10_000], cost: 10_000 };
    assert_eq!(kernel.bounds_hold(&game, run.monitor()), Ok(true));
    settings.limits.cancel.cancel();
    assert_eq!(kernel.bounds_hold(&game, run.monitor()), Err(Stop::Cancelled));
}

#[test]
fn the_positions_that_turn_lines_into_games_count_against_the_memory_limit() {
    let stairs = Stairs { height: 10_000, stride: 1 };
    let line = Line { start: 0, moves: vec![0; 10_000], cost: 10_000 };
    for (memory, expected) in [(1 << 20, Ok(10_000)), (1 << 16, Err(Stop::Memory))] {
        let mut settings = Settings::default();
        settings.limits.memory = Some(memory);
        let game = stairs.games(Run::start(&settings).monitor().reserve())(&line);
        assert_eq!(game.map(|moves| moves.len()), expected);
    }
}
