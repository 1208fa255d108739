//! How many positions a depth-first search moves down at a time.
//!
//! A batch opens positions that come after the first game, which one at a time would never be opened. There
//! are at most a batch of them at each depth. So a search for a first game begins with one position, and widens
//! as it backtracks, which keeps them a small share of its work.

use super::Batching;
use crate::puzzle::Shape;

/// The batches grow by one whenever this many positions for each depth have been closed.
const CLOSED_FOR_A_DEPTH: usize = 4;

pub(super) struct Width {
    now: usize,
    most: usize,
    /// The positions that were closed since it last grew, and the greatest depth so far.
    closed: usize,
    deepest: usize,
}

impl Width {
    pub(super) fn new(batching: Batching, shape: Shape) -> Self {
        let most = if batching == Batching::Greedy { 1 } else { shape.batch_width() };
        Self { now: if batching == Batching::Full { most } else { 1 }, most, closed: 0, deepest: 0 }
    }

    #[inline]
    pub(super) fn get(&self) -> usize {
        self.now
    }

    /// Notes that the search is done with so many `positions` on `level`.
    #[inline]
    pub(super) fn note_closed(&mut self, positions: usize, level: usize) {
        if self.now < self.most {
            (self.closed, self.deepest) = (self.closed + positions, self.deepest.max(level));
            if let Some(left) = self.closed.checked_sub(CLOSED_FOR_A_DEPTH * (self.deepest + 1)) {
                (self.now, self.closed) = (self.now + 1, left);
            }
        }
    }
}
