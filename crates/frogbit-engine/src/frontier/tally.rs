//! What the driver of a sweep asks of a layer, whether it holds counts or best ways.

use std::io;

use frogbit_search::layered::{Keys, Layer, Merge, Spares};
use frogbit_search::{Stop, quick_hash};

use super::{Key, Successor};
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// A layer with a value for each state, and the result of the shares that are finished.
pub(super) trait Tally<K> {
    fn len(&self) -> usize;
    /// The number of states. Unlike that of the entries, it depends on no thread.
    fn distinct(&self) -> usize;
    /// Takes step number `step`. After a stop, the same call goes on.
    fn advance(&mut self, step: usize, expander: &Expander<K>, run: &Run) -> Result<(), Stop>;
    /// Whether a step was stopped half way.
    fn is_mid_step(&self) -> bool;
    /// See [`Layer::retain`].
    fn retain(&mut self, keep: &dyn Fn(&K) -> bool) -> Result<(), Stop>;
    /// Adds the last layer's solutions to the result, and starts again from `first`.
    fn restart(&mut self, accepts: &dyn Fn(&K) -> bool, first: K, run: &Run) -> Result<(), Stop>;
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    /// Reads what was saved after `done` steps.
    fn load(&mut self, from: &mut Reader, done: usize, run: &Run) -> Result<(), Halt>;
}

type Expand<'a, K> = dyn Fn(&[K], &[u32], &mut Vec<Successor<K>>) + Sync + 'a;
pub(super) type Buffers<K> = Spares<(Vec<K>, Vec<u32>, Vec<Successor<K>>)>;

/// One step of a specification. Behind `dyn`, its kernel is compiled once for all kinds of value.
pub(super) struct Expander<'a, K> {
    pub(super) expand: &'a Expand<'a, K>,
    pub(super) buffers: &'a Buffers<K>,
}

impl<K: Key> Expander<'_, K> {
    /// Advances `layer`. `extend` gives a successor's value from its parent's, a choice and a cost.
    #[inline]
    pub(super) fn advance<V: Send + Sync>(
        &self,
        layer: &mut Layer<K, V>,
        rules: &impl Merge<K, V>,
        (cost, extend): (impl Fn(&V) -> Option<u32> + Sync, impl Fn(&V, u16, u32) -> V + Sync),
        run: &Run,
    ) -> Result<(), Stop> {
        layer.advance(rules, run, |entries, next| {
            let (mut states, mut costs, mut successors) = self.buffers.take().unwrap_or_default();
            states.extend(entries.iter().map(|(state, _)| state.clone()));
            costs.extend(entries.iter().filter_map(|(_, value)| cost(value)));
            (self.expand)(&states, &costs, &mut successors);
            next.extend(successors.drain(..).map(|Successor { state, parent, choice, cost }| {
                (state, extend(&entries[usize::from(parent)].1, choice, cost))
            }));
            states.clear();
            costs.clear();
            self.buffers.put((states, costs, successors));
        })?;
        run.monitor().add_states(layer.len() as u64);
        Ok(())
    }
}

/// The heap memory that a state like `key` owns.
pub(super) fn heap_bytes<K: Key>(key: &K) -> usize {
    if K::WORDS.is_some() { 0 } else { size_of_val(key.words()) + 16 }
}

/// Tells states apart by all their words.
pub(super) struct ByWords;

impl<K: Key> Keys<K> for ByWords {
    #[inline(always)]
    fn hash(&self, key: &K) -> u64 {
        quick_hash(key.words())
    }

    #[inline(always)]
    fn same(&self, one: &K, other: &K) -> bool {
        let (one, other) = (one.words(), other.words());
        one.len() == other.len()
            && one.iter().zip(other).fold(0, |differ, (a, b)| differ | a ^ b) == 0
    }
}
