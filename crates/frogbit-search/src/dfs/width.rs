//! How many positions a depth-first search moves down at a time.
//!
//! A batch opens positions that come after the first game, which one at a time would never be opened. There
//! are at most a batch of them at each depth. So a search for a first game begins with one position, and keeps
//! its width times its depth to a small share of the positions that it is done with.

use super::Batching;
use crate::puzzle::Shape;

/// A batch has one more position for so many that were closed for each depth.
const CLOSED_FOR_A_DEPTH: usize = 4;

pub(super) struct Width {
    is_fixed: bool,
    most: usize,
    closed: usize,
    /// The greatest level so far.
    deepest: usize,
}

impl Width {
    pub(super) fn new(batching: Batching, shape: Shape) -> Self {
        let most = if batching == Batching::Greedy { 1 } else { shape.batch_width() };
        Self { is_fixed: batching == Batching::Full || most == 1, most, closed: 0, deepest: 0 }
    }

    /// The width for a batch on `level`.
    #[inline]
    pub(super) fn on(&mut self, level: usize) -> usize {
        if self.is_fixed {
            return self.most;
        }
        self.deepest = self.deepest.max(level);
        self.most.min(1 + self.closed / (CLOSED_FOR_A_DEPTH * (self.deepest + 1)))
    }

    /// Notes that the search is done with so many `positions`.
    #[inline]
    pub(super) fn note_closed(&mut self, positions: usize) {
        self.closed = self.closed.saturating_add(positions);
    }
}
