//! Reading a layer, wherever its entries lie.

use std::borrow::Cow;

use super::partition::{Partition, any_spilled, items_of};
use super::store::{Buffers, Store};
use crate::Stop;

/// The entries of a [`Layer`](super::Layer), or the successors of a step that was stopped. Their order depends on
/// threads, unless the format sorts them.
pub struct Entries<'a, E> {
    pub(super) partitions: &'a [Partition<E>],
    pub(super) store: &'a Store<'a, E>,
}

impl<'a, E> Entries<'a, E> {
    /// Their number.
    pub fn len(&self) -> usize {
        items_of(self.partitions) / self.store.pool.width
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.partitions.iter().all(Partition::is_empty)
    }

    /// The number of their partitions. Among successors, it is 0 unless a step was stopped.
    pub fn partitions(&self) -> usize {
        self.partitions.len()
    }

    /// Some whole entries at a time. Only reading from the disk can fail.
    pub fn blocks(self) -> impl Iterator<Item = Result<Cow<'a, [E]>, Stop>>
    where
        E: Clone,
    {
        self.partitions.iter().flat_map(move |Partition { spilled, blocks }| {
            let mut buffers = Buffers::default();
            let read = spilled.iter().map(move |extent| {
                let mut entries = Vec::new();
                self.store.read(extent, &mut entries, &mut buffers).map(|()| entries.into())
            });
            read.chain(blocks.iter().map(|block| Ok(block.into())))
        })
    }

    /// Every item, if none is on disk.
    pub fn in_memory(self) -> Option<impl Iterator<Item = &'a E>> {
        let items = self.partitions.iter().flat_map(|partition| &partition.blocks).flatten();
        (!any_spilled(self.partitions)).then_some(items)
    }
}
