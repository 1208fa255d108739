//! The length of a longest winning game.

use super::fold::Fold;
use super::stack::Dfs;
use super::{Answer, Plan, Task, Traversal};
use crate::kernel::Kernel;
use crate::{BigUint, Monitor, Stop};

/// Asks for the length of a longest game. A value is the most moves left, if any game wins.
#[derive(Clone, Debug, Default)]
pub struct Longest {
    /// The greatest length so far.
    pub length: Option<usize>,
}

impl Answer for Longest {
    fn fork(&self) -> Self {
        Self::default()
    }

    fn join(&mut self, other: Self) {
        self.length = self.length.max(other.length);
    }

    fn traverse<'k>(
        self,
        kernel: &'k Kernel,
        roots: Task<'k>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Result<Box<dyn Traversal<'k, Self> + 'k>, Stop> {
        Ok(Box::new(Dfs::new(kernel, self, roots, plan, monitor)?))
    }
}

impl Fold for Longest {
    type Value = Option<u32>;

    fn add_root_value(&mut self, value: &Option<u32>, depth: usize, _: &BigUint) {
        self.length = self.length.max(value.map(|moves| depth + moves as usize - 1));
    }

    #[inline]
    fn dead_end() -> Option<u32> {
        None
    }

    #[inline]
    fn goal(_: u64) -> Option<u32> {
        Some(0)
    }

    #[inline]
    fn accumulate(parent: &mut Option<u32>, child: &Option<u32>, _: u32) -> usize {
        *parent = (*parent).max(child.map(|moves| moves + 1));
        0
    }

    #[inline]
    fn to_entry(&self, value: &Option<u32>, _: u64) -> Option<u64> {
        Some(value.map_or(u64::MAX, u64::from))
    }

    #[inline]
    fn entry_value(&self, word: u64, _: u64) -> Option<Option<u32>> {
        Some(word.try_into().ok())
    }
}
