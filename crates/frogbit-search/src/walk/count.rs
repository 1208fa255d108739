//! Counting winning games.

use std::sync::{Arc, Mutex};

use super::Question;
use crate::{BigUint, Lease, Monitor, Puzzle, Tally};

/// Marks a table word as an index into [`LargeCounts`].
const LARGE: u64 = 1 << 63;

/// Asks for the number of winning games.
pub struct Count {
    /// The games counted so far.
    pub total: BigUint,
    large: Arc<Mutex<LargeCounts>>,
}

/// The counts that do not fit a table word. They are few, since each covers 2^63 games.
struct LargeCounts {
    counts: Vec<Tally>,
    bytes: usize,
    lease: Lease,
}

impl Count {
    /// Nothing counted yet.
    pub fn new(monitor: &Monitor) -> Self {
        let large = LargeCounts { counts: Vec::new(), bytes: 0, lease: monitor.table_lease() };
        Self { total: BigUint::ZERO, large: Arc::new(Mutex::new(large)) }
    }

    #[cold]
    fn remember_large(&self, count: &Tally) -> Option<u64> {
        let large = &mut *self.large.lock().ok()?;
        let bytes = large.bytes + size_of::<Tally>() + count.heap_bytes();
        large.lease.resize_leaving(bytes, bytes / 8).ok()?;
        large.bytes = bytes;
        large.counts.push(count.clone());
        Some(LARGE | (large.counts.len() as u64 - 1))
    }
}

impl<P: Puzzle> Question<P> for Count {
    type Value = Tally;

    fn fork(&self) -> Self {
        Self { total: BigUint::ZERO, large: self.large.clone() }
    }

    fn join(&mut self, other: Self) {
        self.total += other.total;
    }

    fn conclude(&mut self, value: &Tally, _: usize, ways: &BigUint) {
        self.total += value.to_big() * ways;
    }

    #[inline]
    fn dead_end() -> Tally {
        Tally::default()
    }

    #[inline]
    fn goal() -> Tally {
        1.into()
    }

    #[inline]
    fn absorb(parent: &mut Tally, child: &Tally, ways: u32) {
        parent.add(child, ways);
    }

    #[inline]
    fn screen(&mut self, is_goal: bool, _: u32, _: usize) -> Option<Tally> {
        is_goal.then(<Self as Question<P>>::goal)
    }

    #[inline]
    fn remember(&self, value: &Tally) -> Option<u64> {
        value.to_small().filter(|&count| count < LARGE).or_else(|| self.remember_large(value))
    }

    #[inline]
    fn recall(&self, word: u64, _: usize) -> Option<Tally> {
        if word < LARGE {
            return Some(word.into());
        }
        Some(self.large.lock().ok()?.counts[(word - LARGE) as usize].clone())
    }
}
