//! A sweep in a checkpoint.
//!
//! ```text
//! the steps done | the caller's header | the layer and what goes with it | the share
//! ```

use std::io;

use frogbit_search::layered::{Layer, MAX_PARTITIONS, Merge};

use super::Key;
use super::older_formats::with_work_in_hand;
use crate::checkpoint::{Checkpoint, CheckpointError, Reader, Writer};
use crate::{Halt, Run};

/// A saved sweep, read as far as its header.
pub struct Saved {
    pub(super) done: usize,
    /// The rest of the file.
    pub reader: Reader,
}

impl Saved {
    /// What `checkpoint` holds, if anything.
    pub fn open(checkpoint: &Checkpoint) -> Result<Option<Self>, CheckpointError> {
        let Some(mut reader) = checkpoint.open()? else { return Ok(None) };
        Ok(Some(Self { done: reader.below(usize::MAX)?, reader }))
    }

    /// Whether the sweep had taken a step.
    pub fn has_begun(&self) -> bool {
        self.done > 0
    }
}

pub(super) fn save_layer<K: Key, V: Send + Sync>(
    layer: &Layer<K, V>,
    to: &mut Writer,
    save_value: impl Fn(&V, &mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    let save = |entries: &mut dyn Iterator<Item = &(K, V)>, to: &mut Writer| {
        for (key, value) in entries {
            if K::WORDS.is_none() {
                to.number(key.words().len() as u64)?;
            }
            key.words().iter().try_for_each(|&word| to.word(word))?;
            save_value(value, to)?;
        }
        io::Result::Ok(())
    };
    to.number(layer.len() as u64)?;
    save(&mut layer.iter(), to)?;
    let (partitions, mut successors) = layer.unfinished_step();
    to.number(partitions as u64)?;
    to.number(successors.clone().count() as u64)?;
    save(&mut successors, to)
}

/// `load_value` is told the place of its entry.
pub(super) fn load_layer<K: Key, V: Send + Sync>(
    from: &mut Reader,
    rules: &impl Merge<K, V>,
    load_value: &dyn Fn(&mut Reader, u32) -> io::Result<V>,
    run: &Run,
) -> Result<Layer<K, V>, Halt> {
    let mut failure = Ok(());
    let mut layer = Layer::new(entries(from, load_value, &mut failure)?, run.monitor())?;
    if failure.is_ok()
        && let Some(from) = with_work_in_hand(from)
    {
        let partitions = from.below(MAX_PARTITIONS + 1)?;
        let mut successors = entries(from, load_value, &mut failure)?.peekable();
        if partitions.is_power_of_two() {
            layer.resume_step(rules, partitions, successors)?;
        } else if partitions > 0 || successors.peek().is_some() {
            return Err(CheckpointError::Damaged.into());
        }
    }
    Ok(failure.map(|()| layer)?)
}

/// Reads a list of entries, up to any `failure`.
fn entries<K: Key, V>(
    from: &mut Reader,
    load_value: &dyn Fn(&mut Reader, u32) -> io::Result<V>,
    failure: &mut io::Result<()>,
) -> io::Result<impl Iterator<Item = (K, V)>> {
    let (len, mut words) = (from.number()?, Vec::new());
    let mut entry = move |index| {
        words.clear();
        for _ in 0..K::WORDS.map_or_else(|| from.below(usize::MAX), Ok)? {
            words.push(from.word()?);
        }
        Ok((K::from_words(&words), load_value(from, index as u32)?))
    };
    Ok((0..len).map_while(move |index| entry(index).map_err(|error| *failure = Err(error)).ok()))
}
