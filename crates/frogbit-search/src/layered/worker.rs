//! One thread's part in a merge: scattering entries into partitions, and merging one partition.

use std::sync::{Mutex, OnceLock};

use smallvec::SmallVec;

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
/// A partition that is too large to merge is split by so many more bits of its hashes. Only their high half may be used.
const SPLIT_BITS: u32 = 4;
const MOST_SPENT_BITS: u32 = 32;

/// The merge of one partition.
pub(super) struct Merging<'a, E> {
    pub(super) format: &'a dyn Format<E>,
    pub(super) store: &'a Store<'a, E>,
    /// About how many distinct entries it has, and the most that a worker can hold.
    pub(super) expected: usize,
    pub(super) room: usize,
    /// Whether nothing will be added to it.
    pub(super) is_last: bool,
}

#[repr(align(128))]
pub(super) struct Worker<E> {
    pub(super) own: Buffers<E>,
    /// What was last produced, before it is scattered or merged.
    pub(super) produced: Vec<E>,
    /// For each partition the block that is being filled, and the blocks that are full.
    open: Vec<Block<E>>,
    full: Vec<(usize, Block<E>)>,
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
    fn read_last_extent(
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
    fn merge(&mut self, format: &dyn Format<E>, width: usize, entries: &mut Vec<E>, next: &[E]) {
        let items = self.merged.entries.len() + entries.len();
        if 2 * items > width * self.merged.slots.len() {
            self.merged.reindex(format, width, items / width);
        }
        format.merge_all(entries, next, &mut self.merged);
    }

    /// Merges the equal entries of `partition`, whose hashes share their highest `spent_bits`. At a stop it still has
    /// them all, merged or not.
    ///
    /// If too many differ, they are dealt to smaller partitions on disk, which are merged in turn (hybrid hash
    /// aggregation).
    pub(super) fn merge_partition(
        &mut self,
        partition: &mut Partition<E>,
        spent_bits: u32,
        how: &Merging<E>,
    ) -> Result<(), Stop> {
        let mut waiting = SmallVec::<[_; 1]>::from([(std::mem::take(partition), spent_bits)]);
        let mut result = Ok(());
        while let Some((mut unmerged, spent_bits)) = waiting.pop() {
            let (was_spilled, mut parts) = (!unmerged.spilled.is_empty(), Vec::new());
            result = result
                .and_then(|()| self.merge_or_split(&mut unmerged, &mut parts, spent_bits, how));
            if result.is_ok() && parts.is_empty() {
                if how.is_last {
                    how.format.finish_partition(&mut self.merged.entries);
                }
                let blocks = self
                    .merged
                    .entries
                    .len()
                    .div_ceil(how.store.pool.block_len * how.store.pool.width);
                if was_spilled && !how.store.pool.has_room_for(blocks) {
                    result = how.store.append_spilled(
                        partition,
                        &mut self.merged.entries,
                        &mut self.own,
                    );
                }
            }
            self.keep_merged(partition, &how.store.pool);
            partition.absorb(unmerged);
            waiting.extend(parts.into_iter().rev().map(|part| (part, spent_bits + SPLIT_BITS)));
        }
        result
    }

    /// Empties `unmerged`, into the merged entries if they have room, and else into smaller `parts`.
    fn merge_or_split(
        &mut self,
        unmerged: &mut Partition<E>,
        parts: &mut Vec<Partition<E>>,
        spent_bits: u32,
        how: &Merging<E>,
    ) -> Result<(), Stop> {
        let Merging { format, store, .. } = *how;
        let width = store.pool.width;
        self.merged.reindex(
            format,
            width,
            (unmerged.items() / width).min(how.expected).min(how.room),
        );
        loop {
            if let Some(mut block) = unmerged.blocks.pop() {
                self.merge(
                    format,
                    width,
                    &mut block,
                    unmerged.blocks.last().map_or(&[], Vec::as_slice),
                );
                store.pool.recycle(block, &mut self.own.free);
            } else if self.read_last_extent(unmerged, store)? {
                self.merge_produced(format, width);
                store.monitor.check_unless_saved()?;
            } else {
                return if parts.is_empty() {
                    Ok(())
                } else {
                    self.split_merged(parts, spent_bits, how)
                };
            }
            if self.merged.entries.len() > how.room * width {
                self.split_merged(parts, spent_bits, how)?;
                self.merged.reindex(format, width, how.room / 2);
            }
        }
    }

    /// Deals the merged entries to `parts`, on disk.
    #[cold]
    fn split_merged(
        &mut self,
        parts: &mut Vec<Partition<E>>,
        spent_bits: u32,
        how: &Merging<E>,
    ) -> Result<(), Stop> {
        if spent_bits + SPLIT_BITS > MOST_SPENT_BITS {
            return Err(Stop::Memory);
        }
        parts.resize_with(1 << SPLIT_BITS, Partition::default);
        let (Self { merged, open, full, own, .. }, pool) = (&mut *self, &how.store.pool);
        open.resize_with(parts.len(), Vec::new);
        how.format.scatter(
            &mut merged.entries,
            &mut Scatter { open, full, free: &mut own.free, pool, spent_bits },
        );
        self.deliver(parts);
        let spilled = parts.iter_mut().try_for_each(|part| how.store.spill(part, &mut self.own));
        spilled.and_then(|()| how.store.monitor.check_unless_saved())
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
