//! One thread's part in a merge: scattering entries into partitions, and merging one partition.

use super::Merge;
use super::blocks::{BLOCK, Block, BlockPool, Partition};
use crate::prefetch::prefetch;
use crate::{Reservation, Stop};

const EMPTY: u32 = u32::MAX;
/// How many bytes ahead of the end of a block its memory is fetched.
const AHEAD: usize = 96;
/// A batch is sized to produce about this many bytes, however many successors an entry has.
const BATCH_BYTES: usize = 1 << 18;
/// The producer of a batch holds up to this many times what it produces.
const BATCH_COPIES: usize = 4;
/// The most bytes of index for an entry that is merged: eight slots.
const SLOT_BYTES: usize = size_of::<[u32; 8]>();

/// The partition, of `count`, that `hash` belongs to, in the order of hashes. The low bits pick a slot
/// within it.
#[inline(always)]
pub(super) fn partition_of(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

#[repr(align(128))]
pub(super) struct Worker<K, V> {
    pub(super) free: Vec<Block<(K, V)>>,
    /// What was last produced, before it is scattered or merged.
    pub(super) produced: Vec<(K, V)>,
    /// For each partition the block that is being filled, and the blocks that are full.
    open: Vec<Block<(K, V)>>,
    full: Vec<(usize, Block<(K, V)>)>,
    /// The distinct entries of a partition, and an open-addressing index of them.
    merged: Vec<(K, V)>,
    slots: Vec<u32>,
    /// The most successors that the entries of one batch have had on average, or 0 before the first.
    pub(super) fan_out: usize,
    memory: Reservation,
    pub(super) result: Result<(), Stop>,
}

impl<K, V> Worker<K, V> {
    pub(super) fn new(memory: Reservation) -> Self {
        let [free, open] = [Vec::new(), Vec::new()];
        let [produced, merged] = [Vec::new(), Vec::new()];
        Self {
            free,
            produced,
            open,
            full: Vec::new(),
            merged,
            slots: Vec::new(),
            fan_out: 0,
            memory,
            result: Ok(()),
        }
    }

    /// How many entries to read at once.
    pub(super) fn batch_len(&self, pool: &BlockPool<(K, V)>) -> usize {
        BATCH_BYTES.checked_div(self.fan_out * pool.entry_bytes()).unwrap_or(1).clamp(1, BLOCK)
    }

    /// Notes that what was last produced came of so many entries.
    pub(super) fn note_batch(&mut self, read: usize) {
        self.fan_out = self.fan_out.max(self.produced.len().div_ceil(read)).max(1);
    }

    /// The distinct entries of the partition so far.
    pub(super) fn merged(&self) -> usize {
        self.merged.len()
    }

    /// Deals what was produced into `count` partitions.
    #[inline]
    pub(super) fn scatter(
        &mut self,
        rules: &impl Merge<K, V>,
        count: usize,
        pool: &BlockPool<(K, V)>,
    ) {
        self.open.resize_with(count, Vec::new);
        let open = &mut self.open[..count];
        for entry in self.produced.drain(..) {
            let partition = partition_of(rules.hash(&entry.0), count);
            let block = &mut open[partition];
            if block.len() == block.capacity() {
                crate::cold_path();
                let full = std::mem::replace(block, pool.take(&mut self.free));
                self.full.extend((!full.is_empty()).then_some((partition, full)));
            }
            // The processor follows only a few streams by itself.
            prefetch(block.as_ptr_range().end.wrapping_byte_add(AHEAD));
            block.push(entry);
        }
    }

    /// Hands over all that was scattered.
    pub(super) fn deliver(&mut self, partitions: &mut [Partition<(K, V)>]) {
        for (partition, block) in self.full.drain(..).chain(self.open.drain(..).enumerate()) {
            partitions[partition].extend((!block.is_empty()).then_some(block));
        }
    }

    /// Begins a partition of about `expected` distinct entries.
    pub(super) fn begin(&mut self, expected: usize) {
        self.slots.clear();
        self.slots.resize((4 * expected).next_power_of_two().max(16), EMPTY);
    }

    /// Merges what was produced into the partition.
    pub(super) fn merge_produced(&mut self, rules: &impl Merge<K, V>) {
        let mut produced = std::mem::take(&mut self.produced);
        self.merge(rules, &mut produced, &[]);
        self.produced = produced;
    }

    /// Empties `entries` into the partition, and meanwhile fetches those that come `next`.
    #[inline]
    pub(super) fn merge(
        &mut self,
        rules: &impl Merge<K, V>,
        entries: &mut Vec<(K, V)>,
        next: &[(K, V)],
    ) {
        if 2 * (self.merged.len() + entries.len()) > self.slots.len() {
            self.reindex(rules, self.merged.len() + entries.len());
        }
        let (merged, slots) = (&mut self.merged, &mut self.slots[..]);
        let mask = slots.len() - 1;
        for (place, (key, value)) in entries.drain(..).enumerate() {
            prefetch(next.as_ptr().wrapping_add(place));
            let mut slot = rules.hash(&key) as usize & mask;
            while let Some((other, sum)) = merged.get_mut(slots[slot] as usize) {
                if rules.same(other, &key) && rules.merge(sum, &value) {
                    break;
                }
                slot = (slot + 1) & mask;
            }
            if slots[slot] == EMPTY {
                slots[slot] = merged.len() as u32;
                merged.push((key, value));
            }
        }
    }

    #[cold]
    fn reindex(&mut self, rules: &impl Merge<K, V>, expected: usize) {
        self.begin(expected);
        let mask = self.slots.len() - 1;
        for (index, (key, _)) in self.merged.iter().enumerate() {
            let mut slot = rules.hash(key) as usize & mask;
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = index as u32;
        }
    }

    /// Ends the partition, and stores it in `partition`. `is_last` if nothing will be added to it.
    pub(super) fn end(
        &mut self,
        rules: &impl Merge<K, V>,
        is_last: bool,
        partition: &mut Partition<(K, V)>,
        pool: &BlockPool<(K, V)>,
    ) {
        if is_last {
            rules.finish(&mut self.merged);
        }
        pool.append(partition, &mut self.merged, &mut self.free);
    }

    /// Takes the memory for a batch and for merging so many `entries`, less what is `granted`.
    pub(super) fn make_room(
        &mut self,
        entries: usize,
        granted: usize,
        pool: &BlockPool<(K, V)>,
    ) -> Result<(), Stop> {
        let batch = BATCH_COPIES * self.batch_len(pool) * self.fan_out * pool.entry_bytes();
        let merged = entries.max(self.merged.capacity()) * (size_of::<(K, V)>() + SLOT_BYTES);
        self.memory.resize((batch + merged).saturating_sub(granted))
    }

    /// Frees its buffers, between two partitions.
    pub(super) fn release(&mut self, pool: &BlockPool<(K, V)>) {
        pool.collect(&mut self.free);
        (self.produced, self.merged, self.slots) = Default::default();
        self.memory.clear();
    }
}
