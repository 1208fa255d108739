//! The depth-first searches for any game: plain, greedy and with restarts.

use frogbit_parallel::Work;
use frogbit_search::Stop;
use frogbit_search::dfs::{Batching, Duplicates, Find, Plan, Root, SimplePaths};
use frogbit_search::kernel::{Order, Purpose};
use frogbit_search::puzzle::Line;

use crate::Run;
use crate::query::Query;

/// Asks for any game within the limit on moves.
pub(crate) fn question(query: &Query) -> Find {
    Find::within(query.cost_limit().unwrap_or(u64::MAX), query.max_length)
}

/// One search from the starts.
fn probe(query: &Query, plan: Plan, run: &Run) -> Result<Option<Line>, Stop> {
    let (kernel, monitor) = (&query.kernel, run.monitor());
    if query.shape.repeats && plan.batching != Batching::Greedy {
        return SimplePaths::new(kernel, plan.order, query.max_length, monitor)?.next(None);
    }
    let work = Work::new(question(query), vec![Root::starts(kernel, monitor)?]);
    Ok(query.tree_search(plan, run).finish(work)?.game)
}

pub(crate) fn first(query: &Query) -> Result<Option<Line>, Stop> {
    let (order, duplicates) = (query.order(Purpose::Siblings), query.duplicates()?);
    let plan =
        Plan { batching: Batching::Widening, plain: false, symmetry: true, order, duplicates };
    probe(query, plan, &query.run)
}

pub(crate) fn greedy(query: &Query) -> Result<Option<Line>, Stop> {
    let (order, duplicates) =
        (query.order(Purpose::Siblings), Duplicates::without_table(query.shape));
    let plan = Plan { batching: Batching::Greedy, order, duplicates, ..Plan::default() };
    probe(query, plan, &query.run.alone())?.map(Some).ok_or(Stop::DiedOut)
}

pub(crate) fn restarts(query: &Query) -> Result<Option<Line>, Stop> {
    // What one run proves lost stays lost, so the runs share a table.
    let (duplicates, run) = (query.duplicates()?, query.run.alone());
    let bound = query.kernel.starts(run.monitor())?[0].bound();
    let unit = 256 + 16 * u64::from(bound.filter(|_| query.shape.has_unit_costs).unwrap_or(0));
    for number in 0.. {
        let slice = run.reseeded(number).slice(unit * luby(number + 1));
        let order = Some(Order { purpose: Purpose::Restarts, seed: slice.seed() });
        let (batching, duplicates) = (Batching::Widening, duplicates.clone());
        let plan = Plan { batching, order, duplicates, ..Plan::default() };
        match probe(query, plan, &slice) {
            Err(Stop::Nodes) => run.monitor().check()?,
            found => return found,
        }
    }
    Err(Stop::Nodes)
}

/// Term `n`, from 1, of 1 1 2 1 1 2 4 ...: the restart schedule of Luby, Sinclair and Zuckerman.
fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn restarts_follow_the_luby_sequence() {
        let terms: Vec<_> = (1..=15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
