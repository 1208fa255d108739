//! The choices that a sweep made, kept so that its best game can be read back.

use std::io;

use frogbit_engine::board::{Cell, Direction};
use frogbit_engine::checkpoint::{Reader, Writer};
use frogbit_engine::{Halt, Reservation, Run, Stop};

use super::layer::Layer;
use super::scan_order::ScanOrder;
use super::state::Choice;
use super::weight::Best;
use crate::Game;

/// For each frontier at the end of one row, the best way there from the start of that row.
#[derive(Default)]
pub(super) struct RowPointers {
    pub(super) origins: Vec<u32>,
    pub(super) choices: Vec<u64>,
}

impl RowPointers {
    const BYTES: usize = size_of::<u32>() + size_of::<u64>();

    /// Takes the ways out of `layer`, and makes each of its frontiers an origin.
    pub(super) fn take(layer: &mut Layer<Best>) -> Self {
        let mut ways = Self {
            origins: Vec::with_capacity(layer.len()),
            choices: Vec::with_capacity(layer.len()),
        };
        for ((_, best), origin) in layer.iter_mut().zip(0..) {
            ways.origins.push(best.origin);
            ways.choices.push(best.choices);
            *best = Best { cost: best.cost, origin, choices: 0 };
        }
        ways
    }
}

/// The [`RowPointers`] of every row so far.
pub(super) struct BackPointers {
    rows: Vec<RowPointers>,
    bytes: usize,
    memory: Reservation,
}

impl BackPointers {
    pub(super) fn new(run: &Run) -> Self {
        Self { rows: Vec::new(), bytes: 0, memory: run.monitor().reserve() }
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        self.rows.iter().try_for_each(|ways| {
            to.number(ways.origins.len() as u64)?;
            let mut each = ways.origins.iter().zip(&ways.choices);
            each.try_for_each(|(&origin, &choices)| {
                to.number(origin.into()).and_then(|()| to.word(choices))
            })
        })
    }

    /// Reads the ways of `rows` rows, of which the last leads to at least `frontiers` frontiers.
    pub(super) fn load(
        from: &mut Reader,
        rows: usize,
        frontiers: usize,
        run: &Run,
    ) -> Result<Self, Halt> {
        let (mut pointers, mut origins) = (Self::new(run), 1);
        for _ in 0..rows {
            let mut ways = RowPointers::default();
            let len = from.below(u32::MAX as usize)?;
            pointers.charge(len)?;
            for _ in 0..len {
                ways.origins.push(from.below(origins)? as u32);
                ways.choices.push(from.word()?);
            }
            origins = len;
            pointers.push(ways);
        }
        Ok(if origins >= frontiers {
            Ok(pointers)
        } else {
            Err(io::Error::from(io::ErrorKind::InvalidData))
        }?)
    }

    /// Charges the memory limit for the rows so far, and for one more of about `frontiers`.
    pub(super) fn charge(&mut self, frontiers: usize) -> Result<(), Stop> {
        u32::try_from(2 * frontiers).or(Err(Stop::Memory))?;
        self.memory.resize(self.bytes + frontiers * RowPointers::BYTES)
    }

    fn push(&mut self, row: RowPointers) {
        self.bytes += row.origins.len() * RowPointers::BYTES + 2 * size_of::<RowPointers>();
        self.rows.push(row);
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &RowPointers> {
        self.rows.iter()
    }

    pub(super) fn record(&mut self, layer: &mut Layer<Best>) {
        self.push(RowPointers::take(layer));
        self.forget_dead_ways();
    }

    /// Drops the ways that no later one continues. Most die within a row or two.
    fn forget_dead_ways(&mut self) {
        let recent = self.rows.len().saturating_sub(4);
        for index in (recent + 1..self.rows.len()).rev() {
            let [earlier, later, ..] = &mut self.rows[index - 1..] else { return };
            let mut renumbered = vec![u32::MAX; earlier.origins.len()];
            let mut kept = RowPointers::default();
            for origin in &mut later.origins {
                let (old, new) = (*origin as usize, &mut renumbered[*origin as usize]);
                if *new == u32::MAX {
                    *new = kept.origins.len() as u32;
                    kept.origins.push(earlier.origins[old]);
                    kept.choices.push(earlier.choices[old]);
                }
                *origin = *new;
            }
            self.bytes -= (earlier.origins.len() - kept.origins.len()) * RowPointers::BYTES;
            *earlier = kept;
        }
    }
}

/// The game that ends in frontier number `last`, given the ways of every row.
pub(super) fn game<'a>(
    order: &ScanOrder,
    rows: impl DoubleEndedIterator<Item = &'a RowPointers>,
    mut last: u32,
) -> Game {
    let size = order.size;
    let mut exits: Vec<Option<Direction>> = vec![None; size.area()];
    for (ways, row) in rows.rev().zip((0..size.rows()).rev()) {
        let mut choices = ways.choices[last as usize];
        for cell in (0..size.cols()).rev().map(|col| Cell::new(row, col)) {
            let choice = Choice::from_bits(choices);
            choices >>= Choice::BITS;
            exits[size.index(cell)] = choice.to();
            if let Some(toward) = choice.from()
                && let Some(source) = size.offset(cell, toward.step())
            {
                exits[size.index(source)] = Some(toward.reversed());
            }
        }
        last = ways.origins[last as usize];
    }
    let mut frog = order.start;
    let moves = std::iter::from_fn(|| {
        let direction = exits[size.index(frog)]?;
        frog = size.offset(frog, direction.step())?;
        Some(order.on_board(direction))
    });
    moves.take(size.area()).collect()
}
