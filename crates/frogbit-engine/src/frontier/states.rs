//! The states of a sweep after one step, each with its count or its best partial solution.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use frogbit_search::Stop;
use frogbit_search::layered::{Declined, Layer, Unfinished, Verbatim};

use super::entry::Spacing;
use super::erased::{Expand, Heritage, LongerKey};
use super::merging::{Merging, Values};
use crate::Run;

pub(super) struct States {
    pub(super) layer: Layer<'static, u64>,
    pub(super) spacing: Spacing,
}

impl States {
    /// No state yet. Each key will have so many `key_words`, unless that varies.
    pub(super) fn new(key_words: Option<usize>, value_words: usize, run: &Run) -> Self {
        Self::spaced(Spacing::new(key_words, value_words), run)
    }

    fn spaced(spacing: Spacing, run: &Run) -> Self {
        Self {
            layer: Layer::new(spacing.width(), Some(Box::new(Verbatim)), run.monitor()),
            spacing,
        }
    }

    /// Drops every state, and leaves room for values of so many words.
    pub(super) fn clear(&mut self, value_words: usize, run: &Run) {
        let key_words = (!self.spacing.is_ragged).then_some(self.spacing.key);
        *self = Self::new(key_words, value_words, run);
    }

    /// Adds some states, with their values.
    pub(super) fn add<'a, const N: usize>(
        &mut self,
        entries: impl Iterator<Item = (&'a [u64], [u64; N])> + Clone,
        run: &Run,
    ) -> Result<(), Stop> {
        let longest = entries.clone().map(|(key, _)| key.len()).max().unwrap_or(0);
        self.widen(longest, N, run)?;
        let mut words = Vec::new();
        entries.for_each(|(key, value)| self.spacing.push(key, &value, &mut words));
        self.layer.add(&mut words)
    }

    /// The number of entries.
    pub(super) fn len(&self) -> usize {
        self.layer.entries().len()
    }

    /// Shows `visit` the key and the value of each entry. See
    /// [`Monitor::check_unless_saved`](frogbit_search::Monitor::check_unless_saved).
    pub(super) fn for_each(
        &self,
        run: &Run,
        mut visit: impl FnMut(&[u64], &[u64]),
    ) -> Result<(), Stop> {
        self.layer.entries().blocks().try_for_each(|block| {
            self.spacing.read(&block?).for_each(|(key, value)| visit(key, value));
            run.monitor().check_unless_saved()
        })
    }

    /// Whether a step was stopped half way.
    pub(super) fn is_mid_step(&self) -> bool {
        self.layer.successors().partitions() > 0
    }

    /// Makes room in each entry for a key and a value of so many words.
    pub(super) fn widen(
        &mut self,
        key_words: usize,
        value_words: usize,
        run: &Run,
    ) -> Result<(), Stop> {
        let (old, new) = (self.spacing, self.spacing.holding(key_words, value_words));
        if new != old {
            let mut wider = Self::spaced(new, run);
            self.layer.move_to(&mut wider.layer, &|block, to| {
                old.read(block).for_each(|(key, value)| new.push(key, value, to));
            })?;
            *self = wider;
        }
        Ok(())
    }

    /// Drops the states that it is not to `keep`. See [`Layer::update`].
    pub(super) fn retain(&mut self, keep: &dyn Fn(&[u64]) -> bool) -> Result<(), Stop> {
        let (spacing, mut kept) = (self.spacing, Vec::new());
        self.layer.update(&mut |block| {
            spacing.copy_if(keep, block, &mut kept);
            block.clear();
            block.append(&mut kept);
            Ok(())
        })
    }

    /// Takes a step. After a stop, the same call goes on.
    pub(super) fn advance(
        &mut self,
        (values, heritage): (&impl Values, Heritage),
        expand: Expand,
        run: &Run,
    ) -> Result<(), Stop> {
        loop {
            let (spacing, longest) = (self.spacing, AtomicUsize::new(0));
            let stepped = self.layer.advance(&Merging { spacing, values }, run, &|entries, out| {
                expand(entries, spacing, heritage, out).map_err(|LongerKey(words)| {
                    longest.fetch_max(words, Relaxed);
                    Declined
                })
            });
            match stepped {
                // Room to spare keeps keys that grow steadily from doing this often.
                Err(Unfinished::Declined) => self.widen(longest.into_inner() * 9 / 8, 0, run)?,
                Err(Unfinished::Stopped(stop)) => return Err(stop),
                Ok(()) => break,
            }
        }
        run.monitor().add_states(self.len() as u64);
        Ok(())
    }
}
