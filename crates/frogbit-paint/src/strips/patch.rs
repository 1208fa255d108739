//! Searching one patch.

use std::sync::OnceLock;

use frogbit_engine::board::Cell;
use frogbit_engine::{Heuristic, Run, Step, Stop, Strategy};

use crate::{Compact, Game, Position};

const SHAPE: Compact = Compact { perimeter: 0.5, must_visit: 0.5 };
/// The extra weight of a white cell for each step that it lies nearer the way in, and further from
/// the way out. Clearing such cells first shows early whether they can be cleared at all.
const NEAR_THE_START: f64 = 0.05;
const FAR_FROM_THE_FINISH: f64 = 0.1;

/// A way across `patch`, if a beam of `width` finds one.
pub(super) fn search(patch: &Position, width: usize, run: &Run) -> Result<Option<Game>, Stop> {
    let urgency = |cell: Cell| {
        let distance = |to: Cell| {
            f64::from(cell.row.abs_diff(to.row).pow(2) + cell.col.abs_diff(to.col).pow(2)).sqrt()
        };
        FAR_FROM_THE_FINISH * patch.finish.map_or(0.0, distance)
            - NEAR_THE_START * distance(patch.board().frog())
    };
    let weights = OnceLock::new();
    let heuristic = |step: &Step<'_, Position>| {
        let weights = weights.get_or_init(|| step.child.weights(urgency));
        SHAPE.score(step) + step.child.white_weight(weights)
    };
    match run.find(patch, &heuristic, Strategy::Beam(width), usize::MAX).into_result() {
        Err(Stop::DiedOut) => Ok(None),
        found => found,
    }
}
