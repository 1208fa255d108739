//! The depth-first searches for any game: plain, greedy and with restarts.

use frogbit_parallel::{Searched, depth_first};
use frogbit_search::dfs::{Duplicates, Find, Plan, Root, SimplePaths};
use frogbit_search::{AnyOrder, Line, Puzzle, Stop, has_unit_costs};

use crate::Run;
use crate::deepening::cost_limit;

pub(crate) type Found<M> = Result<Option<Line<M>>, Stop>;

/// The searches of one puzzle for games of at most `max_length` moves.
pub(crate) struct DepthFirst<'a, P> {
    pub(crate) puzzle: &'a P,
    pub(crate) max_length: usize,
}

impl<P: Puzzle> DepthFirst<'_, P> {
    pub(crate) fn question(&self) -> Find {
        Find::within(cost_limit(self.puzzle, self.max_length), self.max_length)
    }

    /// The table, unless a limit on moves is more than it can know.
    pub(crate) fn duplicates(&self, run: &Run) -> Duplicates {
        if has_unit_costs(self.puzzle) || self.max_length == usize::MAX {
            run.duplicates(self.puzzle)
        } else {
            Duplicates::without_table::<P>()
        }
    }

    /// One search from the starts.
    #[inline(never)]
    fn probe(&self, order: AnyOrder<P>, plan: &Plan, run: &Run) -> Found<P::Move> {
        if P::REPEATS && !plan.greedy {
            return SimplePaths::new(self.puzzle, self.max_length, run.monitor())?.next(
                self.puzzle,
                order,
                None,
            );
        }
        let tasks = vec![Root::starts(self.puzzle, run.monitor())?];
        let Searched { game, stop, .. } =
            depth_first(self.puzzle, order, self.question(), tasks, plan, run.context());
        if let (None, Some(stop)) = (&game, stop) { Err(stop) } else { Ok(game) }
    }

    pub(crate) fn first(&self, order: AnyOrder<P>, run: &Run) -> Found<P::Move> {
        self.probe(
            order,
            &Plan { symmetry: true, duplicates: self.duplicates(run), ..Plan::default() },
            run,
        )
    }

    pub(crate) fn greedy(&self, order: AnyOrder<P>, run: &Run) -> Found<P::Move> {
        let plan =
            Plan { greedy: true, duplicates: Duplicates::without_table::<P>(), ..Plan::default() };
        self.probe(order, &plan, &run.alone())?.map(Some).ok_or(Stop::DiedOut)
    }

    /// `attempt` is given each run, and what searches it in the order for its seed.
    pub(crate) fn restarts(
        &self,
        run: &Run,
        attempt: impl Fn(&Run, &dyn Fn(AnyOrder<P>) -> Found<P::Move>) -> Found<P::Move>,
    ) -> Found<P::Move> {
        // What one run proves lost stays lost, so the runs share a table.
        let plan = Plan { duplicates: self.duplicates(run), ..Plan::default() };
        let bound =
            self.puzzle.starts().into_iter().next().and_then(|start| self.puzzle.bound(&start));
        let unit = 256 + 16 * u64::from(bound.filter(|_| has_unit_costs(self.puzzle)).unwrap_or(0));
        for number in 0.. {
            let slice = run.alone().reseeded(number).slice(unit * luby(number + 1));
            match attempt(&slice, &|order| self.probe(order, &plan, &slice)) {
                Err(Stop::Nodes) => run.monitor().check()?,
                found => return found,
            }
        }
        Err(Stop::Nodes)
    }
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
