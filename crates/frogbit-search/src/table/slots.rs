//! The table's memory: buckets of two entries, each guarded by a sequence lock.
//!
//! ```text
//! entry:   header | value | key words ...
//! header:  version (56 bits, odd during a write) | log of the work (8 bits, 0 if empty)
//! ```

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::pages::Pages;
use crate::hash::scale;
use crate::{Monitor, Reservation, Stop, hash_words};

const WORK: u64 = 0xff;
const WRITING: u64 = 0x100;
/// A table that grows is copied in pieces of this many words.
const COPIED_WORDS: usize = 1 << 18;

pub(super) struct Slots {
    pages: Pages,
    pub(super) key_words: usize,
    buckets: usize,
    memory: Reservation,
}

impl Slots {
    pub(super) fn new(key_words: usize, bytes: usize, monitor: &Monitor) -> Option<Self> {
        let buckets = bytes / (2 * (key_words + 2) * size_of::<u64>());
        let mut memory = monitor.reserve_for_table();
        // Leave room for the stacks, which a search cannot do without.
        memory.resize_leaving(bytes, bytes / 8 + (1 << 18)).ok().filter(|()| buckets > 0)?;
        Some(Self { pages: Pages::new(bytes)?, key_words, buckets, memory })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.pages.words())
    }

    pub(super) fn entries(&self) -> usize {
        2 * self.buckets
    }

    /// Copies some entries, from number `first` on, to `larger`, and returns the number of the next. They are so
    /// few that a thread is not kept long from its search, even if the system must zero a huge page for them.
    pub(super) fn copy_some(&self, first: usize, larger: &mut Self) -> Result<usize, Stop> {
        let words = self.key_words + 2;
        let end = self.entries().min(first + COPIED_WORDS.div_ceil(words));
        // Pages are touched in order. Charging each as it comes lets the default limit see other
        // processes that are growing at the same time.
        larger.memory.resize(larger.bytes() / self.entries() * end)?;
        let mut key = vec![0; self.key_words];
        for entry in self.pages.words()[first * words..end * words].chunks_exact(words) {
            let copy =
                || key.iter_mut().zip(&entry[2..]).for_each(|(to, word)| *to = word.load(Relaxed));
            if let Some((header, value, ())) = read(entry, copy) {
                larger.put(hash_words(&key), &key, value, (1u64 << (header & WORK) >> 2) as u32);
            }
        }
        Ok(end)
    }

    /// The two entries of `hash`.
    #[inline(always)]
    fn bucket(&self, hash: u64, key_words: usize) -> [&[AtomicU64]; 2] {
        let words = key_words + 2;
        self.pages.words()[scale(hash, self.buckets) * 2 * words..][..2 * words]
            .split_at(words)
            .into()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let [first, second] = self.bucket(hash, self.key_words);
        for word in [&first[0], &second[second.len() - 1]] {
            crate::prefetch::prefetch(word);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64, key: &[u64]) -> Option<u64> {
        unrolled(
            key,
            #[inline(always)]
            |key| self.get_inline(hash, key),
        )
    }

    #[inline(always)]
    fn get_inline(&self, hash: u64, key: &[u64]) -> Option<u64> {
        for entry in self.bucket(hash, key.len()) {
            if holds(entry, key)
                && let Some((_, value, true)) = read(entry, || holds(entry, key))
            {
                return Some(value);
            }
        }
        None
    }

    /// Returns whether an empty entry was filled.
    #[inline(always)]
    pub(super) fn put(&self, hash: u64, key: &[u64], value: u64, work: u32) -> bool {
        unrolled(
            key,
            #[inline(always)]
            |key| self.put_inline(hash, key, value, work),
        )
    }

    #[inline(always)]
    fn put_inline(&self, hash: u64, key: &[u64], value: u64, work: u32) -> bool {
        let [first, second] = self.bucket(hash, key.len());
        let worth = |entry: &[AtomicU64]| {
            if holds(entry, key) { 0 } else { (entry[0].load(Relaxed) & WORK) + 1 }
        };
        let entry = std::hint::select_unpredictable(worth(first) <= worth(second), first, second);
        let header = entry[0].load(Relaxed) & !WRITING;
        // If another thread is writing here, its entry is as good as this one.
        if entry[0].compare_exchange(header, header | WRITING, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        entry[1].store(value, Relaxed);
        entry[2..].iter().zip(key).for_each(|(word, &key)| word.store(key, Relaxed));
        let version = (header & !WORK).wrapping_add(2 * WRITING);
        entry[0].store(version | u64::from(33 - work.leading_zeros()), Release);
        header & WORK == 0
    }
}

/// Does `work` on `key`, in a copy that knows its length if that is short. Its loops are then unrolled.
#[inline(always)]
fn unrolled<T>(key: &[u64], work: impl FnOnce(&[u64]) -> T) -> T {
    match key.len() {
        1 => work(&key[..1]),
        2 => work(&key[..2]),
        3 => work(&key[..3]),
        4 => work(&key[..4]),
        _ => work(key),
    }
}

#[inline(always)]
fn holds(entry: &[AtomicU64], key: &[u64]) -> bool {
    entry[2..].iter().zip(key).fold(0, |differs, (word, key)| differs | word.load(Relaxed) ^ key)
        == 0
}

/// The header, the value and what `read_key` gives, all from one complete write.
#[inline(always)]
fn read<T>(entry: &[AtomicU64], read_key: impl FnOnce() -> T) -> Option<(u64, u64, T)> {
    let header = entry[0].load(Acquire);
    let (value, key) = (entry[1].load(Relaxed), read_key());
    fence(Acquire);
    let whole = header & WRITING == 0 && header & WORK != 0 && entry[0].load(Relaxed) == header;
    whole.then_some((header, value, key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn slots(bytes: usize) -> Slots {
        Slots::new(2, bytes, &Monitor::start(&Limits::default(), None)).unwrap()
    }

    #[test]
    fn keys_with_one_hash_are_told_apart() {
        let slots = slots(4096);
        assert_eq!(slots.get(7, &[0, 0]), None);
        slots.put(7, &[1, 2], 12, 0);
        slots.put(7, &[1, 3], 13, 9);
        assert_eq!([2, 3, 4].map(|last| slots.get(7, &[1, last])), [Some(12), Some(13), None]);
        slots.put(7, &[1, 4], 14, 1);
        assert_eq!([2, 3, 4].map(|last| slots.get(7, &[1, last])), [None, Some(13), Some(14)]);
    }

    #[test]
    fn racing_writers_never_tear_an_entry() {
        let slots = slots(64);
        std::thread::scope(|scope| {
            for thread in 1..=4u64 {
                let slots = &slots;
                scope.spawn(move || {
                    for round in 0..200_000 {
                        slots.put(0, &[thread, !thread], thread, 0);
                        let other = round % 4 + 1;
                        assert!(slots.get(0, &[other, !other]).is_none_or(|value| value == other));
                    }
                });
            }
        });
    }
}
