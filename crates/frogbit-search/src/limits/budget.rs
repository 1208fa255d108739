//! The default memory limit: one budget for all the searches of a process.
//!
//! Together they may hold half of what they hold and what is still available. The system is asked
//! again as they grow, so memory that other processes have taken meanwhile is noticed. Any number
//! of processes that follow this rule leave at least as much free as the last one to grow holds.

use std::sync::{Mutex, PoisonError};

use super::system::{address_space, available};

/// The least growth from one question to the system to the next.
const STEP: usize = 8 << 20;

pub(crate) static DEFAULT_BUDGET: Budget = Budget::new(available);

#[derive(Debug)]
pub(crate) struct Budget {
    usage: Mutex<Usage>,
    available: fn() -> usize,
}

#[derive(Debug)]
struct Usage {
    held: usize,
    /// This much may be held without asking again.
    cleared: usize,
}

impl Budget {
    pub(crate) const fn new(available: fn() -> usize) -> Self {
        Self { usage: Mutex::new(Usage { held: 0, cleared: 0 }), available }
    }

    /// Takes `more` bytes, if they and `spare` more fit.
    pub(crate) fn take(&self, more: usize, spare: usize) -> bool {
        let mut usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = usage.held.saturating_add(more).saturating_add(spare);
        if wanted > usage.cleared {
            let limit = (usage.held.saturating_add((self.available)()) / 2).min(address_space());
            if wanted > limit {
                return false;
            }
            let held = usage.held + more;
            usage.cleared = limit.min(held + STEP.max(held / 128));
        }
        usage.held += more;
        true
    }

    pub(crate) fn give_back(&self, bytes: usize) {
        let mut usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        usage.held -= bytes;
        usage.cleared = usage.cleared.min(usage.held + STEP.max(usage.held / 128));
    }
}
