//! The searches that visit every game: counting, perft and the longest game.

use std::fmt::Display;

use frogbit_parallel::checkpoint::CheckpointError;
use frogbit_parallel::{Dealt, Halt, LongRun, Tree, Work};
use frogbit_search::dfs::{CountGames, Longest, Perft, Plan, Root, SimplePaths};
use frogbit_search::kernel::Kernel;
use frogbit_search::puzzle::Line;
use frogbit_search::{BigUint, FixedOrder, Outcome, Problem, RulesName, Stop, Total};

use crate::Run;
use crate::query::{Long, Query};

impl Run {
    /// Counts the winning games. Where positions repeat, it counts the games that never come back
    /// to one. It counts in layers while each position keeps to one, and else depth first.
    pub fn count<Q: Problem>(&self, problem: &Q) -> Total<BigUint> {
        let query = Query::new(problem, FixedOrder, None, self)?;
        if const { Q::COUNTS_IN_LAYERS } {
            count(&query, &|| problem.count_in_layers(self, self.monitor()))
        } else {
            count_without_layers(&query)
        }
    }

    /// Counts the winning games of at most `max_length` moves.
    pub(crate) fn count_within<Q: Problem>(
        &self,
        problem: &Q,
        max_length: usize,
    ) -> Total<BigUint> {
        one_by_one(&Query::new(problem, FixedOrder, Some(max_length), self)?)
    }

    /// A depth-first count, as a long run. The counts of all the shards add up to the whole. `subject`
    /// must name the problem exactly, since it tells its checkpoint from others.
    pub fn count_long<Q: Problem>(
        &self,
        problem: &Q,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<BigUint>, CheckpointError> {
        let long = Long::open("count by dfs", (long, subject), problem.rules_name(), self)?;
        let query = Query::new(problem, FixedOrder, None, self).map_err(Halt::from);
        Halt::sort(query.and_then(|query| count_depth_first(&query, long)))
    }

    /// The number of games of 0, 1, ... `depth` moves.
    pub fn perft<Q: Problem>(&self, problem: &Q, depth: u16) -> Total<Vec<u64>> {
        Halt::unsaved(perft(problem.perft_kernel(self.monitor()), depth, Long::default(), self))
    }

    /// [`Run::perft`] as a long run, in the way of [`Run::count_long`].
    pub fn perft_long<Q: Problem>(
        &self,
        problem: &Q,
        depth: u16,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<Vec<u64>>, CheckpointError> {
        // Perft ignores a user's rules.
        let question = format!("perft to depth {depth}");
        let long = Long::open(&question, (long, subject), RulesName::NoRules, self)?;
        Halt::sort(perft(problem.perft_kernel(self.monitor()), depth, long, self))
    }

    /// A longest game that never comes back to a position, or `None` if no game wins.
    pub fn longest<Q: Problem>(&self, problem: &Q) -> Total<Option<Q::Game>> {
        let line = longest(&Query::new(problem, FixedOrder, None, self)?);
        self.outcome(problem, Ok(Outcome::of(line, true))).into_result()
    }
}

/// The plan of a search that visits every game.
fn exhaustive(query: &Query) -> Result<Plan, Stop> {
    // The symmetry of a position says nothing about the path to it, which a game must avoid.
    let (symmetry, duplicates) = (!query.shape.repeats, query.duplicates()?);
    Ok(Plan { symmetry, duplicates, ..Plan::default() })
}

fn count_depth_first(query: &Query, long: Long) -> Result<BigUint, Halt> {
    let plan = exhaustive(query)?;
    let tree = Tree::Games { folds: plan.symmetry };
    let mut search = query.long_search(plan, tree, long);
    let question = CountGames::new(query.run.monitor());
    let work = search.resume(question, |count, dealt| Work::new(count, dealt.tasks))?;
    Ok(search.finish(work)?.answer.total)
}

fn count(query: &Query, in_layers: &dyn Fn() -> Total<Option<BigUint>>) -> Total<BigUint> {
    if query.run.table_bytes() == 0 {
        return in_batches(query);
    }
    match in_layers() {
        Ok(Some(count)) => Ok(count),
        // Positions lie at many depths, so a batch would hold many that wait for each other's counts.
        Ok(None) => or_in_less_memory(one_by_one(query), || in_batches(query)),
        Err(stop) => or_in_less_memory(Err(stop), || in_batches(query)),
    }
}

fn count_without_layers(query: &Query) -> Total<BigUint> {
    match in_batches(query) {
        // A batch for each move takes much memory where games are very long.
        Err(Stop::Memory) if query.run.table_bytes() > 0 => one_by_one(query),
        count => count,
    }
}

fn in_batches(query: &Query) -> Total<BigUint> {
    Halt::unsaved(count_depth_first(query, Long::default()))
}

fn one_by_one(query: &Query) -> Total<BigUint> {
    SimplePaths::new(&query.kernel, None, query.max_length, query.run.monitor())?.count(None)
}

fn or_in_less_memory(
    count: Total<BigUint>,
    other: impl FnOnce() -> Total<BigUint>,
) -> Total<BigUint> {
    if count.as_ref().is_err_and(|stop| stop.lacks_room()) { other() } else { count }
}

fn perft(
    kernel: Result<Kernel, Stop>,
    depth: u16,
    long: Long,
    run: &Run,
) -> Result<Vec<u64>, Halt> {
    let (query, depth) = (Query::of(kernel?, run)?, depth.into());
    // The games down to the split belong to the first shard.
    let is_first = long.shard.is_none_or(|shard| shard.index() == 0);
    let mut search = query.long_search(Plan::default(), Tree::Whole { depth }, long);
    let work = search.resume(Perft::to_depth(depth), |mut perft, Dealt { tasks, by_depth }| {
        if is_first {
            perft.by_depth = by_depth;
        }
        Work::new(perft, tasks)
    })?;
    let mut by_depth = search.finish(work)?.answer.by_depth;
    by_depth.resize(depth + 1, 0);
    Ok(by_depth)
}

fn longest(query: &Query) -> Total<Option<Line>> {
    let mut roots = Root::starts(&query.kernel, query.run.monitor())?;
    let search = query.tree_search(exhaustive(query)?, &query.run);
    let longest_below =
        |roots| Ok(search.finish(Work::new(Longest::default(), vec![roots]))?.answer);
    let Some(length) = longest_below(roots.clone())?.length else { return Ok(None) };
    // With the length known, follow the first move that keeps it. The table makes that cheap.
    loop {
        let mut first = 0;
        while first + 1 < roots.len()
            && longest_below(vec![roots[first].clone()])?.length != Some(length)
        {
            first += 1;
        }
        let root = roots.swap_remove(first);
        if root.depth() == length {
            return Ok(Some(root.line));
        }
        roots = root.children(false, query.shape, query.run.monitor())?;
    }
}
