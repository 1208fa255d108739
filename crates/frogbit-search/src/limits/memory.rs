//! Accounting for the memory limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::budget::{Budget, DEFAULT_BUDGET};
use super::system::{address_space, return_freed_pages};
use crate::Stop;

/// With no limit given, each search has this much without asking the system, which takes a while.
const ALWAYS_AVAILABLE: usize = 16 << 20;

/// Freed memory may take the process this far past a limit before its pages are returned.
const MOST_KEPT: usize = 8 << 20;

/// The memory of one search, shared by its threads.
#[derive(Debug)]
pub(crate) struct Account {
    /// What it may hold on its own, and where it may ask for more.
    limit: usize,
    budget: Option<&'static Budget>,
    held: AtomicUsize,
    /// What was given back since freed pages were last returned.
    freed: AtomicUsize,
}

impl Account {
    pub(crate) fn new(limit: Option<usize>) -> Self {
        match limit {
            Some(limit) => Self {
                limit: limit.min(address_space()),
                budget: None,
                held: 0.into(),
                freed: 0.into(),
            },
            None => Self::within(&DEFAULT_BUDGET),
        }
    }

    fn within(budget: &'static Budget) -> Self {
        Self { limit: ALWAYS_AVAILABLE, budget: Some(budget), held: 0.into(), freed: 0.into() }
    }

    /// Takes `more` bytes, if they and `spare` more fit.
    fn take(&self, more: usize, spare: usize) -> bool {
        loop {
            let held = self.held.load(Relaxed);
            let Some(wanted) = held.checked_add(more) else { return false };
            let borrowed = self.excess(wanted) - self.excess(held);
            let lacking = self.excess(wanted.saturating_add(spare)) - self.excess(wanted);
            if borrowed + lacking > 0
                && !self.budget.is_some_and(|budget| budget.take(borrowed, lacking))
            {
                return false;
            }
            if self.held.compare_exchange(held, wanted, Relaxed, Relaxed).is_ok() {
                self.make_way(wanted);
                return true;
            }
            self.repay(borrowed);
        }
    }

    /// Under a limit that was given, sees that what was freed is not resident beside what is `held`.
    fn make_way(&self, held: usize) {
        let resident = held.saturating_add(self.freed.load(Relaxed));
        if self.budget.is_none() && self.excess(resident) > MOST_KEPT {
            self.freed.store(0, Relaxed);
            return_freed_pages();
        }
    }

    pub(super) fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    fn give_back(&self, bytes: usize) {
        let held = self.held.fetch_sub(bytes, Relaxed);
        self.freed.fetch_add(bytes, Relaxed);
        self.repay(self.excess(held) - self.excess(held - bytes));
    }

    fn repay(&self, borrowed: usize) {
        self.budget.filter(|_| borrowed > 0).inspect(|budget| budget.give_back(borrowed));
    }

    fn excess(&self, held: usize) -> usize {
        held.saturating_sub(self.limit)
    }
}

/// A share of a search's memory, given back when dropped.
///
/// ```
/// use frogbit_search::{Limits, Monitor, Stop};
///
/// let monitor = Monitor::start(&Limits { memory: Some(1 << 20), ..Limits::default() }, None);
/// assert_eq!(monitor.reserve().resize(1 << 30), Err(Stop::Memory));
/// ```
#[derive(Debug)]
pub struct Reservation {
    account: Arc<Account>,
    bytes: usize,
}

impl Reservation {
    pub(crate) fn new(account: Arc<Account>) -> Self {
        Self { account, bytes: 0 }
    }

    /// Makes the share `bytes`, or leaves it as it is if that would pass the limit.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize_leaving(bytes, 0)
    }

    /// Gives back `bytes`, or all that it has if that is less.
    pub fn shrink_by(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.account.give_back(bytes);
        self.bytes -= bytes;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Gives all of it back.
    pub fn clear(&mut self) {
        self.shrink_by(self.bytes);
    }

    /// Whether the share could grow by `more` bytes just now.
    pub fn has_room_for(&self, more: usize) -> bool {
        self.account.take(0, more)
    }

    /// [`Reservation::resize`], but only if `spare` more bytes would still be free.
    pub(crate) fn resize_leaving(&mut self, bytes: usize, spare: usize) -> Result<(), Stop> {
        match bytes.checked_sub(self.bytes) {
            Some(0) => {}
            Some(more) => self.account.take(more, spare).then_some(()).ok_or(Stop::Memory)?,
            None => self.account.give_back(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    /// Grows `shares` in turn, a mebibyte at a time, until none can. `free` follows what they hold.
    fn grow(shares: &mut [Reservation], free: &AtomicUsize) {
        let step = |memory: &mut Reservation| {
            let grew = memory.resize(memory.bytes + MIB).is_ok();
            grew && free.fetch_sub(MIB, Relaxed).checked_sub(MIB).expect("out of memory") > 0
        };
        while shares.iter_mut().filter_map(|memory| step(memory).then_some(())).count() > 0 {}
    }

    fn memory(budget: &'static Budget) -> Reservation {
        Reservation::new(Arc::new(Account::within(budget)))
    }

    #[test]
    fn the_searches_of_one_process_share_half() {
        static FREE: AtomicUsize = AtomicUsize::new(4000 * MIB);
        static BUDGET: Budget = Budget::new(|| FREE.load(Relaxed));
        let mut shares = [(); 4].map(|()| memory(&BUDGET));
        grow(&mut shares, &FREE);
        assert!((1900..2100).contains(&(FREE.load(Relaxed) / MIB)));
        let mut late = memory(&BUDGET);
        assert_eq!([late.resize(MIB), late.resize(100 * MIB)], [Ok(()), Err(Stop::Memory)]);
        FREE.store(4000 * MIB, Relaxed);
        drop(shares);
        assert_eq!(late.resize(1900 * MIB), Ok(()));
    }

    #[test]
    fn many_processes_notice_one_another() {
        static FREE: AtomicUsize = AtomicUsize::new(4000 * MIB);
        static BUDGETS: [Budget; 16] = [const { Budget::new(|| FREE.load(Relaxed)) }; 16];
        grow(&mut BUDGETS.each_ref().map(memory), &FREE);
        assert!((100..400).contains(&(FREE.load(Relaxed) / MIB)));
    }
}
