//! The point at which a puzzle's types are hidden behind a kernel. The searches that run from here on are not generic,
//! and so are compiled once.

use std::cell::LazyCell;

use frogbit_parallel::checkpoint::{Checkpoint, CheckpointError};
use frogbit_parallel::{LongRun, LongSearch, Shard, Tree, TreeSearch};
use frogbit_search::dfs::{Duplicates, Plan};
use frogbit_search::kernel::{Kernel, Order, Purpose};
use frogbit_search::puzzle::{Line, Shape, checked_cost};
use frogbit_search::{
    Graph, Heuristic, Noted, Outcome, Problem, Reservation, RulesName, Step, Stop, Table,
};

use crate::Run;
use crate::solver::Threads;

/// A problem, ready to search within one run.
pub(crate) struct Query<'a> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) shape: Shape,
    pub(crate) run: Run,
    /// The most moves that a game may have.
    pub(crate) max_length: Option<usize>,
    /// Whether the heuristic gives every move the same score.
    is_constant: bool,
    /// The working space of every thread.
    _scratch: Reservation,
}

/// The share and the checkpoint of a long run. The default is all of it, unsaved.
#[derive(Default)]
pub(crate) struct Long {
    pub(crate) shard: Option<Shard>,
    checkpoint: Option<Checkpoint>,
}

impl Long {
    /// Locks the checkpoint of `long`, if it has one, for a `question` that heeds these `rules`.
    pub(crate) fn open(
        question: &str,
        (long, subject): (&LongRun, &dyn std::fmt::Display),
        rules: RulesName,
        run: &Run,
    ) -> Result<Self, CheckpointError> {
        let checkpoint = long.checkpoint_of(question, subject, run.monitor())?;
        let checkpoint = checkpoint.map(|file| file.under(rules, run.monitor())).transpose()?;
        Ok(Self { shard: long.shard, checkpoint })
    }
}

/// Gives the graph of a query's problem, which most searches have no use for.
pub(crate) type LazyGraph<'a> = &'a dyn Fn() -> &'a Graph<'a>;

/// Does `work`, which may ask for the graph of `problem`.
pub(crate) fn with_graph<Q: Problem, T>(
    problem: &Q,
    query: &Query,
    work: impl FnOnce(LazyGraph) -> T,
) -> T {
    let graph = LazyCell::new(|| problem.graph(query.max_length));
    work(&|| &graph)
}

/// A heuristic that the caller keeps.
pub(crate) struct Lent<'a, H>(pub(crate) &'a H);

impl<Q: Problem, H: Heuristic<Q>> Heuristic<Q> for Lent<'_, H> {
    #[inline(always)]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        self.0.score(step)
    }

    #[inline(always)]
    fn beam_score(&self, step: &Step<'_, Q>) -> f64 {
        self.0.beam_score(step)
    }

    fn is_constant(&self) -> bool {
        self.0.is_constant()
    }
}

/// A limit on moves, unless it is one that no game could pass.
pub(crate) fn length_limit(moves: impl Into<Option<usize>>) -> Option<usize> {
    moves.into().filter(|&moves| moves < usize::MAX)
}

impl<'a> Query<'a> {
    pub(crate) fn new<Q: Problem>(
        problem: &'a Q,
        heuristic: impl Heuristic<Q> + 'a,
        max_length: Option<usize>,
        run: &Run,
    ) -> Result<Self, Stop> {
        let is_constant = heuristic.is_constant();
        let query = Self::of(problem.kernel(heuristic, run.monitor())?, run)?;
        Ok(Self { max_length, is_constant, ..query })
    }

    /// A query with no heuristic and no limit on moves, if the working space of every thread fits.
    pub(crate) fn of(kernel: Kernel<'a>, run: &Run) -> Result<Self, Stop> {
        let (shape, mut scratch) = (kernel.shape(), run.monitor().reserve());
        // Counting the threads starts the pool, which a small search does without.
        if shape.scratch_bytes > 0 {
            scratch.resize(shape.scratch_bytes.saturating_mul(run.threads()))?;
        }
        let run = run.clone();
        Ok(Self { kernel, shape, run, max_length: None, is_constant: true, _scratch: scratch })
    }

    /// The heuristic's order for `purpose`, unless that would change nothing.
    pub(crate) fn order(&self, purpose: Purpose) -> Option<Order> {
        let order = Order { purpose, seed: self.run.seed() };
        (purpose != Purpose::Siblings || !self.is_constant).then_some(order)
    }

    /// The limit on cost that follows from the one on moves, if any does.
    pub(crate) fn cost_limit(&self) -> Option<u64> {
        self.max_length.filter(|_| self.shape.has_unit_costs).map(|moves| moves as u64)
    }

    /// Whether a position's result depends on the moves that led to it, which a table cannot know.
    pub(crate) fn counts_moves(&self) -> bool {
        self.max_length.is_some() && !self.shape.has_unit_costs
    }

    /// A new table, if the settings allow one and it fits.
    pub(crate) fn table(&self) -> Result<Option<Table>, Stop> {
        let (bytes, monitor) = (self.run.table_bytes(), self.run.monitor());
        if bytes == 0 {
            return Ok(None);
        }
        Ok(Table::new(self.kernel.starts(monitor)?[0].key().len(), bytes, monitor))
    }

    /// The table where that is sound, or else the check that keeps a search from going round for ever.
    pub(crate) fn duplicates(&self) -> Result<Duplicates, Stop> {
        let table = if self.shape.repeats || self.counts_moves() { None } else { self.table()? };
        Ok(table.map_or(Duplicates::without_table(self.shape), Duplicates::Table))
    }

    /// A depth-first search by `plan`, within `run`.
    pub(crate) fn tree_search(&self, plan: Plan, run: &Run) -> TreeSearch<'_> {
        TreeSearch { kernel: &self.kernel, plan, pool: run.pool(), monitor: run.monitor().clone() }
    }

    /// The same as a `long` run, whose shards share `tree`.
    pub(crate) fn long_search(&self, plan: Plan, tree: Tree, long: Long) -> LongSearch<'_> {
        let Long { shard, checkpoint } = long;
        LongSearch { search: self.tree_search(plan, &self.run), tree, shard, checkpoint }
    }

    /// Records that no game costs less than `cost`.
    pub(crate) fn proved(&self, cost: u64) {
        self.run.monitor().proved(cost.try_into().unwrap_or(usize::MAX));
    }

    /// `game`, for an answer that has no way to give one without calling it cheapest.
    pub(crate) fn refuse_false_bound(&self, game: Option<Line>) -> Result<Option<Line>, Stop> {
        match &game {
            Some(line) if !self.kernel.bounds_hold(line, self.run.monitor())? => {
                Err(Stop::FalseBound)
            }
            _ => Ok(game),
        }
    }

    /// `outcome`, without its proof if its own game shows the puzzle's bound to be false.
    pub(crate) fn check_proof(&self, mut outcome: Outcome<Line>) -> Result<Outcome<Line>, Stop> {
        if let Outcome::Solved { game, proven: proven @ true } = &mut outcome
            && !self.kernel.bounds_hold(game, self.run.monitor())?
        {
            *proven = false;
            self.run.monitor().refute_bound();
        }
        Ok(outcome)
    }
}

impl Run {
    /// Turns the line that was `found` into a game of `problem`, and notes the rest for the report.
    pub(crate) fn outcome<Q: Problem>(
        &self,
        problem: &Q,
        found: Result<Outcome<Line>, Stop>,
    ) -> Outcome<Q::Game> {
        let checked = found.and_then(|outcome| {
            outcome.game().map_or(Ok(0), |line| checked_cost(line.cost)).map(|_| outcome)
        });
        let outcome = checked.unwrap_or_else(|reason| Outcome::Stopped { reason });
        self.monitor().note_game(outcome.game().map(|line| Noted {
            start: line.start,
            cost: Some(line.cost),
            score: None,
        }));
        outcome.map(|line| problem.game(&line))
    }
}
