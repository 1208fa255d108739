//! A sweep's specification behind dynamic calls (type erasure). Only this part of a sweep is compiled again for each
//! specification.

use frogbit_search::Stop;
use frogbit_search::layered::Spares;

use super::entry::Spacing;
use super::way::Way;
use super::{Batched, Key, Stage, Successor};

/// How the steps of a sweep are grouped into legs.
#[derive(Clone, Copy)]
pub(super) struct Legs {
    /// The steps in all.
    pub(super) steps: usize,
    /// The steps of each leg but the last.
    pub(super) leg: usize,
    /// The bits of a choice.
    pub(super) bits: u32,
}

/// What a successor's value is made of.
#[derive(Clone, Copy)]
pub(super) enum Heritage {
    /// Its parent's count.
    Count,
    /// Its parent's [`Way`], and its own choice and cost.
    Way,
}

/// A successor has a key of so many words, for which the spacing has no room.
pub(super) struct LongerKey(pub(super) usize);

/// Appends the successors of a batch of entries.
pub(super) type Expand<'a> =
    &'a (dyn Fn(&[u64], Spacing, Heritage, &mut Vec<u64>) -> Result<(), LongerKey> + Sync);

/// A [`Batched`] specification, whose states are the words of their keys.
pub(super) trait AnyBatched: Sync {
    fn legs(&self) -> Legs;
    fn key_words(&self) -> Option<usize>;
    fn first_key(&self) -> Vec<u64>;
    fn accepts_key(&self, key: &[u64]) -> bool;
    fn lasting_part(&self, key: &[u64]) -> u64;
    /// Prepares `step` for so many `states`, and lends it to `take`.
    fn with_stage(
        &self,
        step: usize,
        states: usize,
        take: &mut dyn FnMut(Expand) -> Result<(), Stop>,
    ) -> Result<(), Stop>;
}

impl<S: Batched> AnyBatched for S {
    fn legs(&self) -> Legs {
        Legs { steps: self.steps(), leg: self.leg(), bits: S::CHOICE_BITS }
    }

    fn key_words(&self) -> Option<usize> {
        S::State::WORDS
    }

    fn first_key(&self) -> Vec<u64> {
        self.first().words().into()
    }

    fn accepts_key(&self, key: &[u64]) -> bool {
        self.accepts(&Key::from_words(key))
    }

    fn lasting_part(&self, key: &[u64]) -> u64 {
        self.lasting(&Key::from_words(key))
    }

    fn with_stage(
        &self,
        step: usize,
        states: usize,
        take: &mut dyn FnMut(Expand) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (stage, spares) = (self.stage(step, states), Spares::default());
        take(&|entries, spacing, heritage, out| {
            let (mut states, mut costs, mut successors) = spares.take().unwrap_or_default();
            let spacing = spacing_of::<S::State>(spacing);
            read(entries, spacing, heritage, &mut states, &mut costs);
            stage.expand(&states, &costs, &mut successors);
            write(&successors, entries, spacing, (heritage, S::CHOICE_BITS), out)?;
            successors.clear();
            spares.put((states, costs, successors));
            Ok(())
        })
    }
}

/// `spacing`, with what the compiler can know of it for keys `K`.
#[inline(always)]
fn spacing_of<K: Key>(spacing: Spacing) -> Spacing {
    Spacing { key: K::WORDS.unwrap_or(spacing.key), is_ragged: K::WORDS.is_none(), ..spacing }
}

#[inline(always)]
fn read<K: Key>(
    entries: &[u64],
    spacing: Spacing,
    heritage: Heritage,
    states: &mut Vec<K>,
    costs: &mut Vec<u32>,
) {
    states.clear();
    states.extend(spacing.read(entries).map(|(key, _)| K::from_words(key)));
    costs.clear();
    if let Heritage::Way = heritage {
        costs.extend(spacing.read(entries).map(|(_, way)| Way::read(way).cost));
    }
}

/// Appends to `out` an entry for each of the `successors` of `entries`.
#[inline(always)]
fn write<K: Key>(
    successors: &[Successor<K>],
    entries: &[u64],
    spacing: Spacing,
    (heritage, bits): (Heritage, u32),
    out: &mut Vec<u64>,
) -> Result<(), LongerKey> {
    if K::WORDS.is_none() {
        let longest = successors.iter().map(|next| next.state.words().len()).max().unwrap_or(0);
        if spacing.holding(longest, 0) != spacing {
            return Err(LongerKey(longest));
        }
    }
    let first = out.len();
    out.resize(first + successors.len() * spacing.width(), 0);
    spacing.with_known_value(
        #[inline(always)]
        |spacing| {
            let room = out[first..].chunks_exact_mut(spacing.width());
            for (Successor { state, parent, choice, cost }, entry) in successors.iter().zip(room) {
                let parent = &entries[usize::from(*parent) * spacing.width()..][..spacing.width()];
                let (before, value) =
                    (&parent[spacing.key..], spacing.write_key(state.words(), entry));
                match heritage {
                    Heritage::Way if spacing.value == Way::WORDS => {
                        Way::read(before).then(*choice, bits, *cost).write(value);
                    }
                    _ => value.copy_from_slice(before),
                }
            }
        },
    );
    Ok(())
}
