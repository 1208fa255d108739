//! Iterative deepening (IDA*).

use frogbit_parallel::checkpoint::Checkpoint;
use frogbit_parallel::{Tree, Work};
use frogbit_search::dfs::{Duplicates, Find, Plan, Root};
use frogbit_search::{AnyOrder, Line, Puzzle, Stop, checked_cost, has_unit_costs};

use crate::best_first::proved;
use crate::{Halt, Run, Shard};

/// The rounds of one deepening search.
pub(crate) struct Deepening<'a, P: Puzzle> {
    puzzle: &'a P,
    pub(crate) order: AnyOrder<'a, P>,
    max_length: usize,
    pub(crate) plan: Plan,
    shard: Option<Shard>,
    run: &'a Run,
}

impl<'a, P: Puzzle> Deepening<'a, P> {
    /// With `has_table`, a table is used where that is sound and the settings allow it.
    pub(crate) fn new(
        puzzle: &'a P,
        order: AnyOrder<'a, P>,
        max_length: usize,
        has_table: bool,
        run: &'a Run,
    ) -> Self {
        let is_unit = has_unit_costs(puzzle);
        // A ceiling ends every cycle that costs something, so the table is sound even where
        // positions repeat. It knows nothing of a limit on moves, unless that is one on cost.
        let suits_table = has_table && (is_unit || !P::REPEATS && max_length == usize::MAX);
        let table = suits_table.then(|| run.table(puzzle)).flatten();
        let plain = table.is_none() && order.is_none() && is_unit;
        let duplicates = table.unwrap_or_else(Duplicates::without_table::<P>);
        let plan = Plan { batched: true, plain, symmetry: true, duplicates, greedy: false };
        Self { puzzle, order, max_length, plan, shard: None, run }
    }

    /// The most that a game may cost.
    pub(crate) fn limit(&self) -> u64 {
        cost_limit(self.puzzle, self.max_length)
    }

    /// The round with this ceiling.
    pub(crate) fn round(&self, ceiling: u64) -> Result<Work<P, Find>, Stop> {
        let tasks = match self.shard {
            Some(shard) => {
                shard.tasks(self.puzzle, Tree::Games { folds: true }, self.run.monitor())?.0
            }
            None => vec![Root::starts(self.puzzle, self.run.monitor())?],
        };
        Ok(Work { answer: Find::within(checked_cost(ceiling)?, self.max_length), tasks })
    }

    /// Records that no game costs less than `cost`. What a shard proves holds only for its share.
    pub(crate) fn proved(&self, cost: u64) {
        if self.shard.is_none() {
            proved(cost, self.run);
        }
    }

    /// The ceiling of the first round.
    pub(crate) fn least(&self) -> u64 {
        let puzzle = self.puzzle;
        let bound = |start| puzzle.bound(&start).filter(|_| !puzzle.is_goal(&start)).unwrap_or(0);
        u64::from(puzzle.starts().into_iter().map(bound).min().unwrap_or(0)).min(self.limit())
    }

    /// A cheapest game, given that none costs less than `least`, within `shard` if there is one.
    #[inline(never)]
    pub(crate) fn search(
        mut self,
        least: u64,
        shard: Option<Shard>,
        mut checkpoint: Option<Checkpoint>,
    ) -> Result<Option<Line<P::Move>>, Halt> {
        self.shard = shard;
        let question = Find::within(least, self.max_length);
        let mut work =
            Work::resume(self.puzzle, question, checkpoint.as_ref(), self.run.monitor(), |_| {
                self.round(least)
            })?;
        loop {
            self.proved(work.answer.ceiling());
            let (answer, game) = work.finish(
                self.puzzle,
                self.order,
                &self.plan,
                checkpoint.as_mut(),
                self.run.context(),
            )?;
            let (None, Some(next)) = (&game, answer.bound()) else { return Ok(game) };
            self.proved(next);
            if next > self.limit() {
                return Ok(None);
            }
            self.run.monitor().check()?;
            work = self.round(next)?;
        }
    }
}

/// The limit on cost that follows from one on moves, if any does.
pub(crate) fn cost_limit(puzzle: &impl Puzzle, max_length: usize) -> u64 {
    if has_unit_costs(puzzle) && max_length < usize::MAX { max_length as u64 } else { u64::MAX }
}
