//! The transposition table: exact, shared by all threads, and only as large as a search needs.

mod pages;
mod slots;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::slots::Slots;
use crate::Monitor;

const FIRST_BYTES: usize = 1 << 16;
/// A full table grows at once if it answers for one position in this many.
const OFTEN: u64 = 5;
/// Otherwise it waits until it has been asked this many times for each entry. Growing then takes little of the
/// time, and a short search keeps its table in cache.
const PATIENCE: u64 = 16;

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
    usage: Usage,
    /// While the table grows: its next memory, and how many entries are copied there.
    larger: Option<(Slots, usize)>,
}

#[derive(Default)]
struct Usage {
    /// The empty entries that have been filled.
    filled: u64,
    /// The positions that it was asked about since it last grew, and those that it answered for.
    asked: u64,
    answered: u64,
}

impl Usage {
    fn take_in(&mut self, other: &mut Self) {
        let Self { filled, asked, answered } = std::mem::take(other);
        self.filled += filled;
        self.asked += asked;
        self.answered += answered;
    }

    fn calls_for_more(&self, entries: usize) -> bool {
        self.filled > entries as u64 / 3 * 2
            && (self.answered * OFTEN >= self.asked || self.asked >= PATIENCE * entries as u64)
    }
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
        Handle { slots: self.latest().clone(), table: self.clone(), unreported: Usage::default() }
    }

    fn latest(&self) -> MutexGuard<'_, Arc<Slots>> {
        self.0.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds what a thread has `done` to the record, and takes any growth a step further.
    fn maintain(&self, done: &mut Usage) {
        let Shared { growth, max_bytes, monitor, .. } = &*self.0;
        let Ok(mut growth) = growth.try_lock() else { return };
        let (Growth { usage, larger }, old) = (&mut *growth, self.latest().clone());
        usage.take_in(done);
        if larger.is_none() && usage.calls_for_more(old.entries()) {
            let bytes = Some(old.bytes() * 2).filter(|bytes| bytes <= max_bytes);
            *larger = bytes.and_then(|bytes| Some((Slots::new(old.key_words, bytes, monitor)?, 0)));
            *usage = Usage {
                filled: if larger.is_some() { usage.filled } else { 0 },
                ..Usage::default()
            };
        }
        // Meanwhile all threads go on in the old table, and lose what they store in the part that is copied.
        let Some((mut slots, copied)) = larger.take() else { return };
        match old.copy_some(copied, &mut slots) {
            Ok(copied) if copied < old.entries() => *larger = Some((slots, copied)),
            Ok(_) => *self.latest() = Arc::new(slots),
            Err(_) => usage.filled = 0,
        }
    }
}

/// One thread's access to a [`Table`].
pub(crate) struct Handle {
    table: Table,
    slots: Arc<Slots>,
    unreported: Usage,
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
        self.unreported.filled += u64::from(self.slots.put(hash, key, value, work));
    }

    /// Notes that of so many positions that were `asked` about, some were `answered`.
    #[inline]
    pub(crate) fn note_answers(&mut self, asked: usize, answered: usize) {
        self.unreported.asked += asked as u64;
        self.unreported.answered += answered as u64;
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
            growth.usage.take_in(&mut self.unreported);
        }
    }
}
