//! Counting nodes on one thread.

use crate::puzzle::state_bytes;
use crate::{Monitor, Puzzle, Stop};

/// One thread's count of nodes, added to the [`Monitor`] every so often and when dropped.
#[derive(Debug)]
pub struct NodeCounter {
    monitor: Monitor,
    unreported: u64,
    interval: u64,
    /// How far `unreported` may grow before the next check.
    until_check: u64,
    /// The nodes that the limit allowed at the last check.
    left: u64,
}

impl NodeCounter {
    /// A meter that is due about once a millisecond, going by the size of a position.
    pub fn new<P: Puzzle>(monitor: &Monitor, puzzle: &P) -> Self {
        // A position that lives on the heap takes about four times as long for each byte.
        let work = state_bytes(puzzle) + 3 * puzzle.heap_bytes();
        let interval = ((1 << 18) / work).clamp(1, 4096) as u64;
        let left = monitor.nodes_left();
        Self { monitor: monitor.clone(), unreported: 0, interval, until_check: interval, left }
    }

    /// The same counter, due `factor` times less often where that is still often.
    pub(crate) fn slower_by(mut self, factor: u64) -> Self {
        self.interval *= if self.interval > 1000 { factor } else { 1 };
        self.until_check = self.interval;
        self
    }

    /// Counts `nodes` more nodes.
    #[inline]
    pub fn add(&mut self, nodes: u64) {
        self.unreported += nodes;
    }

    /// Whether it is time for [`NodeCounter::check`].
    #[inline]
    pub fn is_due(&self) -> bool {
        self.unreported >= self.until_check.min(self.left)
    }

    /// The nodes that the limit still allows, as far as this thread knows.
    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.left.saturating_sub(self.unreported)
    }

    /// `width`, narrowed near the node limit so that one batch does not go far past it.
    #[inline]
    pub(crate) fn affordable(&self, width: usize) -> usize {
        (width as u64).min(self.nodes_left() / 8 + 1) as usize
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Reports the count, and checks the limits.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.flush();
        self.until_check = self.interval;
        self.monitor.check()
    }

    /// Reports the count, without putting off the next check.
    pub(crate) fn flush(&mut self) {
        self.until_check = self.until_check.saturating_sub(self.unreported);
        self.monitor.add_nodes(std::mem::take(&mut self.unreported));
        self.left = self.monitor.nodes_left();
    }
}

impl Drop for NodeCounter {
    fn drop(&mut self) {
        self.flush();
    }
}
