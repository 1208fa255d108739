//! Iterative deepening (IDA*).

use frogbit_parallel::{Halt, LongSearch, Tree, Work};
use frogbit_search::Stop;
use frogbit_search::dfs::{Batching, Duplicates, Find, Plan};
use frogbit_search::kernel::{Order, Purpose};
use frogbit_search::puzzle::{Line, checked_cost};

use crate::query::{Long, Query};

/// The rounds of one deepening search.
pub(crate) struct Deepening<'a> {
    query: &'a Query<'a>,
    pub(crate) rounds: LongSearch<'a>,
}

impl<'a> Deepening<'a> {
    /// A search in the heuristic's order, with a table where that is sound and the settings allow it.
    pub(crate) fn new(query: &'a Query, long: Long) -> Result<Self, Stop> {
        // A ceiling ends every cycle that costs something, so the table is sound even where
        // positions repeat.
        let table = if query.shape.has_unit_costs { query.table()? } else { None };
        let duplicates =
            table.map_or_else(|| query.duplicates(), |table| Ok(Duplicates::Table(table)));
        Ok(Self::planned(query, query.order(Purpose::Siblings), duplicates?, long))
    }

    /// A search with no order and no table.
    pub(crate) fn plain(query: &'a Query) -> Self {
        Self::planned(query, None, Duplicates::without_table(query.shape), Long::default())
    }

    fn planned(query: &'a Query, order: Option<Order>, duplicates: Duplicates, long: Long) -> Self {
        let has_table = matches!(duplicates, Duplicates::Table(_));
        let plain = !has_table && order.is_none() && query.shape.has_unit_costs;
        let plan = Plan { batching: Batching::Full, plain, symmetry: true, order, duplicates };
        Self { query, rounds: query.long_search(plan, Tree::Games { folds: true }, long) }
    }

    /// Whether no game may cost as much as `cost`.
    pub(crate) fn rules_out(&self, cost: u64) -> bool {
        self.query.cost_limit().is_some_and(|limit| cost > limit)
    }

    /// The round with this ceiling.
    pub(crate) fn round(&self, ceiling: u64) -> Result<Work<'a, Find>, Stop> {
        Ok(Work::new(self.question(ceiling)?, self.rounds.deal()?.tasks))
    }

    fn question(&self, ceiling: u64) -> Result<Find, Stop> {
        Ok(Find::within(checked_cost(ceiling)?, self.query.max_length))
    }

    /// Records that no game costs less than `cost`. What a shard proves holds only for its share.
    pub(crate) fn proved(&self, cost: u64) {
        if self.rounds.shard.is_none() {
            self.query.proved(cost);
        }
    }

    /// The ceiling of the first round, given that no game costs less than `known`.
    pub(crate) fn first_ceiling(&self, known: u64) -> Result<u64, Stop> {
        let starts = self.query.kernel.starts(self.query.run.monitor())?;
        let bounds = starts.iter().map(|start| start.bound().filter(|_| !start.is_goal()));
        let least = known.max(bounds.min().flatten().unwrap_or(0).into());
        Ok(least.min(self.query.cost_limit().unwrap_or(least)))
    }

    /// A cheapest game, given that none costs less than `known`.
    pub(crate) fn search(mut self, known: u64) -> Result<Option<Line>, Halt> {
        let question = self.question(self.first_ceiling(known)?)?;
        let mut work = self.rounds.resume(question, |find, dealt| Work::new(find, dealt.tasks))?;
        loop {
            self.proved(work.answer.ceiling());
            let Work { answer, game, .. } = self.rounds.finish(work)?;
            let (None, Some(next)) = (&game, answer.bound()) else { return Ok(game) };
            self.proved(next);
            if self.rules_out(next) {
                return Ok(None);
            }
            self.query.run.monitor().check()?;
            work = self.round(next)?;
        }
    }
}
