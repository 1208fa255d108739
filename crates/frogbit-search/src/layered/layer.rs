//! The one layered merge: a radix-partitioned, parallel hash aggregation.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Threads;
use super::blocks::{BLOCK, BlockPool, Partition, len};
use super::worker::Worker;
use crate::{Monitor, Stop};

/// The entries that a partition aims at, so that it merges in cache.
const PARTITION: usize = 1 << 12;
/// The most partitions that are written at once.
pub const MAX_PARTITIONS: usize = 1 << 12;
/// Fewer successors than this are never merged before the end of their step.
const LEAST_ROUND: usize = 1 << 20;

/// How the entries of a [`Layer`] merge. The result must not depend on their order.
pub trait Merge<K, V>: Sync {
    /// A hash of `key`. It only picks a partition and a slot.
    fn hash(&self, key: &K) -> u64;

    /// Whether two keys are equal.
    fn same(&self, one: &K, other: &K) -> bool;

    /// Adds `value` to `sum`. If it cannot, it changes nothing and returns `false`, and both
    /// entries are kept.
    fn merge(&self, sum: &mut V, value: &V) -> bool;

    /// Has the last word on a partition: to sort it, say, or to drop entries.
    fn finish(&self, _entries: &mut Vec<(K, V)>) {}
}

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
            layer.pool.charge()?;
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

    /// The entries, to change their values.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.partitions.iter_mut().flatten().flatten().map(|(key, value)| (&*key, value))
    }

    /// The same keys with other values. Memory is given back as fast as it is taken.
    pub fn map<W: Send + Sync>(self, convert: impl Fn(V) -> W) -> Layer<K, W> {
        let mut mapped = Layer::empty(&self.monitor);
        let Worker { produced, free, .. } = &mut mapped.workers[0];
        self.pool.forget_free();
        for partition in self.partitions {
            let mut to = Vec::new();
            for block in partition {
                produced.extend(block.into_iter().map(|(key, value)| (key, convert(value))));
                mapped.pool.append(&mut to, produced, free);
            }
            mapped.partitions.push(to);
        }
        mapped
    }

    /// Drops the entries that are not to be kept: of the successors, after a step that was stopped.
    pub fn retain(&mut self, keep: &dyn Fn(&K) -> bool) {
        let Worker { produced, free, .. } = &mut self.workers[0];
        for partition in if self.next.is_empty() { &mut self.partitions } else { &mut self.next } {
            for mut block in std::mem::take(partition) {
                produced.extend(block.drain(..).filter(|(key, _)| keep(key)));
                self.pool.recycle(block, free);
            }
            self.pool.append(partition, produced, free);
        }
        self.pool.forget_free();
    }

    /// Tells the memory limit how much heap memory each entry owns.
    pub fn set_heap_bytes(&mut self, bytes: usize) {
        self.pool.set_heap_bytes(bytes);
    }

    /// Replaces the layer by the merged successors of its entries. `expand` appends those of a
    /// block. After a stop the layer holds what was not yet read, and the same call goes on.
    pub fn advance(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        expand: impl Fn(&[(K, V)], &mut Vec<(K, V)>) + Sync,
    ) -> Result<(), Stop> {
        let mut sources = std::mem::take(&mut self.partitions);
        let expected = len(&sources);
        let stepped = self.step(rules, threads, &mut sources, expected, |source, worker, pool| {
            let Some(block) = source.pop() else { return false };
            expand(&block, &mut worker.produced);
            pool.recycle(block, &mut worker.free);
            true
        });
        stepped.inspect_err(|_| self.partitions = sources)
    }

    /// Replaces the layer by the merged entries that `produce` appends for each of `sources`.
    /// About `expected` of them will differ.
    pub(super) fn refill<T: Send>(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        (sources, expected): (&mut [Option<T>], usize),
        produce: impl Fn(T, &mut Vec<(K, V)>) + Sync,
    ) -> Result<(), Stop> {
        for block in self.partitions.drain(..).flatten() {
            self.pool.recycle(block, &mut self.workers[0].free);
        }
        self.step(rules, threads, sources, expected, |source, worker, _| {
            source.take().map(|source| produce(source, &mut worker.produced)).is_some()
        })
    }

    /// Merges all that `produce` makes of each source, until it returns `false`.
    fn step<T: Send>(
        &mut self,
        rules: &impl Merge<K, V>,
        threads: &impl Threads,
        sources: &mut [T],
        expected: usize,
        produce: impl Fn(&mut T, &mut Worker<K, V>, &BlockPool<(K, V)>) -> bool + Sync,
    ) -> Result<(), Stop> {
        let count = (expected / PARTITION).next_power_of_two().min(MAX_PARTITIONS);
        if self.next.is_empty() && count == 1 {
            return self.step_in_place(rules, sources, expected, produce);
        } else if self.next.is_empty() {
            self.next.resize_with(count, Vec::new);
        }
        let Self { next, finished, pool, workers, monitor, .. } = self;
        let (count, pool) = (next.len(), &*pool);
        workers
            .resize_with(threads.threads().max(workers.len()), || Worker::new(monitor.reserve()));
        finished.resize(count, false);
        let mut sources = sources.iter_mut().peekable();
        loop {
            // Where many successors merge into one, merging now and then saves most of their memory.
            let (written, round) =
                (AtomicUsize::new(0), LEAST_ROUND.max(expected / 2 * 3).max(len(next)));
            let unread = std::iter::from_fn(|| sources.next_if(|_| written.load(Relaxed) < round));
            let scattered = share(unread, workers, threads, monitor, |worker, source| {
                let mut entries = 0;
                while produce(source, worker, pool) {
                    entries += worker.produced.len();
                    worker.scatter(rules, count, pool);
                }
                written.fetch_add(entries, Relaxed);
                pool.charge()
            });
            workers.iter_mut().for_each(|worker| worker.deliver(next));
            // When memory is full, merging early may yet make room.
            let (is_full, unmerged) = (scattered == Err(Stop::Memory), len(next));
            scattered.or_else(|reason| if is_full { Ok(()) } else { Err(reason) })?;

            let is_last = sources.peek().is_none();
            let unfinished =
                next.iter_mut().zip(&mut *finished).filter(|(_, finished)| !**finished);
            share(unfinished, workers, threads, monitor, |worker, (partition, finished)| {
                worker.begin((BLOCK * partition.len()).min(2 * expected / count));
                let mut blocks = std::mem::take(partition).into_iter();
                while let Some(mut block) = blocks.next() {
                    worker.merge(
                        rules,
                        &mut block,
                        blocks.as_slice().first().map_or(&[], Vec::as_slice),
                    );
                    pool.recycle(block, &mut worker.free);
                }
                worker.end(rules, is_last, partition, pool);
                *finished = is_last;
                worker.charge()
            })?;
            if is_last {
                self.finished.clear();
                self.partitions = std::mem::take(&mut self.next);
                return Ok(());
            } else if is_full {
                pool.forget_free();
                pool.charge()?;
                if 16 * len(next) >= 15 * unmerged {
                    return Err(Stop::Memory);
                }
            }
        }
    }

    /// A small layer is merged as it is made, on this thread.
    fn step_in_place<T>(
        &mut self,
        rules: &impl Merge<K, V>,
        sources: &mut [T],
        expected: usize,
        produce: impl Fn(&mut T, &mut Worker<K, V>, &BlockPool<(K, V)>) -> bool,
    ) -> Result<(), Stop> {
        let (worker, pool) = (&mut self.workers[0], &self.pool);
        self.monitor.check().and_then(|()| pool.charge()).and_then(|()| worker.charge())?;
        worker.begin(expected);
        for source in sources {
            while produce(source, worker, pool) {
                worker.merge_produced(rules);
            }
        }
        let mut partition = Vec::new();
        worker.end(rules, true, &mut partition, pool);
        self.partitions.push(partition);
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
    ) {
        self.next.resize_with(count, Vec::new);
        let worker = &mut self.workers[0];
        for entry in successors {
            worker.produced.push(entry);
            worker.scatter(rules, count, &self.pool);
        }
        worker.deliver(&mut self.next);
    }
}

/// Hands out `items` to whichever of `workers` is free, until a limit is met.
fn share<T: Send, K: Send, V: Send>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [Worker<K, V>],
    threads: &impl Threads,
    monitor: &Monitor,
    work: impl Fn(&mut Worker<K, V>, T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let queue = Mutex::new(items);
    threads.for_each(workers, |worker| {
        worker.result = std::iter::from_fn(|| queue.lock().ok()?.next())
            .try_for_each(|item| monitor.check().and_then(|()| work(worker, item)));
    });
    workers.iter().try_for_each(|worker| worker.result)
}
