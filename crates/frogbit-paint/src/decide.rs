//! The searches that always reach an answer in the end. Each takes turns with ever wider beams, which often find a win
//! sooner.

use frogbit_engine::Undecided::{self, GaveUp, Stopped};
use frogbit_engine::{Outcome, Run, Stop, Strategy};

use crate::clauses::Clauses;
use crate::patches::is_lost_at_a_patch;
use crate::{Compact, Game, Named, Position};

/// The first width of the beam.
pub(crate) const FIRST_WIDTH: usize = 8;
/// The clauses take about 12 KB for each white cell.
const MOST_CELLS_IN_CLAUSES: usize = 50_000;
/// A beam gets so many nodes for each conflict of the complete search, which takes about as long.
const NODES_A_CONFLICT: u64 = 12;
/// The beams that take turns on a hard position. The second keeps its white cells closer together.
const SHAPES: [Compact; 2] =
    [Compact { perimeter: 0.25, must_visit: 0.5 }, Compact { perimeter: 1.0, must_visit: 0.5 }];

/// Beams find games steadily but prove little, and clause learning is the reverse, so they take
/// turns with growing budgets.
pub(crate) fn decide(position: &Position, heuristic: Named, run: &Run) -> Outcome<Game> {
    let board = position.board();
    if board.white_count() > MOST_CELLS_IN_CLAUSES {
        return search(position, heuristic, run);
    }
    let attempt = || {
        if is_lost_at_a_patch(board, run)? {
            return Ok(None);
        }
        let (mut clauses, mut shapes) = (Clauses::whole(board, run)?, SHAPES.map(Named::Compact));
        let mut learn =
            |width| clauses.win(board, (width * board.white_count()) as u64 / NODES_A_CONFLICT);
        let mut beam = |width| {
            shapes.rotate_left(1);
            Ok(run.find(position, &shapes[0], Strategy::Beam(width), None).into_result()?)
        };
        run.take_turns(Run::efforts(2 * FIRST_WIDTH, 1.5), &mut [&mut learn, &mut beam])
    };
    match attempt().map_err(Undecided::reason) {
        Err(Stop::Memory) => search(position, heuristic, run),
        found => Outcome::of(found, false),
    }
}

/// The same with depth-first search, for a heuristic or rules that were asked for, or little memory.
pub(crate) fn search(position: &Position, heuristic: Named, run: &Run) -> Outcome<Game> {
    let find = |run: &Run, strategy| match run.find(position, &heuristic, strategy, None) {
        Outcome::Stopped { reason } => Err(reason.into()),
        decided => Ok(decided),
    };
    let mut beam = |width| match find(run, Strategy::Beam(width)) {
        Err(Stopped(Stop::Memory)) => find(run, Strategy::DepthFirst),
        found => found,
    };
    let mut depth_first = |width| {
        let nodes = width as u64 * position.board().white_count() as u64 / 2;
        // On one thread a budget of nodes ends at the same place every time.
        match find(&run.alone().slice(nodes), Strategy::DepthFirst) {
            Err(Stopped(Stop::Nodes)) => Err(GaveUp),
            found => found,
        }
    };
    let found = run.take_turns(Run::efforts(FIRST_WIDTH, 4.0), &mut [&mut beam, &mut depth_first]);
    found.unwrap_or_else(|undecided| Outcome::Stopped { reason: undecided.reason() })
}
