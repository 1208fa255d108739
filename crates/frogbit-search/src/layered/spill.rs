//! Making room in a layer, by moving about half of its blocks to disk.

use super::Threads;
use super::partition::{Partition, coarsen};
use super::store::Store;
use super::worker::{Worker, share};
use crate::Stop;

/// Each partition that is being written gets so many of the blocks that memory holds. That keeps its writes long.
const BLOCKS_FOR_A_PARTITION: usize = 8;

/// The most partitions that a layer in `store` should write at once, if its memory limits that.
pub(super) fn most_partitions<E>(store: &Store<E>) -> Option<usize> {
    store.pool.capacity().map(|blocks| 1 << (blocks / BLOCKS_FOR_A_PARTITION).max(1).ilog2())
}

/// Spills the successors in `next` if they have half of the blocks. Otherwise it spills those `sources` that will be read
/// last.
pub(super) fn spill_half<E: Send + Sync>(
    sources: &mut [Partition<E>],
    next: &mut Vec<Partition<E>>,
    store: &Store<E>,
    workers: &mut [Worker<E>],
    threads: &dyn Threads,
) -> Result<(), Stop> {
    if !store.can_spill() {
        return Err(Stop::Memory);
    }
    let is_first = store.pool.capacity().is_none();
    store.pool.note_full();
    coarsen(next, most_partitions(store).unwrap_or(usize::MAX));
    let blocks = |partitions: &[Partition<E>]| -> usize {
        partitions.iter().map(|partition| partition.blocks.len()).sum()
    };
    let half = (blocks(sources) + blocks(next)).div_ceil(2);
    if blocks(next) >= half {
        spill(next, store, workers, threads)?;
    } else {
        let mut taken = 0;
        let first = sources.iter().rposition(|source| {
            taken += source.blocks.len();
            taken >= half
        });
        spill(&mut sources[first.unwrap_or(0)..], store, workers, threads)?;
    }
    if is_first {
        // The blocks had all of the memory. As they grow again, they leave some.
        store.pool.forget_free();
    }
    store.charge_lists(sources.iter().chain(&*next).map(|partition| partition.spilled.len()).sum())
}

/// Moves all the blocks of `partitions` to disk.
pub(super) fn spill<E: Send + Sync>(
    partitions: &mut [Partition<E>],
    store: &Store<E>,
    workers: &mut [Worker<E>],
    threads: &dyn Threads,
) -> Result<(), Stop> {
    let held = partitions.iter_mut().filter(|partition| !partition.blocks.is_empty());
    let spilled =
        share(held, workers, threads, |worker, partition| store.spill(partition, &mut worker.own));
    workers.iter_mut().for_each(|worker| store.pool.collect(&mut worker.own.free));
    spilled
}
