//! Entries in blocks that are used again as soon as they have been read, so that a step needs
//! little more memory than the larger of its two layers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Reservation, Stop};

/// The most entries of a block, and its most bytes unless it has only one.
const BLOCK: usize = 256;
const BLOCK_BYTES: usize = 1 << 15;
/// Blocks move between the pool and a thread this many at a time.
const HANDFUL: usize = 32;
/// Once a layer has spilled, it leaves one byte free for so many that it holds, for the rest of the search to use.
const HELD_FOR_A_FREE_BYTE: usize = 4;

pub(super) type Block<E> = Vec<E>;

/// The blocks that all threads share, and the memory of every block that was made.
pub(super) struct BlockPool<E> {
    stock: Mutex<Stock<E>>,
    /// Whether the blocks have passed the memory limit. Taking one never fails, so no entry is lost.
    is_over: AtomicBool,
    /// The items of an entry.
    pub(super) width: usize,
    /// The entries of a block.
    pub(super) block_len: usize,
    /// The heap memory that an entry owns.
    pub(super) heap_bytes: usize,
}

struct Stock<E> {
    free: Vec<Block<E>>,
    made: usize,
    memory: Reservation,
    /// How many blocks there were when the layer last had to spill.
    capacity: Option<usize>,
}

impl<E> Stock<E> {
    /// The bytes that it must leave free while it holds so many.
    fn spare(&self, bytes: usize) -> usize {
        self.capacity.map_or(0, |_| bytes / HELD_FOR_A_FREE_BYTE)
    }
}

impl<E> BlockPool<E> {
    pub(super) fn new(width: usize, memory: Reservation) -> Self {
        let stock = Mutex::new(Stock { free: Vec::new(), made: 0, memory, capacity: None });
        let block_len = (BLOCK_BYTES / (width * size_of::<E>())).clamp(1, BLOCK);
        Self { stock, is_over: false.into(), width, block_len, heap_bytes: 0 }
    }

    fn stock(&self) -> MutexGuard<'_, Stock<E>> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The size of an entry, with the heap memory that it owns.
    pub(super) fn entry_bytes(&self) -> usize {
        self.width * size_of::<E>() + self.heap_bytes
    }

    fn bytes_of(&self, blocks: usize) -> usize {
        blocks.saturating_mul(self.block_len * self.entry_bytes() + 64)
    }

    pub(super) fn set_heap_bytes(&mut self, bytes: usize) {
        self.heap_bytes = bytes;
        self.charge(&mut self.stock());
    }

    fn charge(&self, stock: &mut Stock<E>) {
        let bytes = self.bytes_of(stock.made);
        self.is_over
            .store(stock.memory.resize_leaving(bytes, stock.spare(bytes)).is_err(), Relaxed);
    }

    /// Fails if the blocks have passed the memory limit, and still do without the unused ones.
    #[inline]
    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.is_over.load(Relaxed) {
            let stock = &mut *self.stock();
            let unpaid = stock.made.saturating_sub(stock.memory.bytes() / self.bytes_of(1));
            stock.made -= stock.free.drain(stock.free.len().saturating_sub(unpaid)..).count();
            self.charge(stock);
        }
        if self.is_over.load(Relaxed) { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Whether so many more blocks could be taken within the memory limit.
    pub(super) fn has_room_for(&self, blocks: usize) -> bool {
        if self.check().is_err() {
            return false;
        }
        let stock = self.stock();
        let more = self.bytes_of(blocks.saturating_sub(stock.free.len()));
        let spare = stock.spare(stock.memory.bytes().saturating_add(more));
        more == 0 || stock.memory.has_room_for(more.saturating_add(spare))
    }

    /// How many blocks memory held when the layer last had to spill, if it ever had to.
    pub(super) fn capacity(&self) -> Option<usize> {
        self.stock().capacity
    }

    /// Notes that memory is full, and that the layer is about to spill.
    pub(super) fn note_full(&self) {
        let stock = &mut *self.stock();
        stock.capacity = Some(stock.made);
    }

    /// Frees the blocks that are not in use.
    pub(super) fn forget_free(&self) {
        let stock = &mut *self.stock();
        let freed = std::mem::take(&mut stock.free).len();
        stock.made -= freed;
        // The account must hear of all that was freed, even if the other blocks now count for more.
        stock.memory.shrink_by(freed * self.block_len * self.width * size_of::<E>());
        self.charge(stock);
    }

    /// An empty block, from a thread's `own` if it has one.
    pub(super) fn take(&self, own: &mut Vec<Block<E>>) -> Block<E> {
        if own.is_empty() {
            let stock = &mut *self.stock();
            let kept = stock.free.len().saturating_sub(HANDFUL);
            own.extend(stock.free.drain(kept..));
            if own.is_empty() {
                stock.made += 1;
                self.charge(stock);
            }
        }
        own.pop().unwrap_or_else(|| Vec::with_capacity(self.block_len * self.width))
    }

    /// Takes back all of a thread's `own` blocks.
    pub(super) fn collect(&self, own: &mut Vec<Block<E>>) {
        self.stock().free.append(own);
    }

    pub(super) fn recycle(&self, mut block: Block<E>, own: &mut Vec<Block<E>>) {
        block.clear();
        own.push(block);
        if own.len() > 2 * HANDFUL {
            self.stock().free.extend(own.drain(HANDFUL..));
        }
    }

    /// Moves `entries` to the end of `blocks`.
    pub(super) fn append(
        &self,
        blocks: &mut Vec<Block<E>>,
        entries: &mut Vec<E>,
        own: &mut Vec<Block<E>>,
    ) {
        let (items, first) = (self.block_len * self.width, blocks.len());
        // Taken from the end, each block is one copy.
        while let Some(last) = entries.len().checked_sub(1) {
            let mut block = self.take(own);
            block.extend(entries.drain(last / items * items..));
            blocks.push(block);
        }
        blocks[first..].reverse();
    }
}
