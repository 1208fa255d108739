//! A*, weighted A* and greedy best-first search.

use std::cell::LazyCell;

use frogbit_search::best_first::{AnyBestFirst, Priority, Progressed};
use frogbit_search::puzzle::Line;
use frogbit_search::{Outcome, Problem, Stop};

use crate::query::Query;

/// The nodes from one report of the proven bound to the next.
const SLICE: u64 = 1 << 16;

/// Starts a best-first search for the games of a query.
pub(crate) type Start<'a> = &'a dyn Fn(Priority) -> Result<Box<dyn AnyBestFirst + 'a>, Stop>;

/// Does `work`, which may start best-first searches of `problem`.
pub(crate) fn with_best_first<Q: Problem, T>(
    problem: &Q,
    query: &Query,
    work: impl FnOnce(Start) -> T,
) -> T {
    // Most work starts none.
    let graph = LazyCell::new(|| problem.graph(query.max_length));
    work(&|priority| graph.search(priority, query.run.monitor()))
}

pub(crate) fn best_first(
    query: &Query,
    start: Start,
    priority: Priority,
) -> Result<Outcome<Line>, Stop> {
    let mut search = start(priority)?;
    // Some position of a cheapest game is always open at its least cost, and its priority is at
    // most the weight times the cost of that game.
    let bound = |priority_met: u64| match priority {
        Priority::Weighted(percent) => {
            (u128::from(priority_met) * 100).div_ceil(percent.into()) as u64
        }
        _ => 0,
    };
    let mut least = 0;
    loop {
        least = least.max(search.least_priority().map_or(0, bound));
        query.proved(least);
        match search.run(SLICE)? {
            Progressed::Goal(game) => {
                least = least.max(bound(game.cost));
                query.proved(least);
                return Ok(Outcome::Solved { proven: game.cost <= least, game });
            }
            Progressed::Exhausted => return Ok(Outcome::Unsolvable),
            Progressed::Paused => {}
        }
    }
}
