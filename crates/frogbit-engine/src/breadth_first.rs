//! Running a breadth-first search within a run's limits, from the start or from both ends.

use frogbit_search::breadth_first::{Aim, Found};
use frogbit_search::puzzle::Line;
use frogbit_search::{Outcome, Stop};

use crate::query::{LazyGraph, Query};

/// A game with the fewest moves. `None` if the search gave way to a bound, as only [`Aim::UnlessBounded`] does.
pub(crate) fn breadth_first(
    query: &Query,
    graph: LazyGraph,
    aim: Aim,
) -> Result<Option<Outcome<Line>>, Stop> {
    Ok(match graph().breadth_first(aim, &query.run, query.run.monitor())? {
        Found::Game(game, _) => {
            let proven = query.shape.has_unit_costs;
            if proven {
                query.proved(game.cost);
            }
            Some(Outcome::Solved { game, proven })
        }
        Found::NoGame => Some(Outcome::Unsolvable),
        Found::Bound => None,
    })
}
