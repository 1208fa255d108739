//! Shortest and longest games by sweep.

use std::io;

use frogbit_parallel::checkpoint::{Checkpoint, CheckpointError, Reader, Writer};
use frogbit_parallel::{Halt, Run};
use frogbit_search::Stop;

use super::course::Course;
use super::layer::Layer;
use super::step::{Cost, Step};
use super::trail::{self, Trail};
use super::weight::Best;
use super::{Carried, EMPTY, is_won, sweep};
use crate::{Game, Position};

/// A shortest game, if one is within the ceiling, and that ceiling. A resumed sweep keeps the
/// ceiling that it began with.
pub(crate) fn shortest(
    position: &Position,
    ceiling: usize,
    checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<(Option<Game>, usize), Halt> {
    let swept = sweep(position, Cheapest::new(Cost::Landings(ceiling), run)?, checkpoint, run)?;
    Ok((swept.game(position)?, swept.cost.ceiling()))
}

/// A longest game.
pub(crate) fn longest(
    position: &Position,
    checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<Option<Game>, Halt> {
    sweep(position, Cheapest::new(Cost::Others, run)?, checkpoint, run)?.game(position)
}

struct Cheapest {
    cost: Cost,
    layer: Layer<Best>,
    trail: Trail,
}

impl Cheapest {
    fn new(cost: Cost, run: &Run) -> Result<Self, Stop> {
        Ok(Self {
            cost,
            layer: Layer::new([(EMPTY, Best::default())], run)?,
            trail: Trail::new(run),
        })
    }

    fn game(&self, position: &Position) -> Result<Option<Game>, Halt> {
        let Some((_, best)) = self.layer.iter().find(|&&(key, _)| is_won(key)) else {
            return Ok(None);
        };
        let game = trail::game(&Course::new(position.board()), self.trail.rows(), best.origin);
        // The trail may have come from a file.
        position.verify(&game).or(Err(CheckpointError::Damaged))?;
        Ok(Some(game))
    }
}

impl Carried for Cheapest {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn advance(&mut self, step: &Step, ends_row: bool, run: &Run) -> Result<(), Stop> {
        self.layer.advance(step, ends_row, run)?;
        if ends_row { self.trail.record(&mut self.layer) } else { Ok(()) }
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.cost.ceiling() as u64)?;
        self.layer.save(to)?;
        self.trail.save(to)
    }

    fn load(self, from: &mut Reader, rows: usize, run: &Run) -> Result<Self, Halt> {
        let ceiling = from.number()?.try_into().unwrap_or(usize::MAX);
        let cost = if self.cost == Cost::Others { Cost::Others } else { Cost::Landings(ceiling) };
        let layer = Layer::load(from, run)?;
        Ok(Self { cost, trail: Trail::load(from, rows, layer.len(), run)?, layer })
    }
}
