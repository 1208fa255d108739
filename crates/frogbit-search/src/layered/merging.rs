//! Merging one partition of a layer, however large it is.

use smallvec::SmallVec;

use super::partition::Partition;
use super::store::Store;
use super::worker::Worker;
use super::{Format, Scatter};
use crate::Stop;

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

impl<E> Worker<E> {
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
}
