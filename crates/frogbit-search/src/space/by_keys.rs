//! Exploring a puzzle that has no ranks.
//!
//! A reversible one is explored [by merging](super::by_merging). Any other is quicker with a table of every key. But a table
//! cannot spill, so when memory ends, merging takes over.

use std::io::{self, ErrorKind, Write};

use super::aged::Age;
use super::by_merging::ByMerging;
use super::explorer::{Explorer, LastLayer, Saved, Unloaded};
use crate::breadth_first::EveryKey;
use crate::layered::Threads;
use crate::puzzle::{Packing, Successors};
use crate::{Monitor, Puzzle, Reservation, Stop};

pub(super) struct ByKeys<'a, 'r, P: Puzzle, S> {
    puzzle: &'a P,
    starts: Vec<P::State>,
    table: Option<EveryKey<'r, P, S>>,
    /// A table holds no positions. So beside one, if the search `is_saved`, this lists those before the last layer.
    merging: ByMerging<'a, P>,
    is_saved: bool,
    /// The last layer of a table that was given up, until merging has come as far.
    held: Option<Held<P::State>>,
    threads: &'r dyn Threads,
    monitor: &'r Monitor,
}

/// A layer in memory.
struct Held<S> {
    states: Vec<S>,
    _memory: Reservation,
}

impl<S: Clone + Send + Sync> LastLayer<S> for Held<S> {
    fn positions(&self) -> Box<dyn Iterator<Item = S> + '_> {
        Box::new(self.states.iter().cloned())
    }
}

impl<'a: 'r, 'r, P: Puzzle, S: Successors<P>> ByKeys<'a, 'r, P, S> {
    /// No layer yet.
    pub(super) fn new(
        puzzle: &'a P,
        starts: Vec<P::State>,
        is_saved: bool,
        threads: &'r dyn Threads,
        monitor: &'r Monitor,
    ) -> Self {
        let merging = ByMerging::empty(puzzle, Packing::of(puzzle, &starts[0]), monitor);
        Self { puzzle, starts, table: None, merging, is_saved, held: None, threads, monitor }
    }

    /// Makes the first layer.
    pub(super) fn begin(&mut self, successors: fn(&'r P) -> S) -> Result<(), Stop> {
        if !P::REVERSIBLE {
            let mut table = EveryKey::new(self.puzzle, successors, self.threads, self.monitor);
            match table.add_layer(self.starts.iter().cloned()) {
                Err(Stop::Memory) if self.merging.can_spill() => {}
                added => return added.map(|()| self.table = Some(table)),
            }
        }
        self.merging.begin(&std::mem::take(&mut self.starts), self.threads)
    }

    /// Goes on from what was `saved`, with a table again if one fits.
    pub(super) fn load(
        &mut self,
        saved: Saved,
        successors: fn(&'r P) -> S,
    ) -> Result<(), Unloaded> {
        self.merging.load(saved, self.monitor)?;
        let (known, last) = (&self.merging.known, Age::at(self.merging.distance));
        if P::REVERSIBLE || known.is_spilled() || known.successors().partitions() > 0 {
            return Ok(());
        }
        let mut table = EveryKey::new(self.puzzle, successors, self.threads, self.monitor);
        let earlier = known.entries().blocks().try_for_each(|block| {
            self.monitor.check_deadline()?;
            table.add_layer(
                block?.iter().filter(|entry| entry.age() != last).map(|entry| entry.state.clone()),
            )
        });
        match earlier.and_then(|()| table.add_layer(self.merging.positions())) {
            Err(Stop::Memory) => return Ok(()),
            filled => filled?,
        }
        if table.layer().len() as u64 != self.merging.len {
            return Err(io::Error::from(ErrorKind::InvalidData).into());
        }
        self.table = Some(table);
        Ok(self.merging.known.update(&mut |block| {
            block.retain(|entry| entry.age() != last);
            block.iter_mut().for_each(|entry| entry.set_age(Age::OLD));
            Ok(())
        })?)
    }

    /// Drops the table, and brings merging to the same layer.
    fn give_up_table(&mut self) -> Result<(), Stop> {
        let (Some(table), distance) = (self.table.take(), self.merging.distance) else {
            return Ok(());
        };
        let (states, memory) = table.into_layer();
        let Held { states, .. } = self.held.insert(Held { states, _memory: memory });
        if self.is_saved {
            self.merging.len = states.len() as u64;
            self.merging.add(states, Age::at(distance))?;
        } else {
            self.merging.distance = 0;
            self.merging.begin(&self.starts, self.threads)?;
            (0..distance)
                .try_for_each(|_| self.merging.advance(self.threads, self.monitor).map(drop))?;
        }
        self.held = None;
        Ok(())
    }

    pub(super) fn into_last_layer(self) -> Box<dyn LastLayer<P::State> + 'a> {
        let of_table = self
            .table
            .map(EveryKey::into_layer)
            .map(|(states, memory)| Held { states, _memory: memory });
        match of_table.or(self.held) {
            Some(held) => Box::new(held),
            None => Box::new(self.merging),
        }
    }
}

impl<'a: 'r, 'r, P: Puzzle, S: Successors<P>> Explorer for ByKeys<'a, 'r, P, S> {
    fn len(&self) -> u64 {
        self.table.as_ref().map_or(self.merging.len, |table| table.layer().len() as u64)
    }

    fn advance(&mut self) -> Result<u64, Stop> {
        if !P::REVERSIBLE
            && let Some(table) = &mut self.table
        {
            match table.make_next() {
                Ok(0) => return Ok(0),
                Ok(len) => {
                    if self.is_saved {
                        self.merging.add(table.layer(), Age::OLD)?;
                    }
                    self.merging.distance += 1;
                    return table.end_layer().map(|()| len);
                }
                Err(Stop::Memory) if self.merging.can_spill() => self.give_up_table()?,
                Err(stop) => return Err(stop),
            }
        }
        self.merging.advance(self.threads, self.monitor)
    }

    fn save(&self, to: &mut dyn Write) -> io::Result<()> {
        self.merging.save(self.table.as_ref().map_or(&[], EveryKey::layer), to)
    }
}
