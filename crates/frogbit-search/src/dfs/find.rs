//! Finding a game within a ceiling on its cost: one round of iterative deepening.

use super::fold::Fold;
use super::plain::{Plain, Question};
use super::stack::Dfs;
use super::{Answer, Plan, Task, Traversal};
use crate::kernel::{Kernel, Request};
use crate::puzzle::Expansion;
use crate::{BigUint, Monitor, Stop};

/// The value of a position from which no game wins. Other values are lower bounds on the cost of a
/// whole game through it.
const LOST: u64 = u64::MAX;

/// Asks for games of at most a given cost and length.
#[derive(Clone, Debug)]
pub struct Find {
    ceiling: u64,
    max_length: Option<usize>,
    bound: u64,
}

impl Find {
    /// Asks for games that cost at most `ceiling` and have at most `max_length` moves. The table
    /// knows nothing of the latter, so with a table it must follow from the former.
    pub const fn within(ceiling: u64, max_length: Option<usize>) -> Self {
        Self { ceiling, max_length, bound: LOST }
    }

    /// The same question under another ceiling.
    pub const fn under(&self, ceiling: u64) -> Self {
        Self::within(ceiling, self.max_length)
    }

    /// The most that a game may cost.
    pub const fn ceiling(&self) -> u64 {
        self.ceiling
    }

    /// After a search that found no game: the least cost that the ceiling cut off, or `None` if it
    /// cut nothing off and no game of any cost wins.
    pub fn bound(&self) -> Option<u64> {
        Some(self.bound).filter(|&bound| bound != LOST)
    }

    /// Notes that the ceiling cut off games of `cost` or more.
    pub fn cut_off(&mut self, cost: Option<u64>) {
        self.bound = self.bound.min(cost.unwrap_or(LOST));
    }

    #[inline]
    fn settles(&self, total: u64) -> Option<u64> {
        (total == LOST || total > self.ceiling).then_some(total)
    }
}

impl Answer for Find {
    fn fork(&self) -> Self {
        self.under(self.ceiling)
    }

    fn join(&mut self, other: Self) {
        self.cut_off(other.bound());
    }

    fn traverse<'k>(
        self,
        kernel: &'k Kernel,
        roots: Task<'k>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Result<Box<dyn Traversal<'k, Self> + 'k>, Stop> {
        if plan.plain {
            Ok(Box::new(Plain::new(kernel, self, roots, monitor)))
        } else {
            Ok(Box::new(Dfs::new(kernel, self, roots, plan, monitor)?))
        }
    }
}

impl Fold for Find {
    type Value = u64;
    const SEEKS_GOALS: bool = true;

    fn add_root_value(&mut self, &value: &u64, _: usize, _: &BigUint) {
        self.cut_off(Some(value));
    }

    #[inline]
    fn dead_end() -> u64 {
        LOST
    }

    #[inline]
    fn goal(cost: u64) -> u64 {
        cost
    }

    #[inline]
    fn cut(total: u64) -> u64 {
        total
    }

    #[inline]
    fn accumulate(parent: &mut u64, &child: &u64, _: u32) -> usize {
        *parent = child.min(*parent);
        0
    }

    #[inline]
    fn limit(&self, request: &mut Request, depth: usize) {
        request.ceiling = Some(self.ceiling);
        request.moves_left =
            self.max_length.map(|moves| moves.saturating_add(1).saturating_sub(depth));
    }

    /// The table holds the cost left, which does not depend on the way there.
    #[inline]
    fn to_entry(&self, &value: &u64, cost: u64) -> Option<u64> {
        Some(if value == LOST { LOST } else { value - cost })
    }

    #[inline]
    fn entry_value(&self, word: u64, cost: u64) -> Option<u64> {
        self.settles(word.saturating_add(cost))
    }
}

/// Every move costs 1 here.
impl Question for Find {
    const SEEKS_GOALS: bool = true;

    fn moves_left(&self, depth: usize) -> Option<u64> {
        self.ceiling.checked_sub(depth as u64)
    }

    fn admits(&mut self, depth: usize, cost_left: Option<u64>) -> bool {
        let cut = self.settles(cost_left.map_or(LOST, |left| depth as u64 + left));
        self.cut_off(cut);
        cut.is_none()
    }

    fn note(&mut self, depth: usize, expansion: &Expansion) {
        self.cut_off(expansion.least_cut.map(|left| depth as u64 + left));
    }
}
