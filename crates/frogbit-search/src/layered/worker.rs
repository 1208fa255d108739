//! One thread's part in a merge: its buffers, and scattering entries into partitions.

use std::sync::{Mutex, OnceLock};

use super::blocks::{Block, BlockPool};
use super::partition::Partition;
use super::store::{Buffers, EXTENT_BYTES, Store};
use super::{Format, Merged, Scatter, Threads};
use crate::{Reservation, Stop};

/// A batch is sized to produce about this many bytes, however many successors an entry has.
const BATCH_BYTES: usize = 1 << 18;
/// The producer of a batch holds up to this many times what it produces.
const BATCH_COPIES: usize = 4;
/// The most bytes of index for an entry that is merged: eight slots.
const SLOT_BYTES: usize = size_of::<[u32; 8]>();

#[repr(align(128))]
pub(super) struct Worker<E> {
    pub(super) own: Buffers<E>,
    /// What was last produced, before it is scattered or merged.
    pub(super) produced: Vec<E>,
    /// For each partition the block that is being filled, and the blocks that are full.
    pub(super) open: Vec<Block<E>>,
    pub(super) full: Vec<(usize, Block<E>)>,
    pub(super) merged: Merged<E>,
    /// The most successors that the entries of one batch have had on average, or 0 before the first.
    pub(super) fan_out: usize,
    memory: Reservation,
}

impl<E> Worker<E> {
    pub(super) fn new(memory: Reservation) -> Self {
        Self {
            own: Buffers::default(),
            produced: Vec::new(),
            open: Vec::new(),
            full: Vec::new(),
            merged: Merged::new(),
            fan_out: 0,
            memory,
        }
    }

    /// How many entries to read at once.
    pub(super) fn batch_len(&self, pool: &BlockPool<E>) -> usize {
        let fitting = BATCH_BYTES.checked_div(self.fan_out * pool.entry_bytes());
        fitting.unwrap_or(1).clamp(1, pool.block_len)
    }

    /// Notes that what was last produced came of so many items.
    pub(super) fn note_batch(&mut self, read: usize) {
        self.fan_out = self.fan_out.max(self.produced.len().div_ceil(read)).max(1);
    }

    /// Deals what was produced into `count` partitions.
    pub(super) fn scatter(&mut self, format: &dyn Format<E>, count: usize, pool: &BlockPool<E>) {
        let Self { produced, open, full, own, .. } = self;
        open.resize_with(count, Vec::new);
        format.scatter(
            produced,
            &mut Scatter { open, full, free: &mut own.free, pool, spent_bits: 0 },
        );
    }

    /// Hands over all that was scattered.
    pub(super) fn deliver(&mut self, partitions: &mut [Partition<E>]) {
        for (partition, block) in self.full.drain(..) {
            partitions[partition].blocks.push(block);
        }
        for (partition, block) in partitions.iter_mut().zip(self.open.drain(..)) {
            if !block.is_empty() {
                partition.blocks.push(block);
            }
        }
    }

    /// Takes the last block of each partition, to go on filling it.
    pub(super) fn reopen(&mut self, partitions: &mut [Partition<E>]) {
        self.open.extend(
            partitions.iter_mut().map(|partition| partition.blocks.pop().unwrap_or_default()),
        );
    }

    /// Sees that `source` has a block, unless it is empty.
    #[inline]
    pub(super) fn fetch(
        &mut self,
        source: &mut Partition<E>,
        store: &Store<E>,
    ) -> Result<(), Stop> {
        if source.blocks.is_empty() && self.read_last_extent(source, store)? {
            store.pool.append(&mut source.blocks, &mut self.produced, &mut self.own.free);
        }
        Ok(())
    }

    /// Moves the last extent of `partition` to what was produced, and says whether there was one.
    pub(super) fn read_last_extent(
        &mut self,
        partition: &mut Partition<E>,
        store: &Store<E>,
    ) -> Result<bool, Stop> {
        let Some(extent) = partition.spilled.last() else { return Ok(false) };
        store.read(extent, &mut self.produced, &mut self.own)?;
        partition.spilled.pop();
        Ok(true)
    }

    /// Merges what was produced into the partition.
    pub(super) fn merge_produced(&mut self, format: &dyn Format<E>, width: usize) {
        let mut produced = std::mem::take(&mut self.produced);
        self.merge(format, width, &mut produced, &[]);
        self.produced = produced;
    }

    /// Empties `entries` into the partition, and meanwhile fetches those that come `next`.
    pub(super) fn merge(
        &mut self,
        format: &dyn Format<E>,
        width: usize,
        entries: &mut Vec<E>,
        next: &[E],
    ) {
        let items = self.merged.entries.len() + entries.len();
        if 2 * items > width * self.merged.slots.len() {
            self.merged.reindex(format, width, items / width);
        }
        format.merge_all(entries, next, &mut self.merged);
    }

    /// Moves the merged entries to the blocks of `partition`.
    pub(super) fn keep_merged(&mut self, partition: &mut Partition<E>, pool: &BlockPool<E>) {
        pool.append(&mut partition.blocks, &mut self.merged.entries, &mut self.own.free);
    }

    /// Takes the memory for a batch and for merging so many `entries`, less what is `granted`.
    pub(super) fn make_room(
        &mut self,
        entries: usize,
        granted: usize,
        pool: &BlockPool<E>,
    ) -> Result<(), Stop> {
        let batch = BATCH_COPIES * self.batch_len(pool) * self.fan_out * pool.entry_bytes();
        let entries = entries.max(self.merged.entries.capacity() / pool.width);
        // A format may sort the entries, into a copy with an index of its own.
        let merged = 2 * entries * (pool.width * size_of::<E>() + SLOT_BYTES);
        // An extent is held as it was read, as entries, and as it is to be written.
        let extents = pool.capacity().map_or(0, |_| 3 * EXTENT_BYTES);
        self.memory.resize((batch + merged + extents).saturating_sub(granted))
    }

    /// Frees its buffers, between two partitions.
    pub(super) fn release(&mut self, pool: &BlockPool<E>) {
        pool.collect(&mut self.own.free);
        (self.own, self.produced, self.merged) = (Buffers::default(), Vec::new(), Merged::new());
        self.memory.clear();
    }
}

/// Hands out `items` to whichever of `workers` is free. Each works until it fails, and the first failure is the result.
pub(super) fn share<T: Send, E: Send, X: Send + Sync>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [Worker<E>],
    threads: &dyn Threads,
    work: impl Fn(&mut Worker<E>, T) -> Result<(), X> + Sync,
) -> Result<(), X> {
    let (queue, failure) = (Mutex::new(items), OnceLock::new());
    (&threads).for_each(workers, |worker| {
        let mut items = std::iter::from_fn(|| queue.lock().ok()?.next());
        if let Err(error) = items.try_for_each(|item| work(worker, item)) {
            failure.get_or_init(|| error);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
