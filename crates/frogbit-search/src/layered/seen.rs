//! The cheapest way so far to each position that a beam has met.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::format::partition_of;
use crate::{beam_hash, prefetch};

/// They follow the partitions of a layer, so that threads rarely want the same one.
const SHARDS: usize = 64;
/// The words of a slot before its key: 1 more than the cost, or 0 if it is empty, and then the depth.
const HEAD: usize = 2;

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) cost: u64,
    pub(super) depth: u64,
}

/// A hash table with linear probing. Each key lies in its slot, so that one fetch from memory serves.
#[derive(Default)]
struct Shard {
    words: Vec<u64>,
    slot_words: usize,
    /// The slots, which are a power of two, and those in use.
    slots: usize,
    len: usize,
}

impl Shard {
    fn slots_for(len: usize) -> usize {
        (len + len / 3 + 2).next_power_of_two()
    }

    /// The slot that has `key`, or else the empty one where it belongs.
    #[inline]
    fn slot(&mut self, hash: u64, key: &[u64]) -> &mut [u64] {
        let (width, mut place) = (self.slot_words, hash as usize);
        loop {
            place &= self.slots - 1;
            let slot = &self.words[place * width..][..width];
            if slot[0] == 0 || slot[HEAD..].iter().zip(key).all(|(one, other)| one == other) {
                return &mut self.words[place * width..][..width];
            }
            place += 1;
        }
    }

    #[cold]
    fn grow(&mut self, key_words: usize) {
        (self.slots, self.slot_words) = (Self::slots_for(self.len + 1), HEAD + key_words);
        let old = std::mem::replace(&mut self.words, vec![0; self.slots * self.slot_words]);
        for slot in old.chunks_exact(self.slot_words).filter(|slot| slot[0] != 0) {
            self.slot(beam_hash(&slot[HEAD..]), &slot[HEAD..]).copy_from_slice(slot);
        }
    }
}

pub(super) struct Seen {
    shards: [Mutex<Shard>; SHARDS],
    key_words: usize,
}

impl Seen {
    pub(super) fn new(key_words: usize) -> Self {
        Self { shards: std::array::from_fn(|_| Mutex::default()), key_words }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[partition_of(hash, SHARDS)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let Shard { words, slot_words, slots, .. } = &*self.shard(hash);
        prefetch(
            words.as_ptr().wrapping_add((hash as usize & slots.saturating_sub(1)) * slot_words),
        );
    }

    /// Whether `arrival` at `key`, whose [`beam_hash`] is `hash`, is the cheapest so far, which it then notes. No move costs less
    /// than 0, so an earlier one that was as cheap leads to all the same games, for no more cost or moves.
    #[inline]
    pub(super) fn admits(&self, hash: u64, key: &[u64], Arrival { cost, depth }: Arrival) -> bool {
        assert!(key.len() == self.key_words, "every key of a puzzle must have the same length");
        let shard = &mut *self.shard(hash);
        if Shard::slots_for(shard.len + 1) > shard.slots {
            shard.grow(key.len());
        }
        let (head, own_key) = shard.slot(hash, key).split_at_mut(HEAD);
        let is_new = head[0] == 0;
        if !is_new && head[0] <= cost + 1 {
            // A candidate is asked about again in each round of its layer.
            return head == [cost + 1, depth];
        }
        head.copy_from_slice(&[cost + 1, depth]);
        own_key.iter_mut().zip(key).for_each(|(own, &word)| *own = word);
        shard.len += usize::from(is_new);
        true
    }

    /// About the most memory that it takes with `more` keys.
    pub(super) fn bytes_with(&mut self, more: usize) -> usize {
        let lens = self
            .shards
            .iter_mut()
            .map(|shard| shard.get_mut().unwrap_or_else(PoisonError::into_inner).len);
        let slots: usize = lens.map(|len| Shard::slots_for(len + more.div_ceil(SHARDS))).sum();
        slots * (HEAD + self.key_words) * size_of::<u64>()
    }
}
