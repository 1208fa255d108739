//! Beams, and breadth-first search.

use frogbit_search::kernel::Purpose;
use frogbit_search::layered::{self, Beam, Layered};
use frogbit_search::puzzle::Line;
use frogbit_search::{Outcome, Stop};

use crate::query::Query;

/// The first width of a widening beam, and the factor by which it grows.
const FIRST_WIDTH: usize = 8;
const WIDENING: usize = 4;

/// A search layer by layer. With no `width` it is breadth first.
pub(crate) fn layers(query: &Query, width: Option<usize>) -> Result<Layered, Stop> {
    let order = width.and(query.order(Purpose::Beam));
    let beam = Beam { width, order, max_length: query.max_length };
    layered::search(&query.kernel, beam, query.run.monitor(), &query.run)
}

pub(crate) fn beam(query: &Query, width: Option<usize>) -> Result<Outcome<Line>, Stop> {
    match layers(query, width)? {
        Layered { game: None, complete: false, .. } => Err(Stop::DiedOut),
        // A beam that never dropped a position was a breadth-first search.
        Layered { game, complete, .. } => {
            let proven = complete && query.shape.has_unit_costs;
            game.iter().filter(|_| proven).for_each(|game| query.proved(game.cost));
            Ok(Outcome::of(Ok(game), proven))
        }
    }
}

pub(crate) fn widening_beam(query: &Query) -> Result<Outcome<Line>, Stop> {
    let mut width = FIRST_WIDTH;
    loop {
        match beam(query, Some(width)) {
            Err(Stop::DiedOut) => width = width.saturating_mul(WIDENING),
            outcome => return outcome,
        }
    }
}
