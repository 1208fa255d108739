//! Searching one patch.

use frogbit_parallel::{Run, Strategy};
use frogbit_search::{Heuristic, Outcome, Step, Stop};

use crate::{Compact, Game, Position};

/// A patch of at most this many cells gets a second, wider beam. A larger one is cheaper to vary.
const SMALL_PATCH: usize = 90;
const WIDENING: usize = 8;

const SHAPE: Compact = Compact { perimeter: 0.25, must_visit: 0.25 };
/// How much less a white cell weighs for each step that it lies from the patch's first cell.
const DISTANCE: f64 = 0.15;

/// A way across `patch`, if a beam of `width` or a little more finds one.
pub(super) fn search(patch: &Position, width: usize, run: &Run) -> Result<Option<Game>, Stop> {
    let (board, frog) = (patch.board(), patch.board().frog());
    let discount = |cell: frogbit_board::Cell| {
        let squared = cell.row.abs_diff(frog.row).pow(2) + cell.col.abs_diff(frog.col).pow(2);
        (cell, DISTANCE * f64::from(squared).sqrt())
    };
    let discounts: Vec<_> = board.white_cells().map(discount).collect();
    // Clearing the near cells first shows early whether they can be cleared at all.
    let near_first = |step: &Step<'_, Position>| {
        let white = discounts
            .iter()
            .map(|&(cell, discount)| f64::from(step.child.is_white(cell)) * discount);
        SHAPE.score(step) - white.sum::<f64>()
    };
    let wider = (board.white_count() <= SMALL_PATCH).then_some(width * WIDENING);
    for width in std::iter::once(width).chain(wider) {
        match run.find(patch, &near_first, Strategy::Beam(width), usize::MAX) {
            Outcome::Solved { game, .. } => return Ok(Some(game)),
            Outcome::Unsolvable => break,
            Outcome::Stopped { reason: Stop::DiedOut } => {}
            Outcome::Stopped { reason } => return Err(reason),
        }
    }
    Ok(None)
}
