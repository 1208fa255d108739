//! Counting nodes on one thread.

use crate::{Monitor, Stop};

/// One thread's count of nodes, added to the [`Monitor`] every so often and when dropped.
#[derive(Debug)]
pub(crate) struct NodeCounter {
    monitor: Monitor,
    unreported: u64,
    interval: u64,
    /// How far `unreported` may grow before the next check.
    until_check: u64,
    /// The nodes that the limit allowed at the last check.
    left: u64,
}

impl NodeCounter {
    /// A counter that is due after each `interval` of nodes.
    pub(crate) fn new(monitor: &Monitor, interval: u64) -> Self {
        let left = monitor.nodes_left();
        Self { monitor: monitor.clone(), unreported: 0, interval, until_check: interval, left }
    }

    /// Counts `nodes` more nodes.
    #[inline]
    pub(crate) fn add(&mut self, nodes: u64) {
        self.unreported += nodes;
    }

    /// Whether it is time for [`NodeCounter::check`].
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        self.unreported >= self.until_check.min(self.left)
    }

    /// The nodes that the limit still allows, as far as this thread knows.
    #[inline]
    pub(crate) fn nodes_left(&self) -> u64 {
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
    pub(crate) fn check(&mut self) -> Result<(), Stop> {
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
