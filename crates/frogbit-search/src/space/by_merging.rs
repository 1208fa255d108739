//! Exploring by merging each layer's children with the positions that are known (delayed duplicate detection). That reads
//! and writes in long runs, so it can spill to disk.
//!
//! Where each move can be undone, a child lies in its parent's layer, the one before or the one after. Then only the last two
//! layers need to be known (frontier search). Otherwise every step goes through all the earlier positions.

use std::io::{self, ErrorKind, Write};

use super::aged::{Age, Entry, Making};
use super::explorer::{LastLayer, Saved, Unloaded};
use crate::breadth_first::check_forwards;
use crate::layered::{Codec, Entries, Layer, MAX_PARTITIONS, Spares, Threads, Unfinished};
use crate::puzzle::{Packing, Shape, Successor, Successors};
use crate::sieve::places_of;
use crate::{Monitor, Puzzle, Stop};

/// In a checkpoint, it stands in place of an age at the end of a list.
const END: u8 = u8::MAX;

pub(super) struct ByMerging<'a, P: Puzzle> {
    puzzle: &'a P,
    packing: Option<Packing<'a, P>>,
    pub(super) known: Layer<'a, Entry<P::State>>,
    /// The distance of the last layer, and its positions.
    pub(super) distance: usize,
    pub(super) len: u64,
}

impl<'a, P: Puzzle> ByMerging<'a, P> {
    /// No position yet. Without `packing` it can neither spill nor be saved.
    pub(super) fn empty(puzzle: &'a P, packing: Option<Packing<'a, P>>, monitor: &Monitor) -> Self {
        let codec = packing.map(|packing| Box::new(packing) as Box<dyn Codec<_>>);
        let mut known = Layer::new(1, codec, monitor);
        known.set_heap_bytes(puzzle.heap_bytes());
        Self { puzzle, packing, known, distance: 0, len: 0 }
    }

    pub(super) fn can_spill(&self) -> bool {
        self.packing.is_some()
    }

    /// Makes the first layer.
    pub(super) fn begin(&mut self, starts: &[P::State], threads: &dyn Threads) -> Result<(), Stop> {
        self.add(starts, Age::at(0))?;
        // A step that changes nothing merges equal starts.
        let making = Making::new(self.puzzle, 0);
        let copy = |entries: &[_], next: &mut Vec<_>| {
            next.extend_from_slice(entries);
            Ok(())
        };
        self.known.advance(&making, threads, &copy).map_err(Unfinished::into_stop)?;
        self.len = making.len.into_inner();
        Ok(())
    }

    /// Makes some `states` known, with one `age`.
    pub(super) fn add(&mut self, states: &[P::State], age: Age) -> Result<(), Stop> {
        states.chunks(self.known.items_at_once()).try_for_each(|states| {
            self.known.add(
                &mut states
                    .iter()
                    .map(|state| Entry::of(self.puzzle, age, state.clone()))
                    .collect(),
            )
        })
    }

    /// See [`Explorer::advance`](super::Explorer::advance).
    pub(super) fn advance(
        &mut self,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<u64, Stop> {
        let Self { puzzle, distance, .. } = *self;
        let (making, buffers) = (Making::new(puzzle, distance + 1), Spares::default());
        let (last, new) = (Age::at(distance), Age::at(distance + 1));
        self.known
            .advance(&making, threads, &|entries, next| {
                let (mut parents, mut successors) =
                    buffers.take().unwrap_or_else(|| (Vec::new(), puzzle.successors()));
                next.extend_from_slice(entries);
                let places = places_of(entries.iter().map(|entry| entry.age() == last));
                parents.clear();
                parents.extend(places.iter().map(|&place| entries[place as usize].state.clone()));
                if cfg!(debug_assertions) && P::REVERSIBLE {
                    check_forwards(puzzle, &parents[..parents.len().min(1)]);
                }
                for batch in parents.chunks(Shape::of(puzzle).batch_width()) {
                    monitor.add_nodes(successors.make_every(batch));
                    assert!(
                        !P::REVERSIBLE || distance == 0 || parents_among(successors.steps()) == batch.len(),
                        "a move leads to a position with no moves, although `REVERSIBLE` says that it can be undone"
                    );
                    successors.take_all(
                        #[inline(always)]
                        |Successor { hash, state, .. }| next.push(Entry::new(hash, new, state)),
                    );
                }
                buffers.put((parents, successors));
                Ok(())
            })
            .map_err(Unfinished::into_stop)?;
        let len = making.len.into_inner();
        if len > 0 {
            (self.distance, self.len) = (distance + 1, len);
        }
        Ok(len)
    }

    /// Writes what it knows, and the `last` layer if that is kept apart.
    ///
    /// ```text
    /// a list | the binary digits of the number of partitions of a step that was stopped, or 0 | a list of its successors
    /// a list: for each position, its age and its words, little-endian | END
    /// ```
    pub(super) fn save(&self, last: &[P::State], to: &mut dyn Write) -> io::Result<()> {
        let (packing, successors) =
            (self.packing.ok_or(ErrorKind::Unsupported)?, self.known.successors());
        let (mut words, mut bytes) = (Vec::new(), Vec::new());
        let mut write = |age: Age, state: &P::State, to: &mut dyn Write| {
            packing.pack(state, &mut words);
            bytes.clear();
            bytes.push(age.0);
            bytes.extend(words.drain(..).flat_map(u64::to_le_bytes));
            to.write_all(&bytes)
        };
        last.iter().try_for_each(|state| write(Age::at(self.distance), state, to))?;
        let mut write_list = |entries: Entries<Entry<P::State>>, to: &mut dyn Write| {
            for block in entries.blocks() {
                block
                    .map_err(io::Error::other)?
                    .iter()
                    .try_for_each(|entry| write(entry.age(), &entry.state, to))?;
            }
            to.write_all(&[END])
        };
        write_list(self.known.entries(), to)?;
        to.write_all(&[(usize::BITS - successors.partitions().leading_zeros()) as u8])?;
        write_list(successors, to)
    }

    /// Reads the same, while it is still empty.
    pub(super) fn load(&mut self, saved: Saved, monitor: &Monitor) -> Result<(), Unloaded> {
        (self.distance, self.len) = (saved.distance(), saved.last_len());
        let (from, packing) =
            (saved.rest, self.packing.ok_or(io::Error::from(ErrorKind::Unsupported))?);
        let at_once = self.known.items_at_once();
        read_list(from, packing, at_once, monitor, &mut |entries| self.known.add(entries))?;
        let Some(exponent) = read_byte(from)?.checked_sub(1) else { return Ok(()) };
        let partitions = 1 << MAX_PARTITIONS.ilog2().min(exponent.into());
        let making = Making::new(self.puzzle, self.distance + 1);
        read_list(from, packing, at_once, monitor, &mut |entries| {
            self.known.add_successors(&making, partitions, entries)
        })
    }
}

fn read_byte(from: &mut dyn io::Read) -> io::Result<u8> {
    let mut byte = [0];
    from.read_exact(&mut byte).map(|()| byte[0])
}

/// Moves some entries into a layer.
type Add<'a, S> = &'a mut dyn FnMut(&mut Vec<Entry<S>>) -> Result<(), Stop>;

/// Reads a list, and lets `add` take so many entries `at_once`.
fn read_list<P: Puzzle>(
    from: &mut dyn io::Read,
    packing: Packing<P>,
    at_once: usize,
    monitor: &Monitor,
    add: Add<P::State>,
) -> Result<(), Unloaded> {
    let (mut entries, mut bytes, mut words) = (Vec::new(), vec![[0; 8]; packing.width], Vec::new());
    loop {
        let age = match read_byte(from)? {
            END => return Ok(add(&mut entries)?),
            age if age <= Age::OLD.0 => Age(age),
            _ => return Err(io::Error::from(ErrorKind::InvalidData).into()),
        };
        from.read_exact(bytes.as_flattened_mut())?;
        words.clear();
        words.extend(bytes.iter().map(|&word| u64::from_le_bytes(word)));
        entries.push(Entry::of(packing.puzzle, age, packing.unpack(&words)));
        if entries.len() == at_once {
            add(&mut entries)?;
            monitor.check_deadline()?;
        }
    }
}

/// The number of different parents of some `steps`, which come parent by parent.
fn parents_among<M>(steps: impl Iterator<Item = (u32, M)>) -> usize {
    let count = |(parents, last), (parent, _)| (parents + usize::from(parent != last), parent);
    steps.fold((0, u32::MAX), count).0
}

impl<P: Puzzle> LastLayer<P::State> for ByMerging<'_, P> {
    /// After a stop, each of them is either unread or among the successors.
    fn positions(&self) -> Box<dyn Iterator<Item = P::State> + '_> {
        let blocks = self.known.entries().blocks().chain(self.known.successors().blocks());
        let entries =
            blocks.flat_map(|block| block.expect("the scratch file can be read").into_owned());
        Box::new(
            entries.filter(|entry| entry.age() == Age::at(self.distance)).map(|entry| entry.state),
        )
    }
}
