//! Counting winning games.

use std::sync::{Arc, Mutex};

use super::fold::Fold;
use super::stack::Dfs;
use super::{Answer, Plan, Task, Traversal};
use crate::kernel::Kernel;
use crate::{BigUint, Count, Monitor, Reservation, Stop};

/// Marks a table word as an index into [`LargeCounts`].
const LARGE: u64 = 1 << 63;

/// Asks for the number of winning games.
pub struct CountGames {
    /// The games counted so far.
    pub total: BigUint,
    large: Arc<Mutex<LargeCounts>>,
}

/// The counts that do not fit a table word. They are few, since each covers 2^63 games.
struct LargeCounts {
    counts: Vec<Count>,
    bytes: usize,
    /// Whether one found no room. Its games would be counted again and again, which cannot end.
    is_full: bool,
    memory: Reservation,
}

impl CountGames {
    /// Nothing counted yet.
    pub fn new(monitor: &Monitor) -> Self {
        let large = LargeCounts {
            counts: Vec::new(),
            bytes: 0,
            is_full: false,
            memory: monitor.reserve_for_table(),
        };
        Self { total: BigUint::ZERO, large: Arc::new(Mutex::new(large)) }
    }

    #[cold]
    fn store_large(&self, count: &Count) -> Option<u64> {
        let large = &mut *self.large.lock().ok()?;
        let bytes = large.bytes + size_of::<Count>() + count.heap_bytes();
        large.is_full = large.memory.resize_leaving(bytes, bytes / 8).is_err();
        if large.is_full {
            return None;
        }
        large.bytes = bytes;
        large.counts.push(count.clone());
        Some(LARGE | (large.counts.len() as u64 - 1))
    }
}

impl Answer for CountGames {
    fn fork(&self) -> Self {
        Self { total: BigUint::ZERO, large: self.large.clone() }
    }

    fn join(&mut self, other: Self) {
        self.total += other.total;
    }

    fn traverse<'k>(
        self,
        kernel: &'k Kernel,
        roots: Task<'k>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Result<Box<dyn Traversal<'k, Self> + 'k>, Stop> {
        Ok(Box::new(Dfs::new(kernel, self, roots, plan, monitor)?))
    }
}

impl Fold for CountGames {
    type Value = Count;

    fn add_root_value(&mut self, value: &Count, _: usize, ways: &BigUint) {
        self.total += value.to_big() * ways;
    }

    fn check(&self) -> Result<(), Stop> {
        if self.large.lock().is_ok_and(|large| large.is_full) { Err(Stop::Memory) } else { Ok(()) }
    }

    #[inline]
    fn dead_end() -> Count {
        Count::default()
    }

    #[inline]
    fn goal(_: u64) -> Count {
        1.into()
    }

    #[inline]
    fn accumulate(parent: &mut Count, child: &Count, ways: u32) -> usize {
        parent.add(child, ways)
    }

    #[inline]
    fn heap_bytes(value: &Count) -> usize {
        value.heap_bytes()
    }

    #[inline]
    fn to_entry(&self, value: &Count, _: u64) -> Option<u64> {
        value.to_small().filter(|&count| count < LARGE).or_else(|| self.store_large(value))
    }

    #[inline]
    fn entry_value(&self, word: u64, _: u64) -> Option<Count> {
        if word < LARGE {
            return Some(word.into());
        }
        Some(self.large.lock().ok()?.counts[(word - LARGE) as usize].clone())
    }
}
