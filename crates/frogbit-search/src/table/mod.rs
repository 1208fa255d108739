//! The transposition table: exact, shared by all threads, and only as large as a search needs.

mod pages;
mod slots;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::slots::Slots;
use crate::Monitor;

const FIRST_BYTES: usize = 1 << 16;

/// A table from whole keys to one word each. It serves one puzzle and one fold. It may forget
/// an entry, but never returns another key's.
#[derive(Clone)]
pub struct Table(Arc<Shared>);

struct Shared {
    latest: Mutex<Arc<Slots>>,
    growth: Mutex<Growth>,
    max_bytes: usize,
    monitor: Monitor,
}

#[derive(Default)]
struct Growth {
    /// The empty entries that have been filled.
    filled: usize,
    /// While the table grows: its next memory, and how many entries are copied there.
    larger: Option<(Slots, usize)>,
}

impl Table {
    /// A table for keys of so many words that grows to at most `max_bytes`, or `None` if none fits.
    pub fn new(key_words: usize, max_bytes: usize, monitor: &Monitor) -> Option<Self> {
        let first_bytes = FIRST_BYTES.max(key_words * 512).min(max_bytes);
        Some(Self(Arc::new(Shared {
            latest: Mutex::new(Arc::new(Slots::new(key_words, first_bytes, monitor)?)),
            growth: Mutex::default(),
            max_bytes,
            monitor: monitor.clone(),
        })))
    }

    pub(crate) fn handle(&self) -> Handle {
        Handle { slots: self.latest().clone(), table: self.clone(), unreported: 0 }
    }

    fn latest(&self) -> MutexGuard<'_, Arc<Slots>> {
        self.0.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in the entries that a thread has `newly_filled`, and takes any growth a step further.
    fn maintain(&self, newly_filled: &mut usize) {
        let Shared { growth, max_bytes, monitor, .. } = &*self.0;
        let Ok(mut growth) = growth.try_lock() else { return };
        let (Growth { filled, larger }, old) = (&mut *growth, self.latest().clone());
        *filled += std::mem::take(newly_filled);
        if larger.is_none() && *filled > old.entries() / 3 * 2 {
            let bytes = Some(old.bytes() * 2).filter(|bytes| bytes <= max_bytes);
            match bytes.and_then(|bytes| Slots::new(old.key_words, bytes, monitor)) {
                Some(slots) => *larger = Some((slots, 0)),
                None => *filled = 0,
            }
        }
        // Meanwhile all threads go on in the old table, and lose what they store in the part that is copied.
        let Some((mut slots, copied)) = larger.take() else { return };
        match old.copy_some(copied, &mut slots) {
            Ok(copied) if copied < old.entries() => *larger = Some((slots, copied)),
            Ok(_) => *self.latest() = Arc::new(slots),
            Err(_) => *filled = 0,
        }
    }
}

/// One thread's access to a [`Table`].
pub(crate) struct Handle {
    table: Table,
    slots: Arc<Slots>,
    unreported: usize,
}

impl Handle {
    /// The words of each key.
    #[inline]
    pub(crate) fn key_words(&self) -> usize {
        self.slots.key_words
    }

    /// Starts fetching the bucket of `hash` into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        self.slots.prefetch(hash);
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64, key: &[u64]) -> Option<u64> {
        self.slots.get(hash, key)
    }

    /// Stores `value`. Of two entries that compete for a place, the one that took more `work` stays.
    #[inline]
    pub(crate) fn put(&mut self, hash: u64, key: &[u64], value: u64, work: u32) {
        self.unreported += usize::from(self.slots.put(hash, key, value, work));
    }

    /// Helps the table to grow if that is due, and follows any growth.
    pub(crate) fn maintain(&mut self) {
        self.table.maintain(&mut self.unreported);
        self.slots = self.table.latest().clone();
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Ok(mut growth) = self.table.0.growth.lock() {
            growth.filled += self.unreported;
        }
    }
}
