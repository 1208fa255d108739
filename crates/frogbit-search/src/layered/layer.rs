//! The one layered merge: a radix-partitioned, parallel hash aggregation.

use smallvec::SmallVec;

use super::blocks::{BLOCK, BlockPool, Partition, len};
use super::step::{Source, Step};
use super::worker::Worker;
use super::{Merge, Threads};
use crate::{Monitor, Stop};

/// The entries that a partition aims at, so that it merges in cache.
const PARTITION: usize = 1 << 12;
/// The most partitions that are written at once.
pub const MAX_PARTITIONS: usize = 1 << 12;
/// An entry with more successors than this counts as several, when partitions are counted.
const USUAL_FAN_OUT: usize = 16;

/// A set of keys with a value each, which a step turns into the next such set on many threads.
///
/// ```
/// use frogbit_search::layered::{Layer, Merge, OneThread};
/// use frogbit_search::{Limits, Monitor, hash_words};
///
/// struct Add;
///
/// impl Merge<u64, u64> for Add {
///     fn hash(&self, &key: &u64) -> u64 {
///         hash_words(&[key])
///     }
///     fn same(&self, one: &u64, other: &u64) -> bool {
///         one == other
///     }
///     fn merge(&self, sum: &mut u64, value: &u64) -> bool {
///         sum.checked_add(*value).map(|total| *sum = total).is_some()
///     }
/// }
///
/// // Pascal's triangle.
/// let monitor = Monitor::start(&Limits::default(), None);
/// let mut row = Layer::new([(0, 1)], &monitor)?;
/// for _ in 0..4 {
///     row.advance(&Add, &OneThread, |entries, next| {
///         next.extend(entries.iter().flat_map(|&(key, ways)| [(key, ways), (key + 1, ways)]))
///     })?;
/// }
/// assert!(row.iter().any(|&entry| entry == (2, 6)));
/// # Ok::<(), frogbit_search::Stop>(())
/// ```
pub struct Layer<K, V> {
    partitions: Vec<Partition<(K, V)>>,
    /// During a step: the successors of the entries that have left `partitions`.
    next: Vec<Partition<(K, V)>>,
    /// Which of those [`Merge::finish`] has seen.
    finished: Vec<bool>,
    pool: BlockPool<(K, V)>,
    workers: Vec<Worker<K, V>>,
    monitor: Monitor,
}

impl<K: Send + Sync, V: Send + Sync> Layer<K, V> {
    fn empty(monitor: &Monitor) -> Self {
        Self {
            partitions: Vec::new(),
            next: Vec::new(),
            finished: Vec::new(),
            pool: BlockPool::new(monitor.reserve()),
            workers: vec![Worker::new(monitor.reserve())],
            monitor: monitor.clone(),
        }
    }

    /// A layer of `entries`, under the limits of `monitor`.
    pub fn new(entries: impl IntoIterator<Item = (K, V)>, monitor: &Monitor) -> Result<Self, Stop> {
        let mut layer = Self::empty(monitor);
        let (mut entries, Worker { produced, free, .. }) =
            (entries.into_iter(), &mut layer.workers[0]);
        loop {
            produced.extend(entries.by_ref().take(PARTITION));
            if produced.is_empty() {
                produced.shrink_to(BLOCK);
                return Ok(layer);
            }
            let mut partition = Vec::new();
            layer.pool.append(&mut partition, produced, free);
            layer.partitions.push(partition);
            layer.pool.check()?;
            if layer.partitions.len().is_multiple_of(16) {
                monitor.check()?;
            }
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        len(&self.partitions)
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The entries. Their order depends on threads, unless [`Merge::finish`] sorts them.
    pub fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.partitions.iter().flatten().flatten()
    }

    /// The entries, to change their values, in runs that each take little time.
    pub fn runs_mut(&mut self) -> impl Iterator<Item = impl Iterator<Item = (&K, &mut V)>> {
        let partitions = self.partitions.iter_mut();
        partitions.map(|blocks| blocks.iter_mut().flatten().map(|(key, value)| (&*key, value)))
    }

    /// Moves the keys to a new layer, with other values that each own `heap_bytes`. If both layers do
    /// not fit in memory, it fails and changes nothing. See also [`Monitor::check_unless_saved`].
    pub fn map<W: Send + Sync>(
        &mut self,
        heap_bytes: usize,
        convert: impl Fn(V) -> W,
    ) -> Result<Layer<K, W>, Stop> {
        let mut mapped = Layer::empty(&self.monitor);
        mapped.set_heap_bytes(heap_bytes);
        self.pool.forget_free();
        // The new blocks are larger, so the allocator cannot always put them where the old ones were.
        if !mapped.pool.has_room_for(self.partitions.iter().map(Vec::len).sum()) {
            return Err(Stop::Memory);
        }
        let Worker { produced, free, .. } = &mut mapped.workers[0];
        for partition in &mut self.partitions {
            self.monitor.check_unless_saved()?;
            let mut to = Vec::new();
            for block in std::mem::take(partition) {
                produced.extend(block.into_iter().map(|(key, value)| (key, convert(value))));
                mapped.pool.append(&mut to, produced, free);
            }
            mapped.partitions.push(to);
        }
        Ok(mapped)
    }

    /// Drops the entries that are not to be kept: of the successors, after a step that was stopped.
    /// See [`Monitor::check_unless_saved`].
    pub fn retain(&mut self, keep: &dyn Fn(&K) -> bool) -> Result<(), Stop> {
        let Worker { produced, free, .. } = &mut self.workers[0];
        for partition in if self.next.is_empty() { &mut self.partitions } else { &mut self.next } {
            self.monitor.check_unless_saved()?;
            for mut block in std::mem::take(partition) {
                produced.extend(block.drain(..).filter(|(key, _)| keep(key)));
                self.pool.recycle(block, free);
                if produced.len() >= PARTITION {
                    self.pool.append(partition, produced, free);
                }
            }
            self.pool.append(partition, produced, free);
        }
        self.workers.iter_mut().for_each(|worker| worker.release(&self.pool));
        self.pool.forget_free();
        Ok(())
    }

    /// Tells the memory limit how much heap memory each entry owns.
    pub fn set_heap_bytes(&mut self, bytes: usize) {
        self.pool.set_heap_bytes(bytes);
    }

    /// Replaces the layer by the merged successors of its entries. `expand` appends those of a
    /// batch. After a stop the layer holds what was not yet read, and the same call goes on.
    pub fn advance(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        expand: impl Fn(&[(K, V)], &mut Vec<(K, V)>) + Sync,
    ) -> Result<(), Stop> {
        let mut sources = std::mem::take(&mut self.partitions);
        let expected = len(&sources);
        let stepped = self.step(rules, threads, &mut sources, expected, |blocks, worker, pool| {
            let Some(block) = blocks.last_mut() else { return };
            let read = block.len().min(worker.batch_len(pool));
            expand(&block[block.len() - read..], &mut worker.produced);
            worker.note_batch(read);
            block.truncate(block.len() - read);
            if let Some(block) = blocks.pop_if(|block| block.is_empty()) {
                pool.recycle(block, &mut worker.free);
            }
        });
        stepped.inspect_err(|_| self.partitions = sources)
    }

    /// Replaces the layer by the merged entries that `produce` appends for each of `runs`. About
    /// `expected` of them will differ.
    pub(super) fn refill<T: Send>(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        (runs, expected): (impl Iterator<Item = T>, usize),
        produce: impl Fn(T, &mut Vec<(K, V)>) + Sync,
    ) -> Result<(), Stop> {
        for block in self.partitions.drain(..).flatten() {
            self.pool.recycle(block, &mut self.workers[0].free);
        }
        let mut sources: SmallVec<[_; 2]> = runs.map(Some).collect();
        self.step(rules, threads, &mut sources, expected, |source, worker, _| {
            source.take().into_iter().for_each(|run| produce(run, &mut worker.produced));
        })
    }

    /// Merges all that `produce` makes of the sources, which it is given until they are spent.
    fn step<T: Source>(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        sources: &mut [T],
        expected: usize,
        produce: impl Fn(&mut T, &mut Worker<K, V>, &BlockPool<(K, V)>) + Sync,
    ) -> Result<(), Stop> {
        let Self { next, finished, pool, workers, monitor, .. } = self;
        let weight = (workers[0].fan_out / USUAL_FAN_OUT).max(1);
        let count = (expected.saturating_mul(weight) / PARTITION).next_power_of_two();
        let is_small = next.is_empty() && count == 1;
        let step = Step { rules, next, finished, pool, workers, monitor, expected };
        if is_small {
            step.in_place(sources, produce)?;
        } else {
            step.in_partitions(count.min(MAX_PARTITIONS), threads, sources, produce)?;
        }
        self.finished.clear();
        self.partitions.append(&mut self.next);
        Ok(())
    }

    /// After a step that was stopped: its number of partitions, and the successors so far.
    pub fn unfinished_step(&self) -> (usize, impl Iterator<Item = &(K, V)> + Clone) {
        (self.next.len(), self.next.iter().flatten().flatten())
    }

    /// Restores what [`Layer::unfinished_step`] gave. `count` must be a power of two.
    pub fn resume_step(
        &mut self,
        rules: &impl Merge<K, V>,
        count: usize,
        successors: impl Iterator<Item = (K, V)>,
    ) -> Result<(), Stop> {
        self.next.resize_with(count, Vec::new);
        let worker = &mut self.workers[0];
        for (index, entry) in successors.enumerate() {
            worker.produced.push(entry);
            worker.scatter(rules, count, &self.pool);
            self.pool.check().and_then(|()| self.monitor.check_at(index))?;
        }
        worker.deliver(&mut self.next);
        Ok(())
    }
}
