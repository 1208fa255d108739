//! A sweep in a checkpoint.
//!
//! ```text
//! the steps done | the caller's header | the layer and what goes with it | the share
//! ```

use std::io;

use frogbit_search::Stop;
use frogbit_search::layered::{Entries, MAX_PARTITIONS};

use super::entry::Spacing;
use super::merging::{Merging, Values};
use super::older_formats::with_work_in_hand;
use super::states::States;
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

/// Reads the words of a value, given the place of its entry.
type ReadValue<'a> = &'a mut dyn FnMut(&mut Reader, u32, &mut Vec<u64>) -> io::Result<()>;

/// Moves some entries into a layer.
type AddEntries<'a> = &'a dyn Fn(&mut States, &mut Vec<u64>) -> Result<(), Stop>;

impl States {
    /// Writes the layer, and then the successors of any step that was stopped.
    pub(super) fn save(
        &self,
        to: &mut Writer,
        save_value: &dyn Fn(&[u64], &mut Writer) -> io::Result<()>,
    ) -> io::Result<()> {
        let save = |entries: Entries<u64>, to: &mut Writer| {
            to.number(entries.len() as u64)?;
            for block in entries.blocks() {
                for (key, value) in self.spacing.read(&block.map_err(io::Error::other)?) {
                    if self.spacing.is_ragged {
                        to.number(key.len() as u64)?;
                    }
                    key.iter().try_for_each(|&word| to.word(word))?;
                    save_value(value, to)?;
                }
            }
            io::Result::Ok(())
        };
        save(self.layer.entries(), to)?;
        to.number(self.layer.successors().partitions() as u64)?;
        save(self.layer.successors(), to)
    }

    /// Reads the same into an empty layer.
    pub(super) fn load(
        &mut self,
        from: &mut Reader,
        values: &impl Values,
        run: &Run,
        read_value: ReadValue,
    ) -> Result<(), Halt> {
        self.load_list(from, read_value, run, &|states, entries| states.layer.add(entries))?;
        let Some(from) = with_work_in_hand(from) else { return Ok(()) };
        match from.below(MAX_PARTITIONS + 1)? {
            0 => Ok(from.below(1).map(drop)?),
            count if count.is_power_of_two() => {
                self.load_list(from, read_value, run, &|Self { layer, spacing }, entries| {
                    layer.add_successors(&Merging { spacing: *spacing, values }, count, entries)
                })
            }
            _ => Err(CheckpointError::Damaged.into()),
        }
    }

    /// Reads a list of entries, and lets `add` take them a batch at a time.
    fn load_list(
        &mut self,
        from: &mut Reader,
        read_value: ReadValue,
        run: &Run,
        add: AddEntries,
    ) -> Result<(), Halt> {
        let (mut key, mut value, mut batch) = (Vec::new(), Vec::new(), Vec::new());
        for place in 0..from.below(usize::MAX)? {
            let Spacing { key: key_words, is_ragged, .. } = self.spacing;
            key.clear();
            for _ in 0..if is_ragged { from.below(usize::MAX)? } else { key_words } {
                key.push(from.word()?);
            }
            value.clear();
            read_value(from, place as u32, &mut value)?;
            let fits = self.spacing.holding(key.len(), value.len()) == self.spacing;
            if !fits || batch.len() >= self.layer.items_at_once() {
                add(self, &mut batch)?;
                self.widen(key.len(), value.len(), run)?;
            }
            self.spacing.push(&key, &value, &mut batch);
            run.monitor().check_at(place)?;
        }
        Ok(add(self, &mut batch)?)
    }
}
