//! Perft: making every game up to a depth, with no table, symmetry or pruning.

use super::Fold;
use crate::{BigUint, Children, NodeCounter, Puzzle};

/// A puzzle's own tail cannot be stopped, so it is used only this far from the node limit.
const TAIL_NODES: u64 = 1 << 24;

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

impl<P: Puzzle> Fold<P> for Perft {
    type Value = ();
    const PRUNES: bool = false;

    fn fork(&self) -> Self {
        Self::to_depth(self.depth)
    }

    fn join(&mut self, other: Self) {
        let counts = self.counts(0..other.by_depth.len());
        counts.iter_mut().zip(other.by_depth).for_each(|(count, more)| *count += more);
    }

    fn add_root_value(&mut self, (): &(), _: usize, _: &BigUint) {}

    fn dead_end() {}

    fn goal() {}

    fn accumulate((): &mut (), (): &(), _: u32) {}

    #[inline]
    fn settle(&mut self, is_goal: bool, _: u32, depth: usize) -> Option<()> {
        (is_goal || depth >= self.depth).then_some(())
    }

    fn expand(
        &mut self,
        puzzle: &P,
        batch: &[P::State],
        depth: usize,
        children: &mut Children<P>,
        counter: &NodeCounter,
    ) {
        if self.depth - depth <= P::PERFT_TAIL && counter.nodes_left() > TAIL_NODES {
            let counts = self.counts(depth + 1..self.depth + 1);
            let before: u64 = counts.iter().sum();
            puzzle.perft_tail(batch, counts);
            children.made = counts.iter().sum::<u64>() - before;
        } else {
            children.make_all(puzzle, batch, |_| Some(0));
            self.counts(depth + 1..depth + 2)[0] += children.made;
        }
    }
}
