//! The default memory limit: one budget for all the searches of a process.
//!
//! Together they may hold half of what they hold and what is still available. The system is asked
//! again as they grow, so memory that other processes have taken meanwhile is noticed. Any number
//! of processes that follow this rule leave at least as much free as the last one to grow holds.

use std::sync::{Mutex, PoisonError};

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
            let limit =
                (usage.held.saturating_add((self.available)()) / 2).min(address_space() / 2);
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

/// The memory that the machine, and the control groups of this process, have left.
#[cfg(all(feature = "system-memory", any(unix, windows)))]
fn available() -> usize {
    use std::sync::LazyLock;

    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    static SYSTEM: LazyLock<Mutex<Option<System>>> = LazyLock::new(|| {
        let system = System::new().ok().map(|mut system| {
            let own = Vec::from_iter(sysinfo::get_current_pid());
            let nothing = ProcessRefreshKind::nothing().without_tasks();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&own), false, nothing);
            system
        });
        Mutex::new(system)
    });
    let Some(system) = &mut *SYSTEM.lock().unwrap_or_else(PoisonError::into_inner) else {
        return usize::MAX;
    };
    system.refresh_memory();
    // A group's free memory leaves out its file cache, which the kernel gives back on demand.
    let groups = system.processes().values().filter_map(|own| own.cgroup_limits());
    let left = groups.map(|group| group.total_memory.saturating_sub(group.rss));
    left.fold(system.available_memory(), u64::min).try_into().unwrap_or(usize::MAX)
}

/// Where the system cannot be asked, the searches may hold this much.
#[cfg(not(all(feature = "system-memory", any(unix, windows))))]
fn available() -> usize {
    1 << 30
}

/// What the size of a pointer and `ulimit -v` leave for data. Vectors reserve up to twice what they fill.
pub(crate) fn address_space() -> usize {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return limit.try_into().unwrap_or(usize::MAX) / 2;
    }
    usize::MAX / 2
}
