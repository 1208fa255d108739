//! Entries in blocks that are used again as soon as they have been read, so that a step needs
//! little more memory than the larger of its two layers.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Reservation, Stop};

/// The entries of a block.
pub(super) const BLOCK: usize = 256;
/// Blocks move between the pool and a thread this many at a time.
const HANDFUL: usize = 32;

pub(super) type Block<E> = Vec<E>;
pub(super) type Partition<E> = Vec<Block<E>>;

/// The blocks that all threads share, and the memory of every block that was made.
pub(super) struct BlockPool<E>(Mutex<Stock<E>>);

struct Stock<E> {
    free: Vec<Block<E>>,
    made: usize,
    /// The heap memory that one entry owns.
    heap_bytes: usize,
    memory: Reservation,
}

impl<E> Stock<E> {
    fn charge(&mut self) -> Result<(), Stop> {
        self.memory.resize(self.made * (BLOCK * (size_of::<E>() + self.heap_bytes) + 64))
    }
}

impl<E> BlockPool<E> {
    pub(super) fn new(memory: Reservation) -> Self {
        Self(Mutex::new(Stock { free: Vec::new(), made: 0, heap_bytes: 0, memory }))
    }

    fn stock(&self) -> MutexGuard<'_, Stock<E>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set_heap_bytes(&self, bytes: usize) {
        self.stock().heap_bytes = bytes;
    }

    /// Charges the blocks to the memory limit. Taking a block never fails, so no entry is ever lost.
    pub(super) fn charge(&self) -> Result<(), Stop> {
        self.stock().charge()
    }

    /// Frees the blocks that are not in use.
    pub(super) fn forget_free(&self) {
        let stock = &mut *self.stock();
        stock.made -= std::mem::take(&mut stock.free).len();
        let _ = stock.charge();
    }

    /// An empty block, from a thread's `own` if it has one.
    pub(super) fn take(&self, own: &mut Vec<Block<E>>) -> Block<E> {
        if own.is_empty() {
            let mut stock = self.stock();
            let kept = stock.free.len().saturating_sub(HANDFUL);
            own.extend(stock.free.drain(kept..));
            stock.made += usize::from(own.is_empty());
        }
        own.pop().unwrap_or_else(|| Vec::with_capacity(BLOCK))
    }

    pub(super) fn recycle(&self, mut block: Block<E>, own: &mut Vec<Block<E>>) {
        block.clear();
        own.push(block);
        if own.len() > 2 * HANDFUL {
            self.stock().free.extend(own.drain(HANDFUL..));
        }
    }

    /// Moves `entries` to the end of `partition`.
    pub(super) fn append(
        &self,
        partition: &mut Partition<E>,
        entries: &mut Vec<E>,
        own: &mut Vec<Block<E>>,
    ) {
        let mut entries = entries.drain(..);
        while entries.len() > 0 {
            let mut block = self.take(own);
            block.extend(entries.by_ref().take(BLOCK));
            partition.push(block);
        }
    }
}

pub(super) fn len<E>(partitions: &[Partition<E>]) -> usize {
    partitions.iter().flatten().map(Vec::len).sum()
}
