//! Holding the SAT solver to a run's limits on time, nodes and memory.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit};
use frogbit_search::{Monitor, Reservation, Stop};

/// A decision may take time in proportion to the nodes, so a large graph checks the limits more often.
const NODES_FOR_A_CHECK: usize = 1 << 14;

/// What the solver keeps for `clause`. Its literals stand twice while garbage is collected.
pub(super) fn clause_bytes(clause: &[Lit]) -> usize {
    64 + 2 * size_of_val(clause)
}

/// Holds the solver to the limits of a run. Each clause that it learns counts as a node, whether a
/// clause, a cycle or a cut gave the conflict.
pub(super) struct Budget {
    pub(super) monitor: Monitor,
    memory: Reservation,
    pub(super) bytes: usize,
    pub(super) conflicts_left: u64,
    /// The calls since the limits were last checked, and how many may pass.
    calls: Cell<usize>,
    period: usize,
    pub(super) stop: Cell<Option<Stop>>,
}

impl Budget {
    pub(super) fn new(nodes: usize, monitor: &Monitor) -> Self {
        Self {
            monitor: monitor.clone(),
            memory: monitor.reserve(),
            bytes: 0,
            conflicts_left: 0,
            calls: 0.into(),
            period: (NODES_FOR_A_CHECK / nodes.max(1)).clamp(1, 64),
            stop: None.into(),
        }
    }

    pub(super) fn charge(&mut self, bytes: usize) {
        let is_due = self.bytes >> 16 != (self.bytes + bytes) >> 16;
        self.bytes += bytes;
        if is_due && self.stop.get().is_none() {
            self.stop.set(self.memory.resize(self.bytes).and_then(|()| self.monitor.check()).err());
        }
    }
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if let ClauseKind::Learnt | ClauseKind::Theory = kind {
            self.monitor.add_nodes(1);
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.charge(clause_bytes(clause));
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(clause_bytes(clause));
    }

    fn stop(&self) -> bool {
        if self.calls.replace(self.calls.get().wrapping_add(1)).is_multiple_of(self.period) {
            self.stop.set(self.stop.get().or(self.monitor.check().err()));
        }
        self.conflicts_left == 0 || self.stop.get().is_some()
    }
}

#[cfg(test)]
mod tests {
    use frogbit_search::Limits;

    use super::*;

    #[test]
    fn the_clauses_of_cycles_and_cuts_are_counted_and_charged() {
        let monitor = Monitor::start(&Limits { memory: Some(1 << 20), ..Limits::default() }, None);
        let (mut budget, clause) = (Budget::new(1, &monitor), [Lit::UNDEF; 1 << 10]);
        budget.conflicts_left = u64::MAX;
        (0..100).for_each(|_| budget.on_new_clause(&clause, ClauseKind::Theory));
        assert_eq!((monitor.stats().nodes, budget.stop.get()), (100, None));
        (0..100).for_each(|_| budget.on_new_clause(&clause, ClauseKind::Theory));
        assert_eq!(budget.stop.get(), Some(Stop::Memory));
    }
}
