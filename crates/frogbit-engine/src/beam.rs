//! Beam search for a game, at one width or at ever greater widths.

use frogbit_search::kernel::Purpose;
use frogbit_search::layered::{self, Beam};
use frogbit_search::puzzle::Line;
use frogbit_search::{Outcome, Stop};

use crate::query::Query;
use crate::widening::{FIRST_WIDTH, WIDENING};

/// The cheapest game that a beam of this `width` meets. One that a limit stops gives its best so far.
pub(crate) fn beam(query: &Query, width: usize) -> Result<Outcome<Line>, Stop> {
    let beam = Beam {
        width,
        order: query.order(Purpose::Beam),
        max_length: query.max_length,
        ..Beam::default()
    };
    let found =
        layered::search(&query.kernel, beam, &mut |_| width, &query.run, query.run.monitor());
    let (proven, stop) = (found.is_complete(), found.stop);
    match found.game {
        None if proven => Ok(Outcome::Unsolvable),
        None => Err(stop.unwrap_or(Stop::DiedOut)),
        Some(game) => {
            if proven {
                query.proved(game.cost);
            }
            query.run.monitor().note_cut_short(stop);
            Ok(Outcome::Solved { game, proven })
        }
    }
}

/// The game of the first beam that finds one.
pub(crate) fn widening_beam(query: &Query) -> Result<Outcome<Line>, Stop> {
    let mut width = FIRST_WIDTH;
    loop {
        match beam(query, width) {
            Err(Stop::DiedOut) => width = width.saturating_mul(WIDENING),
            outcome => return outcome,
        }
    }
}
