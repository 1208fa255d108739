//! A puzzle that gives up a position when a stop comes, as those on very large boards do.

use frogbit_engine::{
    Cancel, Children, FixedOrder, LongRun, Monitor, Outcome, Puzzle, Run, Settings, Stop, Strategy,
};

use crate::Stairs;

const STAIRS: Stairs = Stairs { height: 20, stride: 3 };
const GIVEN_UP: u64 = u64::MAX;

/// The stairs, where a stop comes as soon as a line is played again outside the search.
struct StoppedInReplay(Option<(Cancel, Monitor)>);

impl Puzzle for StoppedInReplay {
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
        STAIRS.moves(&STAIRS.height.min(*state), visit);
    }
    fn play(&self, state: &u64, step: u64) -> u64 {
        let Some((cancel, monitor)) = &self.0 else { return state + step };
        cancel.cancel();
        assert!(monitor.interrupts());
        GIVEN_UP
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
    fn bound(&self, &state: &u64) -> Option<u32> {
        (state != GIVEN_UP).then_some(0)
    }
    fn expand(&self, parents: &[u64], children: &mut Children<Self>) {
        children.make_all(&Self(None), parents);
    }
}

fn interrupted(nodes: Option<u64>) -> (Run, StoppedInReplay) {
    let mut settings = Settings::default();
    settings.limits.nodes = nodes;
    let run = Run::start(&settings).alone();
    let puzzle = StoppedInReplay(Some((settings.limits.cancel, run.monitor().clone())));
    (run, puzzle)
}

#[test]
fn an_interrupted_save_or_resume_spoils_no_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let long = LongRun { shard: None, checkpoint: Some(folder.path().join("saved")) };
    let count = |run: &Run, puzzle| run.count_long(&puzzle, (&long, &"stairs")).unwrap();
    let (run, puzzle) = interrupted(Some(20));
    assert_eq!(count(&run, puzzle), Err(Stop::Cancelled));
    assert_eq!(count(&interrupted(Some(20)).0, StoppedInReplay(None)), Err(Stop::Nodes));
    let (run, puzzle) = interrupted(None);
    assert_eq!(count(&run, puzzle), Err(Stop::Cancelled));
    let run = Run::start(&Settings::default());
    assert_eq!(count(&run, StoppedInReplay(None)), run.count(&STAIRS));
}

#[test]
fn an_interrupted_check_of_a_proof_is_a_stop_and_no_false_bound() {
    let (run, puzzle) = interrupted(None);
    let report = run.report(run.find(&puzzle, &FixedOrder, Strategy::Deepening, usize::MAX));
    assert_eq!(report.outcome, Outcome::Stopped { reason: Stop::Cancelled });
    assert_eq!(report.cut_short, None);
}
