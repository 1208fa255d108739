//! The cheapest way so far to each position that a beam has kept.

use super::format::partition_of;
use crate::kernel::{AnyStates, Node};
use crate::sieve::retain_from;
use crate::{Monitor, Stop, beam_hash, prefetch};

/// So many slots are fetched at once.
const BATCH: usize = 64;

/// Each grows on its own, so that none takes long to, or needs much more memory meanwhile.
const SHARDS: usize = 64;

/// A hash table with linear probing. Each key lies in its slot, so that one fetch from memory serves.
#[derive(Default)]
struct Shard {
    /// A slot has 1 more than the cost, or 0 if it is empty, and then the key.
    words: Vec<u64>,
    /// The slots, which are a power of two, and those in use.
    slots: usize,
    len: usize,
}

impl Shard {
    fn slots_for(len: usize) -> usize {
        (len + len / 3 + 2).next_power_of_two()
    }

    /// The first word of the slot that has `key`, or else of the empty one where it belongs.
    #[inline]
    fn slot(&self, hash: u64, key: &[u64]) -> usize {
        let (width, mut place) = (1 + key.len(), hash as usize);
        loop {
            place &= self.slots - 1;
            let slot = &self.words[place * width..][..width];
            if slot[0] == 0 || slot[1..].iter().zip(key).all(|(one, other)| one == other) {
                return place * width;
            }
            place += 1;
        }
    }

    #[cold]
    fn grow(&mut self, key_words: usize) {
        self.slots = Self::slots_for(self.len + 1);
        let old = std::mem::replace(&mut self.words, vec![0; self.slots * (1 + key_words)]);
        for slot in old.chunks_exact(1 + key_words).filter(|slot| slot[0] != 0) {
            let first = self.slot(beam_hash(&slot[1..]), &slot[1..]);
            self.words[first..][..slot.len()].copy_from_slice(slot);
        }
    }
}

/// Each `hash` here is the [`beam_hash`] of a key.
pub(super) struct Seen {
    shards: [Shard; SHARDS],
    key_words: usize,
}

impl Seen {
    pub(super) fn new(key_words: usize) -> Self {
        Self { shards: std::array::from_fn(|_| Shard::default()), key_words }
    }

    /// Notes the `nodes` of a layer, whose positions are in `states`.
    pub(super) fn extend(
        &mut self,
        nodes: &[Node],
        states: &dyn AnyStates,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let mut keys = Vec::new();
        for (index, batch) in nodes.chunks(BATCH).enumerate() {
            self.fetch(batch, states, &mut keys);
            for (place, node) in batch.iter().enumerate() {
                monitor.check_at(index * BATCH + place)?;
                self.insert(node.hash, self.nth(&keys, place), node.cost);
            }
        }
        Ok(())
    }

    /// Of the `nodes` from `first` on, drops those that were kept before for as little. `keys` is room to work in.
    pub(super) fn sift(
        &self,
        nodes: &mut Vec<Node>,
        first: usize,
        states: &dyn AnyStates,
        keys: &mut Vec<u64>,
    ) {
        self.fetch(&nodes[first..], states, keys);
        let mut places = 0..;
        retain_from(nodes, first, |node| {
            places
                .next()
                .is_some_and(|place| !self.has(node.hash, self.nth(keys, place), node.cost))
        });
    }

    /// Starts to fetch the slots of `nodes`, and lists their `keys` meanwhile.
    fn fetch(&self, nodes: &[Node], states: &dyn AnyStates, keys: &mut Vec<u64>) {
        for node in nodes {
            let Shard { words, slots, .. } = &self.shards[partition_of(node.hash, SHARDS)];
            let slot = node.hash as usize & slots.saturating_sub(1);
            prefetch(words.as_ptr().wrapping_add(slot * (1 + self.key_words)));
        }
        states.keys(nodes, keys);
        assert!(
            keys.len() == nodes.len() * self.key_words,
            "every key of a puzzle must have the same length"
        );
    }

    #[inline]
    fn nth<'a>(&self, keys: &'a [u64], place: usize) -> &'a [u64] {
        &keys[place * self.key_words..][..self.key_words]
    }

    /// Whether `key` was kept for this `cost` or less. No move costs less than 0, so that way leads to all the same games,
    /// for no more cost or moves.
    #[inline]
    fn has(&self, hash: u64, key: &[u64], cost: u64) -> bool {
        let shard = &self.shards[partition_of(hash, SHARDS)];
        shard.len > 0 && (1..=cost + 1).contains(&shard.words[shard.slot(hash, key)])
    }

    /// Notes that `key` is kept for this `cost`, which is the least so far.
    #[inline]
    fn insert(&mut self, hash: u64, key: &[u64], cost: u64) {
        let shard = &mut self.shards[partition_of(hash, SHARDS)];
        if Shard::slots_for(shard.len + 1) > shard.slots {
            shard.grow(key.len());
        }
        let first = shard.slot(hash, key);
        shard.len += usize::from(shard.words[first] == 0);
        shard.words[first] = cost + 1;
        shard.words[first + 1..].iter_mut().zip(key).for_each(|(own, &word)| *own = word);
    }

    /// About the most memory that it takes with `more` keys.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let slots = |shard: &Shard| Shard::slots_for(shard.len + more.div_ceil(SHARDS));
        self.shards.iter().map(slots).sum::<usize>() * (1 + self.key_words) * size_of::<u64>()
    }
}
