//! A layer of frontiers: its steps, and its form in a checkpoint.

use std::io;

use frogbit_engine::checkpoint::{CheckpointError, Reader, Writer};
use frogbit_engine::layered::{self, MAX_PARTITIONS, Merge};
use frogbit_engine::{Halt, Run, Stop, hash_words};

use super::state::Key;
use super::step::CellStep;
use super::weight::Weight;

pub(super) type Layer<W> = layered::Layer<Key, W>;

struct Frontiers {
    sorted: bool,
}

impl<W: Weight> Merge<Key, W> for Frontiers {
    #[inline]
    fn hash(&self, key: &Key) -> u64 {
        hash_words(key)
    }

    #[inline]
    fn same(&self, one: &Key, other: &Key) -> bool {
        one == other
    }

    #[inline]
    fn merge(&self, sum: &mut W, weight: &W) -> bool {
        sum.merge(weight);
        true
    }

    fn finish(&self, entries: &mut Vec<(Key, W)>) {
        if self.sorted {
            entries.sort_unstable_by_key(|&(key, _)| key);
        }
    }
}

/// Decides one more cell. If `sorted`, the order of the result depends on nothing but its keys and
/// the size of this layer.
pub(super) fn advance<W: Weight>(
    layer: &mut Layer<W>,
    step: &CellStep,
    sorted: bool,
    run: &Run,
) -> Result<(), Stop> {
    layer.advance(&Frontiers { sorted }, run, |entries, next| step.apply(entries, next))?;
    run.monitor().add_states(layer.len() as u64);
    Ok(())
}

pub(super) fn save<W: Weight>(layer: &Layer<W>, to: &mut Writer) -> io::Result<()> {
    let save = |to: &mut Writer, (key, weight): &(Key, W)| {
        key.iter().try_for_each(|&word| to.word(word)).and_then(|()| weight.save(to))
    };
    to.number(layer.len() as u64)?;
    layer.iter().try_for_each(|entry| save(to, entry))?;
    let (partitions, mut successors) = layer.unfinished_step();
    to.number(partitions as u64)?;
    to.number(successors.clone().count() as u64)?;
    successors.try_for_each(|entry| save(to, entry))
}

pub(super) fn load<W: Weight>(from: &mut Reader, run: &Run) -> Result<Layer<W>, Halt> {
    let mut failure = Ok(());
    let mut layer = Layer::new(entries(from, &mut failure)?, run.monitor())?;
    if failure.is_ok() && from.format() > 1 {
        let partitions = from.below(MAX_PARTITIONS + 1)?;
        let mut successors = entries(from, &mut failure)?.peekable();
        if partitions.is_power_of_two() {
            layer.resume_step(&Frontiers { sorted: false }, partitions, successors);
        } else if partitions > 0 || successors.peek().is_some() {
            return Err(CheckpointError::Damaged.into());
        }
    }
    Ok(failure.map(|()| layer)?)
}

/// Reads a list of entries, up to any `failure`.
fn entries<W: Weight>(
    from: &mut Reader,
    failure: &mut io::Result<()>,
) -> io::Result<impl Iterator<Item = (Key, W)>> {
    let len = from.below(u32::MAX as usize)? as u32;
    let mut entry = |index| Ok(([from.word()?, from.word()?], W::load(from, index)?));
    Ok((0..len).map_while(move |index| entry(index).map_err(|error| *failure = Err(error)).ok()))
}
