//! Shortest and longest games by sweep.

use std::io;

use frogbit_engine::board::Direction;
use frogbit_engine::checkpoint::{Checkpoint, CheckpointError, Reader, Writer};
use frogbit_engine::{Halt, Run, Stop};

use super::back_pointers::{self, BackPointers};
use super::layer::{self, Layer};
use super::scan_order::ScanOrder;
use super::step::{CellStep, Cost};
use super::weight::Best;
use super::{EMPTY, Sweep, is_won, sweep};
use crate::{Game, Position};

/// A shortest game, if one is within `ceiling`. A checkpoint also keeps `record`, the game that
/// set the ceiling.
pub(crate) fn shortest(
    position: &Position,
    (ceiling, record): (usize, Option<&Game>),
    checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<Option<Game>, Halt> {
    let start = Cheapest { record, ..Cheapest::new(Cost::Landings(ceiling), run)? };
    sweep(position, start, checkpoint, run)?.game(position)
}

/// The record that [`shortest`] saved, which a resumed sweep must be given again.
pub(crate) fn saved_record(position: &Position, mut from: Reader) -> Result<Option<Game>, Halt> {
    let _cells_or_rows = from.number()?;
    let record = load_record(&mut from)?;
    record.iter().try_for_each(|game| position.verify(game)).or(Err(CheckpointError::Damaged))?;
    Ok(record)
}

fn load_record(from: &mut Reader) -> io::Result<Option<Game>> {
    let Some(length) = from.number()?.checked_sub(1) else { return Ok(None) };
    let moves = (0..length).map(|_| Ok(Direction::ALL[from.below(Direction::ALL.len())?]));
    moves.collect::<io::Result<_>>().map(Some)
}

/// A longest game.
pub(crate) fn longest(
    position: &Position,
    checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<Option<Game>, Halt> {
    sweep(position, Cheapest::new(Cost::Others, run)?, checkpoint, run)?.game(position)
}

struct Cheapest<'a> {
    cost: Cost,
    record: Option<&'a Game>,
    layer: Layer<Best>,
    pointers: BackPointers,
}

impl Cheapest<'_> {
    fn new(cost: Cost, run: &Run) -> Result<Self, Stop> {
        Ok(Self {
            cost,
            record: None,
            layer: Layer::new([(EMPTY, Best::default())], run.monitor())?,
            pointers: BackPointers::new(run),
        })
    }

    fn game(&self, position: &Position) -> Result<Option<Game>, Halt> {
        let Some((_, best)) = self.layer.iter().find(|&&(key, _)| is_won(key)) else {
            return Ok(None);
        };
        let game = back_pointers::game(
            &ScanOrder::new(position.board()),
            self.pointers.rows(),
            best.origin,
        );
        // The back-pointers may have come from a file.
        position.verify(&game).or(Err(CheckpointError::Damaged))?;
        Ok(Some(game))
    }
}

impl Sweep for Cheapest<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn advance(&mut self, step: &CellStep, ends_row: bool, run: &Run) -> Result<(), Stop> {
        self.pointers.charge(self.layer.len())?;
        layer::advance(&mut self.layer, step, ends_row, run)?;
        if ends_row {
            self.pointers.record(&mut self.layer);
        }
        Ok(())
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.record.map_or(0, |game| game.len() as u64 + 1))?;
        self.record.iter().flat_map(|game| game.iter()).try_for_each(|&mv| to.number(mv as u64))?;
        layer::save(&self.layer, to)?;
        self.pointers.save(to)
    }

    fn load(self, from: &mut Reader, rows: usize, run: &Run) -> Result<Self, Halt> {
        if load_record(from)?.as_ref() != self.record {
            return Err(CheckpointError::Damaged.into());
        }
        let layer = layer::load::<Best>(from, run)?;
        let origins = layer
            .iter()
            .chain(layer.unfinished_step().1)
            .map(|(_, best)| best.origin as usize + 1)
            .max()
            .unwrap_or(0);
        Ok(Self { pointers: BackPointers::load(from, rows, origins, run)?, layer, ..self })
    }
}
