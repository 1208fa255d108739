//! The keys that a breadth-first search has met: an exact set, which grows and which threads can fill together.

use super::buckets::{Buckets, CACHED_WORDS, LINE, SLOTS, write};
use crate::layered::Threads;
use crate::limits::prefer_huge_pages;
use crate::puzzle::Keys;
use crate::sieve::places_of;
use crate::{Monitor, Reservation, Stop};

/// The words of the first table.
const FIRST_WORDS: usize = 1 << 10;
/// Each thread must get so many keys to add.
const KEYS_FOR_A_THREAD: usize = 1 << 12;
/// The words of an old table that are moved to a larger one at a time, and how many such moves go to a look at the clock.
const WORDS_AT_ONCE: usize = 1 << 10;
const MOVES_FOR_A_CHECK: usize = 1 << 7;

pub(super) struct Seen {
    /// The table is these words from `first` on, which begins a cache line.
    words: Vec<u64>,
    first: usize,
    buckets: Buckets,
    len: usize,
    /// The keys whose hash is 0, which the table cannot hold.
    zeros: Vec<Vec<u64>>,
    memory: Reservation,
}

impl Seen {
    pub(super) fn new(monitor: &Monitor) -> Self {
        let (words, zeros, memory) = (Vec::new(), Vec::new(), monitor.reserve());
        Self { words, first: 0, buckets: Buckets::default(), len: 0, zeros, memory }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The words of a key, once it has any.
    pub(super) fn width(&self) -> usize {
        self.buckets.width
    }

    /// Whether it has outgrown the cache.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.words.len() > 16 * CACHED_WORDS
    }

    #[inline]
    fn table(&self) -> &[u64] {
        &self.words[self.first..][..self.buckets.words()]
    }

    fn table_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.first..][..self.buckets.words()]
    }

    fn words_of<'a>(&self, keys: &'a Keys) -> &'a [u64] {
        let is_like = keys.is_empty() || keys.width() == self.width();
        assert!(is_like, "every key of a puzzle must have the same length");
        keys.words()
    }

    /// Whether it has a key, which is in its hashed form.
    #[inline]
    pub(super) fn contains(&self, key: &[u64]) -> bool {
        if key[0] == 0 || self.len == 0 {
            return self.zeros.iter().any(|zero| zero == key);
        }
        self.buckets.find(self.table(), key).is_ok()
    }

    /// The place of the first of `keys` that it has.
    pub(super) fn first_of(&self, keys: &Keys) -> Option<usize> {
        let mut places = Vec::new();
        self.buckets.sift_known(self.table(), self.words_of(keys), &mut places);
        places.into_iter().map(|place| place as usize).find(|&place| self.contains(keys.get(place)))
    }

    /// Overwrites `places` with those of the `keys` that may be new. It must have some key already.
    pub(super) fn sift(&self, keys: &Keys, places: &mut Vec<u32>) {
        self.buckets.sift(self.table(), self.words_of(keys), places);
    }

    /// Adds `keys`, and overwrites `new` with the place of the first of each that is new.
    pub(super) fn add(
        &mut self,
        keys: &Keys,
        new: &mut Vec<u32>,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        if keys.is_empty() {
            new.clear();
            return Ok(());
        } else if self.len + keys.len() > self.buckets.capacity() {
            self.grow(keys, threads, monitor)?;
        }
        let (words, mut left_over) = (self.words_of(keys), Vec::new());
        match team(keys.len(), threads) {
            1 => self.buckets.add((self.table_mut(), 0), words, new, &mut left_over),
            team => left_over = self.add_together(keys, new, team, threads),
        }
        for place in left_over {
            if self.add_one(keys.get(place as usize)) {
                new.insert(new.partition_point(|&earlier| earlier < place), place);
            }
        }
        self.len += new.len();
        Ok(())
    }

    /// Says whether `key` is new.
    fn add_one(&mut self, key: &[u64]) -> bool {
        if key[0] == 0 {
            let is_new = !self.contains(key);
            self.zeros.extend(is_new.then(|| key.into()));
            return is_new;
        }
        let free = self.buckets.find(self.table(), key).err();
        free.map(|(bucket, slot)| write(&mut self.table_mut()[bucket..], slot, key)).is_some()
    }

    /// Each thread adds the keys that belong to its part of the table. Equal keys go to one thread, and so keep their
    /// order. It returns the places of those that were left over.
    fn add_together(
        &mut self,
        keys: &Keys,
        new: &mut Vec<u32>,
        team: usize,
        threads: &dyn Threads,
    ) -> Vec<u32> {
        let buckets = self.buckets;
        let lists = self.by_parts(team, threads, &|part, first| {
            let own = first..first + part.len() / buckets.bucket_words();
            let is_own = keys
                .words()
                .chunks_exact(buckets.width)
                .map(|key| own.contains(&buckets.home(key)));
            let (places, mut own_keys, mut lists) =
                (places_of(is_own), Keys::default(), [Vec::new(), Vec::new()]);
            own_keys.extend_from(keys, &places);
            let [new, left_over] = &mut lists;
            buckets.add((part, first), own_keys.words(), new, left_over);
            lists.iter_mut().flatten().for_each(|place| *place = places[*place as usize]);
            lists
        });
        let mut is_new = vec![false; keys.len()];
        lists.iter().flat_map(|[new, _]| new).for_each(|&place| is_new[place as usize] = true);
        *new = places_of(is_new.into_iter());
        lists.into_iter().flat_map(|[_, left_over]| left_over).collect()
    }

    /// Gives `work` each of so many parts of the table, with the number of its first bucket.
    fn by_parts<T: Send>(
        &mut self,
        parts: usize,
        threads: &dyn Threads,
        work: &(dyn Fn(&mut [u64], usize) -> T + Sync),
    ) -> Vec<T> {
        let (each, words) = (self.buckets.count.div_ceil(parts), self.buckets.bucket_words());
        let parts = self.table_mut().chunks_mut(each * words).zip((0..).step_by(each));
        let mut parts: Vec<_> = parts.map(|(part, first)| (part, first, None)).collect();
        (&threads).for_each(&mut parts, |(part, first, result)| *result = Some(work(part, *first)));
        parts.into_iter().filter_map(|(.., result)| result).collect()
    }

    /// Moves to a table with room for `more`. One that stays in cache grows fourfold, and others twofold.
    #[cold]
    fn grow(&mut self, more: &Keys, threads: &dyn Threads, monitor: &Monitor) -> Result<(), Stop> {
        let width = if self.len == 0 { more.width() } else { self.width() };
        let factor = if self.words.len() < CACHED_WORDS { 4 } else { 2 };
        let first = FIRST_WORDS.div_ceil(SLOTS * width).next_power_of_two();
        let mut buckets = Buckets { count: first.max(factor * self.buckets.count), width };
        while buckets.capacity() < self.len + more.len() {
            buckets.count *= 2;
        }
        let words = buckets.count.checked_mul(buckets.bucket_words()).ok_or(Stop::Memory)? + LINE;
        self.memory.resize((self.words.len() + words).saturating_mul(size_of::<u64>()))?;

        let old = self.first..self.first + self.buckets.words();
        let old_words = std::mem::replace(&mut self.words, vec![0; words]);
        prefer_huge_pages(&self.words);
        (self.first, self.buckets) = (self.words.as_ptr().align_offset(64) % LINE, buckets);
        if self.len > 0 {
            self.refill(&old_words[old], threads, monitor)?;
        }
        drop(old_words);
        self.memory.resize(words * size_of::<u64>())
    }

    /// Adds the keys of an `old` table, which is a whole number of times smaller. Both are passed over in order.
    fn refill(
        &mut self,
        old: &[u64],
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let (buckets, words, factor) =
            (self.buckets, self.buckets.bucket_words(), self.table().len() / old.len());
        let left_over = self.by_parts(team(self.len / SLOTS, threads), threads, &|part, first| {
            let own = &old[first / factor * words..(first + part.len() / words) / factor * words];
            let (mut keys, mut new, mut places, mut left_over) =
                (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            for (some, moved) in own.chunks(WORDS_AT_ONCE.next_multiple_of(words)).zip(1usize..) {
                if moved.is_multiple_of(MOVES_FOR_A_CHECK) {
                    monitor.check_deadline()?;
                }
                buckets.list(some, &mut keys);
                buckets.add((part, first), &keys, &mut new, &mut places);
                for place in places.drain(..) {
                    left_over.extend_from_slice(
                        &keys[place as usize * buckets.width..][..buckets.width],
                    );
                }
            }
            Ok(left_over)
        });
        for keys in left_over {
            for key in keys?.chunks_exact(buckets.width) {
                self.add_one(key);
            }
        }
        Ok(())
    }
}

/// How many threads should add so many `keys`. Asking how many there are starts them, which a small search does without.
fn team(keys: usize, threads: &dyn Threads) -> usize {
    match keys / KEYS_FOR_A_THREAD {
        ..=1 => 1,
        most => most.min(threads.threads()),
    }
}
