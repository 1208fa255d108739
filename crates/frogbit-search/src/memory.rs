//! Accounting for the memory limit.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use crate::Stop;

/// With no limit given, this much is granted without asking the system, which takes a while.
const ALWAYS_AVAILABLE: usize = 32 << 20;

static HALF_OF_AVAILABLE: LazyLock<usize> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's free memory leaves out its file cache, which the kernel gives back on demand.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let available = system.available_memory().min(container.unwrap_or(u64::MAX));
    let half = usize::try_from(available.min(address_space()) / 2).unwrap_or(usize::MAX);
    half.max(ALWAYS_AVAILABLE)
});

/// What `ulimit -v` leaves for data. Vectors reserve up to twice what they fill.
fn address_space() -> u64 {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return limit / 2;
    }
    u64::MAX
}

/// The memory of one search, shared by its threads.
#[derive(Debug)]
pub(crate) struct Account {
    limit: Option<usize>,
    used: AtomicUsize,
}

impl Account {
    pub(crate) fn new(limit: Option<usize>) -> Self {
        let limit = limit.map(|limit| limit.min(address_space().try_into().unwrap_or(usize::MAX)));
        Self { limit, used: AtomicUsize::new(0) }
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit.unwrap_or_else(|| *HALF_OF_AVAILABLE)
    }

    fn allows(&self, bytes: usize) -> bool {
        self.limit.is_none() && bytes <= ALWAYS_AVAILABLE || bytes <= self.limit()
    }
}

/// A share of a search's memory, given back when dropped.
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    bytes: usize,
}

impl Lease {
    pub(crate) fn new(account: Arc<Account>) -> Self {
        Self { account, bytes: 0 }
    }

    /// Makes the share `bytes`, or leaves it as it is if that would pass the limit.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize_leaving(bytes, 0)
    }

    /// The same, but only if `spare` more bytes would still be free.
    pub(crate) fn resize_leaving(&mut self, bytes: usize, spare: usize) -> Result<(), Stop> {
        let Self { account, bytes: held } = self;
        let update = |used: usize| {
            let wanted = (used - *held).checked_add(bytes)?;
            (bytes <= *held || account.allows(wanted.saturating_add(spare))).then_some(wanted)
        };
        account
            .used
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, update)
            .or(Err(Stop::Memory))?;
        *held = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
