//! Beams, and breadth-first search.

use frogbit_search::layered::{self, Beam, Layered};
use frogbit_search::{AnyOrder, Line, Outcome, Puzzle, Stop, has_unit_costs};

use crate::Run;

/// The first width of a widening beam, and the factor by which it grows.
const FIRST_WIDTH: usize = 8;
const WIDENING: usize = 4;

#[inline(never)]
pub(crate) fn beam<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    width: usize,
    ceiling: usize,
    run: &Run,
) -> Outcome<Line<P::Move>> {
    match layered::search(puzzle, order, Beam { width, ceiling }, run.monitor(), run) {
        Ok(Layered { game: None, complete: false, .. }) => {
            Outcome::Stopped { reason: Stop::DiedOut }
        }
        // A beam that never dropped a position was a breadth-first search.
        Ok(Layered { game, complete, .. }) => {
            let proven = complete && has_unit_costs(puzzle);
            game.iter().filter(|_| proven).for_each(|game| run.monitor().proved(game.moves.len()));
            Outcome::of(Ok(game), proven)
        }
        Err(reason) => Outcome::Stopped { reason },
    }
}

pub(crate) fn widening_beam<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    ceiling: usize,
    run: &Run,
) -> Outcome<Line<P::Move>> {
    let mut width = FIRST_WIDTH;
    loop {
        match beam(puzzle, order, width, ceiling, run) {
            Outcome::Stopped { reason: Stop::DiedOut } => width = width.saturating_mul(WIDENING),
            outcome => return outcome,
        }
    }
}
