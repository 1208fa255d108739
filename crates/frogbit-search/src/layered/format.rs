//! The inner loops that hash and merge a layer's entries. Only they know what an entry holds.

use super::blocks::{Block, BlockPool};
use crate::prefetch::prefetch;

/// How many bytes ahead of the end of a block its memory is fetched.
const AHEAD: usize = 96;

/// How the entries of a [`Layer`](super::Layer) are dealt and merged, where each is some items `E`. A layer
/// calls it once for a block, so that the rest is compiled once for each `E`.
pub trait Format<E>: Sync {
    /// The hash of the key of one `entry`.
    fn hash_of(&self, entry: &[E]) -> u64;

    /// Moves each of `entries` to the block for its hash.
    fn scatter(&self, entries: &mut Vec<E>, to: &mut Scatter<E>);

    /// Moves `entries` into a partition, whose index has room for them, and meanwhile fetches those that come
    /// `next`. The result must not depend on their order.
    fn merge_all(&self, entries: &mut Vec<E>, next: &[E], into: &mut Merged<E>);

    /// Has the last word on the entries in a range of hashes: to sort them, say, or to drop some. A step that goes on
    /// after a stop shows it all its entries again.
    fn finish_partition(&self, entries: &mut Vec<E>);
}

/// The partition, of `count`, that `hash` belongs to, in the order of hashes. The low bits pick a slot
/// within it.
#[inline(always)]
pub(super) fn partition_of(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

/// The blocks that one thread is filling, one for each partition.
pub struct Scatter<'a, E> {
    pub(super) open: &'a mut [Block<E>],
    pub(super) full: &'a mut Vec<(usize, Block<E>)>,
    pub(super) free: &'a mut Vec<Block<E>>,
    pub(super) pool: &'a BlockPool<E>,
    /// The highest bits, which all these hashes share.
    pub(super) spent_bits: u32,
}

impl<E> Scatter<'_, E> {
    /// The block for `hash`, which has room for an entry of so many `items`.
    #[inline(always)]
    pub fn block(&mut self, hash: u64, items: usize) -> &mut Vec<E> {
        let partition = partition_of(hash << self.spent_bits, self.open.len());
        if self.open[partition].capacity() - self.open[partition].len() < items {
            self.replace(partition);
        }
        let block = &mut self.open[partition];
        // The processor follows only a few streams by itself.
        prefetch(block.as_ptr_range().end.wrapping_byte_add(AHEAD));
        block
    }

    #[cold]
    fn replace(&mut self, partition: usize) {
        let full = std::mem::replace(&mut self.open[partition], self.pool.take(self.free));
        self.full.extend((!full.is_empty()).then_some((partition, full)));
    }
}

/// The distinct entries of a partition so far.
pub struct Merged<E> {
    /// The entries, end to end.
    pub entries: Vec<E>,
    /// An index of them by linear probing from the low bits of a hash. Its length is a power of two, and each
    /// slot has the number of an entry, or is [`Merged::EMPTY`].
    pub slots: Vec<u32>,
}

impl<E> Merged<E> {
    /// It is the number of no entry.
    pub const EMPTY: u32 = u32::MAX;

    pub(super) const fn new() -> Self {
        Self { entries: Vec::new(), slots: Vec::new() }
    }

    /// Indexes the entries, of `width` items each, afresh with room for about so many.
    pub(super) fn reindex(&mut self, format: &dyn Format<E>, width: usize, expected: usize) {
        self.slots.clear();
        self.slots.resize((4 * expected).next_power_of_two().max(16), Self::EMPTY);
        let mask = self.slots.len() - 1;
        for (entry, number) in self.entries.chunks_exact(width).zip(0..) {
            let mut slot = format.hash_of(entry) as usize & mask;
            while self.slots[slot] != Self::EMPTY {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = number;
        }
    }
}
