//! What a search needs to know of a puzzle, apart from its positions.

use super::{Child, Puzzle, has_unit_costs, has_unit_scores};

/// The facts about a puzzle by which a search is planned.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shape {
    /// See [`Puzzle::REPEATS`].
    pub repeats: bool,
    /// Whether every move has its default cost of 1.
    pub has_unit_costs: bool,
    /// Whether every move has its default score of 1.
    pub has_unit_scores: bool,
    /// See [`Puzzle::STOPS_ANYWHERE`].
    pub stops_anywhere: bool,
    /// The bytes that one position takes in all.
    pub state_bytes: usize,
    /// The same in a kernel's list, with its move.
    pub(crate) listed_bytes: usize,
    /// The bytes of a move.
    pub(crate) move_bytes: usize,
    /// The bytes of [`Puzzle::INHERITED_WORDS`].
    pub inherited_bytes: usize,
    /// See [`Puzzle::heap_bytes`].
    pub heap_bytes: usize,
    /// See [`Puzzle::scratch_bytes`].
    pub scratch_bytes: usize,
}

impl Shape {
    /// The shape of `puzzle`.
    #[inline]
    pub fn of<P: Puzzle>(puzzle: &P) -> Self {
        Self {
            repeats: P::REPEATS,
            has_unit_costs: has_unit_costs(puzzle),
            has_unit_scores: has_unit_scores(puzzle),
            stops_anywhere: P::STOPS_ANYWHERE,
            state_bytes: (size_of::<P::State>() + puzzle.heap_bytes()).max(1),
            listed_bytes: size_of::<Child<P>>() + puzzle.heap_bytes(),
            move_bytes: size_of::<P::Move>(),
            inherited_bytes: size_of::<u64>() * P::INHERITED_WORDS,
            heap_bytes: puzzle.heap_bytes(),
            scratch_bytes: puzzle.scratch_bytes(),
        }
    }

    /// How many positions to expand at once. It depends on no CPU, so that node counts do not either.
    #[inline]
    pub(crate) fn batch_width(self) -> usize {
        const BATCH_BYTES: usize = 1 << 14;
        const MAX_BATCH: usize = 128;
        (BATCH_BYTES / self.state_bytes).clamp(1, MAX_BATCH)
    }

    /// The same for a search on [`Plies`](super::Plies), which has no table to keep in cache.
    #[inline]
    pub(crate) fn plain_batch_width(self) -> usize {
        const BATCH_BYTES: usize = 1 << 15;
        const MAX_BATCH: usize = 512;
        (BATCH_BYTES / self.state_bytes).clamp(1, MAX_BATCH)
    }

    /// [`Shape::nodes_for_a_check`] for such a search, in which small positions are several times cheaper.
    #[inline]
    pub(crate) fn nodes_for_a_plain_check(self) -> u64 {
        let nodes = self.nodes_for_a_check();
        if nodes > 1000 { 4 * nodes } else { nodes }
    }

    /// How many nodes take about a millisecond, going by the size of a position.
    #[inline]
    pub(crate) fn nodes_for_a_check(self) -> u64 {
        // A position that lives on the heap takes about four times as long for each byte.
        ((1 << 18) / (self.state_bytes + 3 * self.heap_bytes)).clamp(1, 4096) as u64
    }
}
