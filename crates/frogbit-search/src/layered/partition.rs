//! Some entries of a layer, in memory or on disk.

use super::blocks::Block;
use crate::Spilled;

/// Entries that were written to disk together.
pub(super) struct Extent {
    pub(super) words: Spilled<u64>,
    pub(super) items: usize,
}

/// In order, the entries on disk come before those in memory.
pub(super) struct Partition<E> {
    pub(super) spilled: Vec<Extent>,
    pub(super) blocks: Vec<Block<E>>,
}

impl<E> Default for Partition<E> {
    fn default() -> Self {
        Self { spilled: Vec::new(), blocks: Vec::new() }
    }
}

impl<E> Partition<E> {
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.spilled.is_empty()
    }

    pub(super) fn items(&self) -> usize {
        let spilled = self.spilled.iter().map(|extent| extent.items);
        self.blocks.iter().map(Vec::len).chain(spilled).sum()
    }

    /// Takes the entries of `other`, in no particular order.
    pub(super) fn absorb(&mut self, mut other: Self) {
        self.spilled.append(&mut other.spilled);
        self.blocks.append(&mut other.blocks);
    }
}

pub(super) fn items_of<E>(partitions: &[Partition<E>]) -> usize {
    partitions.iter().map(Partition::items).sum()
}

/// Whether any of their entries are on disk.
pub(super) fn any_spilled<E>(partitions: &[Partition<E>]) -> bool {
    partitions.iter().any(|partition| !partition.spilled.is_empty())
}

/// Joins neighbours until there are at most so many. Their number must be a power of two, and stays one.
pub(super) fn coarsen<E>(partitions: &mut Vec<Partition<E>>, most: usize) {
    while partitions.len() > most.max(1) {
        let mut pairs = std::mem::take(partitions).into_iter();
        while let (Some(mut first), Some(second)) = (pairs.next(), pairs.next()) {
            first.absorb(second);
            partitions.push(first);
        }
    }
}
