//! One step of a layer: scattering successors into partitions and merging each, within the limits.
//!
//! The limits are checked after every batch. A step that meets one leaves each entry either unread,
//! or among the successors so far, so it can go on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::blocks::{Block, BlockPool};
use super::merging::Merging;
use super::partition::{Partition, any_spilled, items_of};
use super::spill::spill_half;
use super::store::Store;
use super::worker::{Worker, share};
use super::{Declined, Format, OneThread, Threads, Unfinished};
use crate::Stop;

/// Fewer successors than this are never merged before the end of their step.
const LEAST_ROUND: usize = 1 << 20;
/// On disk, room is cheap and merging is dear, so a round is so many times as long.
const ROUNDS_ON_DISK: usize = 4;
/// The clock is read once for about this many entries. A batch counts as some even if it makes none.
const WORK_FOR_A_CHECK: usize = 1 << 13;
const WORK_OF_A_BATCH: usize = 1 << 8;
/// The first worker's buffers may take this much beyond the limit, so that it can merge, and so make
/// room, when memory is full.
const GRANTED: usize = 4 << 20;
/// A worker must be able to merge so many entries at once, or splitting a partition would hardly shrink it.
const LEAST_ROOM: usize = 4;

/// Lets a worker produce the successors of one batch, which it takes from the end of some blocks.
pub(super) type Produce<'a, E> =
    &'a (dyn Fn(&mut Vec<Block<E>>, &mut Worker<E>, &BlockPool<E>) -> Result<(), Declined> + Sync);

/// The parts of a layer that a step works on. It leaves its result in `next`.
pub(super) struct Step<'a, E> {
    pub(super) format: &'a dyn Format<E>,
    pub(super) next: &'a mut Vec<Partition<E>>,
    pub(super) store: &'a Store<'a, E>,
    pub(super) workers: &'a mut Vec<Worker<E>>,
    /// About how many distinct successors there will be.
    pub(super) expected: usize,
}

impl<E: Send + Sync> Step<'_, E> {
    /// Merges the successors of a small layer as they are made, on this thread. The `sources` must be in memory.
    pub(super) fn in_place(
        &mut self,
        sources: &mut [Partition<E>],
        produce: Produce<E>,
    ) -> Result<(), Unfinished> {
        let Self { format, store: Store { pool, monitor, .. }, expected, .. } = *self;
        let worker = &mut self.workers[0];
        monitor.check().and_then(|()| pool.check())?;
        worker.merged.reindex(format, pool.width, expected);
        let mut work = 0;
        let result = sources.iter_mut().try_for_each(|source| {
            while !source.blocks.is_empty() {
                if work >= WORK_FOR_A_CHECK {
                    work = 0;
                    // At the end the merged entries are copied to blocks, first to those that were read.
                    let merged = worker.merged.entries.len() / pool.width;
                    let granted = GRANTED.saturating_sub(merged * pool.heap_bytes);
                    worker.make_room(merged + merged.saturating_sub(expected), granted, pool)?;
                    monitor.check()?;
                }
                produce(&mut source.blocks, worker, pool)?;
                work += worker.produced.len() / pool.width + WORK_OF_A_BATCH;
                worker.merge_produced(format, pool.width);
            }
            Ok(())
        });
        if result.is_ok() {
            format.finish_partition(&mut worker.merged.entries);
        }
        self.next.push(Partition::default());
        worker.keep_merged(&mut self.next[0], pool);
        result
    }

    /// Scatters the successors into `count` partitions, unless a step that was stopped has chosen
    /// their number, and merges each.
    pub(super) fn in_partitions(
        &mut self,
        count: usize,
        threads: &dyn Threads,
        sources: &mut [Partition<E>],
        produce: Produce<E>,
    ) -> Result<(), Unfinished> {
        if self.next.is_empty() {
            self.store.monitor.check()?;
            self.next.resize_with(count, Partition::default);
        }
        let mut is_on_disk = any_spilled(sources) || any_spilled(self.next);
        let mut merged = self.len();
        loop {
            let round = LEAST_ROUND.max(self.expected / 2 * 3).max(merged);
            let round = if is_on_disk { ROUNDS_ON_DISK * round } else { round };
            let wanted = self.scatterers(threads.threads());
            let team = self.enlist(wanted, 0).or_else(|_| {
                spill_half(sources, self.next, self.store, self.workers, &OneThread)?;
                self.enlist(wanted.min(self.next.len()), 0)
            })?;
            let left = (merged + round).saturating_sub(self.len());
            let is_full = match self.scatter((team, left), threads, sources, produce) {
                Err(Unfinished::Stopped(Stop::Memory)) => true,
                scattered => scattered.map(|()| false)?,
            };
            let is_last = sources.iter().all(Partition::is_empty);
            let mut must_spill = is_full && is_on_disk;
            // When memory is full for the first time, merging early may yet make room.
            if is_last || !must_spill {
                let unmerged = self.len();
                self.merge(threads, is_last)?;
                if is_last {
                    return Ok(());
                }
                merged = self.len();
                // Several workers may have filled the memory with blocks that were nearly empty. Fewer then try again, unless
                // the layer has had to spill before.
                let is_final = team == 1 || self.store.pool.capacity().is_some();
                must_spill = self.store.pool.check().is_err()
                    || is_full && is_final && 16 * merged >= 15 * unmerged;
            }
            if must_spill {
                spill_half(sources, self.next, self.store, &mut self.workers[..team], threads)?;
                is_on_disk = true;
            }
        }
    }

    /// The successors so far.
    fn len(&self) -> usize {
        items_of(self.next) / self.store.pool.width
    }

    /// How many of `threads` may scatter. Each begins a block for every partition, and those may take
    /// half of the memory that is left, or that spilling can free.
    fn scatterers(&self, threads: usize) -> usize {
        let pool = &self.store.pool;
        let fit =
            |blocks| pool.capacity().is_some_and(|all| blocks <= all) || pool.has_room_for(blocks);
        let mut team = threads.min(self.next.len());
        while team > 1 && !fit(2 * team * self.next.len()) {
            team /= 2;
        }
        team
    }

    /// Gives up to `wanted` workers the memory to merge so many `entries`, and says how many have it.
    fn enlist(&mut self, wanted: usize, entries: usize) -> Result<usize, Stop> {
        let Self { workers, store: Store { pool, monitor, .. }, .. } = self;
        let fan_out = workers.iter().map(|worker| worker.fan_out).max().unwrap_or(0);
        workers.resize_with(wanted.max(workers.len()), || Worker::new(monitor.reserve()));
        for worker in workers.iter_mut() {
            worker.fan_out = fan_out;
            pool.collect(&mut worker.own.free);
        }
        if workers[0].make_room(entries, GRANTED, pool).is_err() {
            workers.iter_mut().for_each(|worker| worker.release(pool));
            pool.forget_free();
            workers[0].make_room(entries, GRANTED, pool)?;
        }
        let helpers = workers[1..].iter_mut().take(wanted - 1);
        Ok(1 + helpers.map_while(|worker| worker.make_room(entries, 0, pool).ok()).count())
    }

    /// Lets a `team` of workers read sources until they are spent, a limit is met, or a `round` of so many successors is
    /// over. Where many successors merge into one, merging now and then saves most of their memory.
    fn scatter(
        &mut self,
        (team, round): (usize, usize),
        threads: &dyn Threads,
        sources: &mut [Partition<E>],
        produce: Produce<E>,
    ) -> Result<(), Unfinished> {
        let Self { format, store: store @ Store { pool, monitor, .. }, .. } = *self;
        let (count, workers) = (self.next.len(), &mut self.workers[..team]);
        let written = AtomicUsize::new(0);
        let goes_on = || written.load(Relaxed) < round;
        let unread =
            sources.iter_mut().filter(|source| !source.is_empty()).take_while(|_| goes_on());
        let scattered = share(unread, workers, threads, |worker, source| {
            let (mut entries, mut work) = (0, 0);
            monitor.check()?;
            while !source.is_empty() {
                worker.fetch(source, store)?;
                produce(&mut source.blocks, worker, pool)?;
                entries += worker.produced.len() / pool.width;
                work += worker.produced.len() / pool.width + WORK_OF_A_BATCH;
                worker.scatter(format, count, pool);
                pool.check()?;
                if work >= WORK_FOR_A_CHECK {
                    written.fetch_add(std::mem::take(&mut entries), Relaxed);
                    work = 0;
                    monitor.check()?;
                    if !goes_on() {
                        break;
                    }
                }
            }
            written.fetch_add(entries, Relaxed);
            Ok(())
        });
        workers.iter_mut().for_each(|worker| worker.deliver(self.next));
        scattered
    }

    /// Merges the equal entries of each partition. `is_last` if no more will come.
    fn merge(&mut self, threads: &dyn Threads, is_last: bool) -> Result<(), Stop> {
        let Self { format, store, .. } = *self;
        let count = self.next.len();
        let mut room = self.next.iter().map(Partition::items).max().unwrap_or(0) / store.pool.width;
        let team = loop {
            match self.enlist(threads.threads().min(count), room) {
                Err(_) if store.can_spill() && room >= 2 * LEAST_ROOM => room /= 2,
                team => break team?,
            }
        };
        let how = Merging { format, store, expected: 2 * self.expected / count, room, is_last };
        let merged =
            share(self.next.iter_mut(), &mut self.workers[..team], threads, |worker, partition| {
                store.monitor.check()?;
                worker.merge_partition(partition, count.ilog2(), &how)
            });
        self.workers.iter_mut().for_each(|worker| store.pool.collect(&mut worker.own.free));
        merged
    }
}
