//! `Layer`: a set of entries in which those with equal keys are merged, by a radix-partitioned, parallel hash
//! aggregation.

use smallvec::SmallVec;

use super::partition::{Partition, any_spilled};
use super::spill::{most_partitions, spill, spill_half};
use super::step::{Produce, Step};
use super::store::Store;
use super::worker::Worker;
use super::{Codec, Declined, Entries, Format, OneThread, Threads, Unfinished};
use crate::{Monitor, Stop, prefetch};

/// The entries that a partition aims at, so that it merges in cache.
const PARTITION: usize = 1 << 12;
/// The most partitions that are written at once.
pub const MAX_PARTITIONS: usize = 1 << 12;
/// Entries that are copied gather until they fill so many blocks, so that few blocks are left part empty.
const BLOCKS_AT_ONCE: usize = 16;
/// An entry with more successors than this counts as several, when partitions are counted.
const USUAL_FAN_OUT: usize = 16;

/// A set of keys with a value each, which a step turns into the next such set on many threads. An entry is
/// one item, or some words. If it has a [`Codec`], what does not fit in memory is *spilled* to disk.
///
/// ```
/// use frogbit_search::layered::{Layer, Merge, OneThread};
/// use frogbit_search::{Limits, Monitor, hash_words};
///
/// struct Add;
///
/// impl Merge<(u64, u64)> for Add {
///     fn hash(&self, &(key, _): &(u64, u64)) -> u64 {
///         hash_words(&[key])
///     }
///     fn same(&self, one: &(u64, u64), other: &(u64, u64)) -> bool {
///         one.0 == other.0
///     }
///     fn merge(&self, (_, sum): &mut (u64, u64), (_, value): &(u64, u64)) -> bool {
///         sum.checked_add(*value).map(|total| *sum = total).is_some()
///     }
/// }
///
/// // Pascal's triangle.
/// let mut row = Layer::new(1, None, &Monitor::start(&Limits::default(), None));
/// row.add(&mut vec![(0, 1)])?;
/// for _ in 0..4 {
///     row.advance(&Add, &OneThread, &|entries, next| {
///         next.extend(entries.iter().flat_map(|&(key, ways)| [(key, ways), (key + 1, ways)]));
///         Ok(())
///     })?;
/// }
/// assert!(row.entries().in_memory().unwrap().any(|&entry| entry == (2, 6)));
/// # Ok::<(), frogbit_search::layered::Unfinished>(())
/// ```
pub struct Layer<'a, E> {
    partitions: Vec<Partition<E>>,
    /// During a step: the successors of the entries that have left `partitions`.
    next: Vec<Partition<E>>,
    store: Store<'a, E>,
    workers: Vec<Worker<E>>,
}

/// Appends the successors of a batch of entries. If it declines, the batch is left unread and the step stops.
pub type Successors<'a, E> = &'a (dyn Fn(&[E], &mut Vec<E>) -> Result<(), Declined> + Sync);

impl<'a, E: Send + Sync> Layer<'a, E> {
    /// An empty layer, whose entries are each `width` items, under the limits of `monitor`.
    pub fn new(width: usize, codec: Option<Box<dyn Codec<E> + 'a>>, monitor: &Monitor) -> Self {
        Self {
            partitions: Vec::new(),
            next: Vec::new(),
            store: Store::new(width, codec, monitor),
            workers: vec![Worker::new(monitor.reserve())],
        }
    }

    /// How many items are best added at a time: a few whole blocks.
    pub fn items_at_once(&self) -> usize {
        BLOCKS_AT_ONCE * self.store.pool.block_len * self.store.pool.width
    }

    /// Moves `entries` into the layer, as they are. One thread will read them all.
    pub fn add(&mut self, entries: &mut Vec<E>) -> Result<(), Stop> {
        let at_once = self.items_at_once();
        let mut partition =
            self.partitions.pop_if(|last| last.items() < at_once).unwrap_or_default();
        if let Some(block) = partition.blocks.last_mut() {
            block.extend(entries.drain(..entries.len().min(block.capacity() - block.len())));
        }
        self.store.pool.append(&mut partition.blocks, entries, &mut self.workers[0].own.free);
        self.partitions.push(partition);
        self.fit()
    }

    /// Spills until the blocks are within the memory limit.
    fn fit(&mut self) -> Result<(), Stop> {
        while self.store.pool.check().is_err() {
            spill_half(
                &mut self.partitions,
                &mut self.next,
                &self.store,
                &mut self.workers,
                &OneThread,
            )?;
        }
        Ok(())
    }

    /// Its entries. After a step that was stopped, they are those that were not yet read.
    pub fn entries(&self) -> Entries<'_, E> {
        Entries { partitions: &self.partitions, store: &self.store }
    }

    /// The successors so far, after a step that was stopped.
    pub fn successors(&self) -> Entries<'_, E> {
        Entries { partitions: &self.next, store: &self.store }
    }

    /// Whether some of it is on disk.
    pub fn is_spilled(&self) -> bool {
        any_spilled(&self.partitions) || any_spilled(&self.next)
    }

    /// Frees the memory that it keeps for the next step.
    pub fn trim(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.release(&self.store.pool));
        self.store.pool.forget_free();
    }

    /// Spills all its entries, and frees their memory.
    pub(super) fn evict(&mut self) -> Result<(), Stop> {
        for partitions in [&mut self.partitions, &mut self.next] {
            spill(partitions, &self.store, &mut self.workers, &OneThread)?;
        }
        self.trim();
        Ok(())
    }

    /// Lets `visit` change the entries, some at a time and in their order. It may drop some. After a failure the
    /// layer is of no more use. See [`Monitor::check_unless_saved`].
    pub fn update(
        &mut self,
        visit: &mut dyn FnMut(&mut Vec<E>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (store, Worker { produced, own, .. }) = (&self.store, &mut self.workers[0]);
        for (index, Partition { spilled, blocks }) in self.partitions.iter_mut().enumerate() {
            for extent in &mut *spilled {
                store.monitor.check_unless_saved()?;
                store.read(extent, produced, own)?;
                visit(produced)?;
                *extent = store.write(&[&produced], own)?;
                produced.clear();
            }
            spilled.retain(|extent| extent.items > 0);
            if index > 0 {
                store.monitor.check_unless_saved()?;
            }
            blocks.iter_mut().try_for_each(&mut *visit)?;
            blocks
                .extract_if(.., |block| block.is_empty())
                .for_each(|block| store.pool.recycle(block, &mut own.free));
        }
        Ok(())
    }

    /// Moves the entries to an `empty` layer of larger ones. `convert` appends those of one block, and must keep their
    /// hashes. After a failure neither layer is of any use. See [`Monitor::check_unless_saved`].
    pub fn move_to<F: Send + Sync>(
        &mut self,
        empty: &mut Layer<F>,
        convert: &dyn Fn(&mut Vec<E>, &mut Vec<F>),
    ) -> Result<(), Stop> {
        self.trim();
        // The new blocks are larger, so the allocator cannot always put them where the old ones were.
        let blocks = self.partitions.iter().chain(&self.next).map(|partition| {
            let items: usize = partition.blocks.iter().map(Vec::len).sum();
            (items / self.store.pool.width).div_ceil(empty.store.pool.block_len)
        });
        if !empty.store.pool.has_room_for(blocks.sum()) {
            self.evict()?;
        }
        let (at_once, Layer { partitions, next, store, workers }) = (empty.items_at_once(), empty);
        let (reader, Worker { produced, own, .. }) = (&mut self.workers[0], &mut workers[0]);
        for (old, new) in [(&mut self.partitions, partitions), (&mut self.next, next)] {
            for Partition { spilled, blocks } in old.drain(..) {
                let mut to = Partition::default();
                for extent in spilled {
                    self.store.read(&extent, &mut reader.produced, &mut reader.own)?;
                    convert(&mut reader.produced, produced);
                    reader.produced.clear();
                    store.append_spilled(&mut to, produced, own)?;
                }
                store.monitor.check_unless_saved()?;
                for mut block in blocks {
                    convert(&mut block, produced);
                    if produced.len() >= at_once {
                        store.pool.append(&mut to.blocks, produced, &mut own.free);
                    }
                }
                store.pool.append(&mut to.blocks, produced, &mut own.free);
                new.push(to);
            }
        }
        Ok(())
    }

    /// Tells the memory limit how much heap memory each entry owns.
    pub fn set_heap_bytes(&mut self, bytes: usize) {
        self.store.pool.set_heap_bytes(bytes);
    }

    /// Replaces the layer by the merged successors of its entries. After a stop the layer holds what was not yet
    /// read, and the same call goes on.
    pub fn advance(
        &mut self,
        format: &dyn Format<E>,
        threads: &dyn Threads,
        expand: Successors<E>,
    ) -> Result<(), Unfinished> {
        let items_in_a_line = (64 / size_of::<E>()).max(1);
        let (expected, mut sources) = (self.entries().len(), std::mem::take(&mut self.partitions));
        let stepped =
            self.step(format, threads, &mut sources, expected, &|blocks, worker, pool| {
                let Some((block, others)) = blocks.split_last_mut() else { return Ok(()) };
                // Blocks lie anywhere in memory, so the processor cannot guess which comes next.
                for line in others.last().into_iter().flat_map(|next| next.chunks(items_in_a_line))
                {
                    prefetch(line.as_ptr());
                }
                let read = block.len().min(worker.batch_len(pool) * pool.width);
                let expanded = expand(&block[block.len() - read..], &mut worker.produced);
                expanded.inspect_err(|_| worker.produced.clear())?;
                worker.note_batch(read);
                block.truncate(block.len() - read);
                if let Some(block) = blocks.pop_if(|block| block.is_empty()) {
                    pool.recycle(block, &mut worker.own.free);
                }
                Ok(())
            });
        stepped.inspect_err(|_| self.partitions = sources)
    }

    /// Replaces the layer by the merged entries that `produce` appends for each of `seeds`. About
    /// `expected` of them will differ.
    pub(super) fn refill(
        &mut self,
        format: &dyn Format<E>,
        threads: &dyn Threads,
        (seeds, expected): (impl Iterator<Item = E>, usize),
        produce: impl Fn(&E, &mut Vec<E>) + Sync,
    ) -> Result<(), Stop> {
        for block in self.partitions.drain(..).flat_map(|partition| partition.blocks) {
            self.store.pool.recycle(block, &mut self.workers[0].own.free);
        }
        let source = |seed| Partition { spilled: Vec::new(), blocks: vec![vec![seed]] };
        let mut sources: SmallVec<[_; 2]> = seeds.map(source).collect();
        let stepped = self.step(format, threads, &mut sources, expected, &|source, worker, _| {
            source.drain(..).for_each(|seed| produce(&seed[0], &mut worker.produced));
            Ok(())
        });
        stepped.map_err(Unfinished::into_stop)
    }

    /// Merges all that `produce` makes of the sources, which it is given until they are empty.
    fn step(
        &mut self,
        format: &dyn Format<E>,
        threads: &dyn Threads,
        sources: &mut [Partition<E>],
        expected: usize,
        produce: Produce<E>,
    ) -> Result<(), Unfinished> {
        let Self { next, store, workers, .. } = self;
        let weight = (workers[0].fan_out / USUAL_FAN_OUT).max(1);
        let count = (expected.saturating_mul(weight) / PARTITION).next_power_of_two();
        let is_small = next.is_empty() && count == 1 && !any_spilled(sources);
        let mut step = Step { format, next, store, workers, expected };
        match is_small.then(|| step.in_place(sources, produce)) {
            // Only a step in partitions can spill.
            None | Some(Err(Unfinished::Stopped(Stop::Memory))) => {
                step.in_partitions(affordable(count, store), threads, sources, produce)?;
            }
            Some(stepped) => stepped?,
        }
        self.partitions.append(&mut self.next);
        Ok(())
    }

    /// Restores some of the [`Layer::successors`], which had `count` partitions: a power of two.
    pub fn add_successors(
        &mut self,
        format: &dyn Format<E>,
        count: usize,
        successors: &mut Vec<E>,
    ) -> Result<(), Stop> {
        if self.next.is_empty() {
            self.next.resize_with(affordable(count, &self.store), Partition::default);
        }
        let worker = &mut self.workers[0];
        worker.reopen(&mut self.next);
        worker.produced.append(successors);
        worker.scatter(format, self.next.len(), &self.store.pool);
        worker.deliver(&mut self.next);
        self.fit()
    }
}

/// As many of `count` partitions as can be written at once.
fn affordable<E>(count: usize, store: &Store<E>) -> usize {
    count.min(MAX_PARTITIONS).min(most_partitions(store).unwrap_or(count))
}
