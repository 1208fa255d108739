//! Where a layer keeps its entries: in blocks, and on disk when memory is full.

use std::sync::{Mutex, PoisonError};

use super::blocks::{Block, BlockPool};
use super::partition::{Extent, Partition};
use crate::{Monitor, Reservation, Scratch, Stop};

/// An extent has as many whole blocks as fit so many bytes.
pub(super) const EXTENT_BYTES: usize = 1 << 17;
/// The lists of extents may take this much beyond the memory limit, so that a small limit allows a large layer.
const GRANTED_FOR_LISTS: usize = 4 << 20;

/// How the entries of a [`Layer`](super::Layer) are written to disk.
pub trait Codec<E>: Send + Sync {
    /// Appends the words of some whole `entries`.
    fn encode(&self, entries: &[E], words: &mut Vec<u64>);

    /// Appends the entries of `words`, which come from any number of calls of [`Codec::encode`].
    fn decode(&self, words: &[u64], entries: &mut Vec<E>);
}

/// The [`Codec`] of entries that are words already.
pub struct Verbatim;

impl Codec<u64> for Verbatim {
    fn encode(&self, entries: &[u64], words: &mut Vec<u64>) {
        words.extend_from_slice(entries);
    }

    fn decode(&self, words: &[u64], entries: &mut Vec<u64>) {
        entries.extend_from_slice(words);
    }
}

struct Disk<'a, E> {
    codec: Box<dyn Codec<E> + 'a>,
    scratch: Scratch,
    lists: Mutex<Reservation>,
}

/// One thread's unused blocks, and its buffers for the words of an extent.
pub(super) struct Buffers<E> {
    pub(super) free: Vec<Block<E>>,
    encoded: Vec<u64>,
    read: Vec<u64>,
}

impl<E> Default for Buffers<E> {
    fn default() -> Self {
        Self { free: Vec::new(), encoded: Vec::new(), read: Vec::new() }
    }
}

pub(super) struct Store<'a, E> {
    pub(super) pool: BlockPool<E>,
    pub(super) monitor: Monitor,
    disk: Option<Disk<'a, E>>,
}

impl<'a, E> Store<'a, E> {
    /// Without a `codec` it cannot spill.
    pub(super) fn new(
        width: usize,
        codec: Option<Box<dyn Codec<E> + 'a>>,
        monitor: &Monitor,
    ) -> Self {
        let disk =
            |codec| Disk { codec, scratch: monitor.scratch(), lists: monitor.reserve().into() };
        Self {
            pool: BlockPool::new(width, monitor.reserve()),
            monitor: monitor.clone(),
            disk: codec.map(disk),
        }
    }

    pub(super) fn can_spill(&self) -> bool {
        self.disk.is_some()
    }

    fn disk(&self) -> Result<&Disk<'a, E>, Stop> {
        self.disk.as_ref().ok_or(Stop::Memory)
    }

    fn blocks_of_an_extent(&self) -> usize {
        (EXTENT_BYTES / (self.pool.block_len * self.pool.entry_bytes())).max(1)
    }

    /// Takes the memory that lists so many `extents`.
    pub(super) fn charge_lists(&self, extents: usize) -> Result<(), Stop> {
        let bytes = (2 * extents * size_of::<Extent>()).saturating_sub(GRANTED_FOR_LISTS);
        self.disk()?.lists.lock().unwrap_or_else(PoisonError::into_inner).resize(bytes)
    }

    /// Appends the entries of `extent`.
    pub(super) fn read(
        &self,
        extent: &Extent,
        entries: &mut Vec<E>,
        own: &mut Buffers<E>,
    ) -> Result<(), Stop> {
        self.disk()?.codec.decode(extent.words.read(&mut own.read)?, entries);
        Ok(())
    }

    /// Copies some `pieces` to disk as one extent.
    pub(super) fn write(
        &self,
        pieces: &[impl AsRef<[E]>],
        own: &mut Buffers<E>,
    ) -> Result<Extent, Stop> {
        let Disk { codec, scratch, .. } = self.disk()?;
        own.encoded.clear();
        pieces.iter().for_each(|piece| codec.encode(piece.as_ref(), &mut own.encoded));
        let items = pieces.iter().map(|piece| piece.as_ref().len()).sum();
        Ok(Extent { words: scratch.write(&own.encoded)?, items })
    }

    /// Moves the blocks of `partition` to disk. At a stop, the rest of them stay.
    pub(super) fn spill(
        &self,
        partition: &mut Partition<E>,
        own: &mut Buffers<E>,
    ) -> Result<(), Stop> {
        let (Partition { spilled, blocks }, mut written) = (partition, 0);
        let result = blocks.chunks(self.blocks_of_an_extent()).try_for_each(|some| {
            self.monitor.check_unless_saved()?;
            spilled.push(self.write(some, own)?);
            written += some.len();
            Ok(())
        });
        blocks.drain(..written).for_each(|block| self.pool.recycle(block, &mut own.free));
        blocks.shrink_to_fit();
        result
    }

    /// Moves `entries` to the end of `partition`, on disk. At a stop, the rest of them go to its blocks.
    pub(super) fn append_spilled(
        &self,
        partition: &mut Partition<E>,
        entries: &mut Vec<E>,
        own: &mut Buffers<E>,
    ) -> Result<(), Stop> {
        let (items, mut written) =
            (self.blocks_of_an_extent() * self.pool.block_len * self.pool.width, 0);
        let result = self.spill(partition, own).and_then(|()| {
            entries.chunks(items).try_for_each(|some| {
                self.monitor.check_unless_saved()?;
                partition.spilled.push(self.write(&[some], own)?);
                written += some.len();
                Ok(())
            })
        });
        entries.drain(..written);
        self.pool.append(&mut partition.blocks, entries, &mut own.free);
        result
    }
}
