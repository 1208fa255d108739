//! The transposition table: exact, shared by all threads, and only as large as a search needs.

mod pages;
mod slots;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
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
    /// The empty entries that have been filled.
    filled: AtomicUsize,
    growing: Mutex<()>,
    max_bytes: usize,
    monitor: Monitor,
}

impl Table {
    /// A table for keys of so many words that grows to at most `max_bytes`, or `None` if none fits.
    pub fn new(key_words: usize, max_bytes: usize, monitor: &Monitor) -> Option<Self> {
        let first_bytes = FIRST_BYTES.max(key_words * 512).min(max_bytes);
        Some(Self(Arc::new(Shared {
            latest: Mutex::new(Arc::new(Slots::new(key_words, first_bytes, monitor)?)),
            filled: AtomicUsize::new(0),
            growing: Mutex::new(()),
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

    fn grow_if_full(&self) {
        let Shared { filled, growing, max_bytes, monitor, .. } = &*self.0;
        // While one thread copies, the others go on in the old table and lose what they store.
        let Ok(_growing) = growing.try_lock() else { return };
        let old = self.latest().clone();
        if filled.load(Relaxed) > old.entries() / 3 * 2 {
            let bytes = Some(old.bytes() * 2).filter(|bytes| bytes <= max_bytes);
            match bytes.and_then(|bytes| old.grown(bytes, monitor)) {
                Some(larger) => *self.latest() = Arc::new(larger),
                None => filled.store(0, Relaxed),
            }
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

    /// Grows the table if it is filling up, and follows any growth by another thread.
    pub(crate) fn maintain(&mut self) {
        self.report();
        self.table.grow_if_full();
        self.slots = self.table.latest().clone();
    }

    fn report(&mut self) {
        self.table.0.filled.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.report();
    }
}
