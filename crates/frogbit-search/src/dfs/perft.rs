//! Perft: making every game up to a depth, with no table, symmetry or pruning.

use super::plain::{Plain, Question};
use super::{Answer, Plan, Task, Traversal};
use crate::kernel::Kernel;
use crate::puzzle::Expansion;
use crate::{Monitor, Stop};

/// Asks for the number of games of each length.
#[derive(Clone, Debug)]
pub struct Perft {
    /// The games counted so far, by their number of moves. Lengths with none may be left off the end.
    /// Each game is made one by one, so no count can wrap.
    pub by_depth: Vec<u64>,
    depth: usize,
}

impl Perft {
    /// Asks for games of up to `depth` moves. The root is the caller's to count.
    pub const fn to_depth(depth: usize) -> Self {
        Self { by_depth: Vec::new(), depth }
    }

    fn counts(&mut self, depths: std::ops::Range<usize>) -> &mut [u64] {
        self.by_depth.resize(self.by_depth.len().max(depths.end), 0);
        &mut self.by_depth[depths]
    }
}

impl Answer for Perft {
    fn fork(&self) -> Self {
        Self::to_depth(self.depth)
    }

    fn join(&mut self, other: Self) {
        let counts = self.counts(0..other.by_depth.len());
        counts.iter_mut().zip(other.by_depth).for_each(|(count, more)| *count += more);
    }

    fn traverse<'k>(
        self,
        kernel: &'k Kernel,
        roots: Task<'k>,
        _: &Plan,
        monitor: &Monitor,
    ) -> Result<Box<dyn Traversal<'k, Self> + 'k>, Stop> {
        Ok(Box::new(Plain::new(kernel, self, roots, monitor)))
    }
}

impl Question for Perft {
    const SEEKS_GOALS: bool = false;

    fn moves_left(&self, depth: usize) -> Option<u64> {
        self.depth.checked_sub(depth).map(|moves| moves as u64)
    }

    fn admits(&mut self, _: usize, _: Option<u64>) -> bool {
        true
    }

    fn note(&mut self, depth: usize, expansion: &Expansion) {
        self.counts(depth..depth + 1)[0] += expansion.made;
    }
}
