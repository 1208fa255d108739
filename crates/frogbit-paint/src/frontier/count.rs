//! Counting by sweep.

use std::io;

use frogbit_engine::checkpoint::{Checkpoint, Reader, Writer};
use frogbit_engine::{BigUint, Count, Halt, Run, Stop};

use super::layer::{self, Layer};
use super::state::MAX_CHOICES;
use super::step::{CellStep, Cost};
use super::{EMPTY, Sweep, is_won, sweep};
use crate::Position;

/// The number of winning games.
pub(crate) fn count(
    position: &Position,
    checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<BigUint, Halt> {
    let start = Counts::Small { layer: Layer::new([(EMPTY, 1)], run.monitor())?, most: 1 };
    Ok(match sweep(position, start, checkpoint, run)? {
        Counts::Small { layer, .. } => {
            layer.iter().filter(|(key, _)| is_won(*key)).map(|&(_, ways)| BigUint::from(ways)).sum()
        }
        Counts::Large(layer) => {
            layer.iter().filter(|(key, _)| is_won(*key)).map(|(_, ways)| ways.to_big()).sum()
        }
    })
}

/// Counts take one word each for as long as their sum does.
enum Counts {
    /// `most` is an upper bound on the sum.
    Small {
        layer: Layer<u64>,
        most: u128,
    },
    Large(Layer<Count>),
}

fn could_overflow(sum: u128) -> bool {
    sum * MAX_CHOICES as u128 > u64::MAX.into()
}

impl Sweep for Counts {
    fn cost(&self) -> Cost {
        Cost::Others
    }

    fn advance(&mut self, step: &CellStep, _: bool, run: &Run) -> Result<(), Stop> {
        if let Self::Small { layer, most } = self
            && layer.unfinished_step().0 == 0
            && could_overflow(*most)
        {
            *most = layer.iter().map(|&(_, ways)| u128::from(ways)).sum();
            if could_overflow(*most) {
                *self = Self::Large(Layer::new(
                    layer.iter().map(|&(key, ways)| (key, ways.into())),
                    run.monitor(),
                )?);
            }
        }
        match self {
            Self::Small { layer, most } => {
                *most = most.saturating_mul(MAX_CHOICES as u128);
                layer::advance(layer, step, false, run)
            }
            Self::Large(layer) => {
                let heap_bytes = layer.iter().take(256).map(|(_, ways)| ways.heap_bytes()).max();
                layer.set_heap_bytes(heap_bytes.unwrap_or(0));
                layer::advance(layer, step, false, run)
            }
        }
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        match self {
            Self::Small { layer, .. } => to.number(0).and_then(|()| layer::save(layer, to)),
            Self::Large(layer) => to.number(1).and_then(|()| layer::save(layer, to)),
        }
    }

    fn load(self, from: &mut Reader, _: usize, run: &Run) -> Result<Self, Halt> {
        Ok(match from.below(2)? {
            0 => Self::Small { layer: layer::load(from, run)?, most: u64::MAX.into() },
            _ => Self::Large(layer::load(from, run)?),
        })
    }
}
