//! The cheapest or the dearest solution.

use std::io;

use frogbit_search::Stop;
use frogbit_search::layered::{Keys, Layer, Merge};

use super::Key;
use super::back_pointers::{BackPointers, Leg, WAY_BYTES, choices_through};
use super::older_formats::{way_within_leg, with_work_in_hand};
use super::saved::{load_layer, save_layer};
use super::tally::{ByWords, Expander, Tally, heap_bytes};
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// A best solution. [The module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Its cost.
    pub cost: u32,
    /// Its choice at each step.
    pub choices: Vec<u16>,
}

/// The best way to a state, and of those the first by its fields, so that threads cannot change it.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    /// It stays at the greatest value, rather than overflow.
    pub(super) cost: u32,
    /// The state that it came from at the start of this leg.
    pub(super) origin: u32,
    /// The choices of this leg so far, the latest lowest.
    pub(super) choices: u64,
}

struct Rules {
    /// All ones if dearer is better.
    flip: u32,
    sorts: bool,
}

impl<K: Key> Merge<K, Way> for Rules {
    #[inline(always)]
    fn hash(&self, key: &K) -> u64 {
        ByWords.hash(key)
    }

    #[inline(always)]
    fn same(&self, one: &K, other: &K) -> bool {
        ByWords.same(one, other)
    }

    #[inline(always)]
    fn merge(&self, best: &mut Way, way: &Way) -> bool {
        let rank = |way: &Way| {
            u128::from(u64::from(way.cost ^ self.flip) << 32 | u64::from(way.origin)) << 64
                | u128::from(way.choices)
        };
        *best = std::hint::select_unpredictable(rank(way) < rank(best), *way, *best);
        true
    }

    /// States are numbered at the end of a leg, in the order of their hashes. That depends on no
    /// thread, and on no other state, so pruning does not change which best solution is found.
    fn finish(&self, entries: &mut Vec<(K, Way)>) {
        if self.sorts {
            entries.sort_unstable_by(|(one, _), (other, _)| {
                ByWords
                    .hash(one)
                    .cmp(&ByWords.hash(other))
                    .then_with(|| one.words().cmp(other.words()))
            });
        }
    }
}

pub(super) struct Best<K> {
    pub(super) layer: Layer<K, Way>,
    pub(super) pointers: BackPointers,
    flip: u32,
    /// The steps in all, the steps of a leg, and the bits of a choice.
    shape: (usize, usize, u32),
    pub(super) solution: Option<Solution>,
}

impl<K: Key> Best<K> {
    /// `firsts` are the states before the first step, with their costs.
    pub(super) fn new(
        firsts: impl IntoIterator<Item = (K, u32)>,
        is_dearest: bool,
        shape: (usize, usize, u32),
        run: &Run,
    ) -> Result<Self, Stop> {
        let entries = firsts
            .into_iter()
            .zip(0..)
            .map(|((key, cost), origin)| (key, Way { cost, origin, choices: 0 }));
        Ok(Self {
            layer: Layer::new(entries, run.monitor())?,
            pointers: BackPointers::new(run),
            flip: if is_dearest { u32::MAX } else { 0 },
            shape,
            solution: None,
        })
    }

    /// Takes the ways out of the layer, and makes each of its states an origin.
    fn end_leg(&mut self, run: &Run) -> Result<(), Stop> {
        let len = self.layer.len();
        let mut leg = Leg { origins: Vec::with_capacity(len), choices: Vec::with_capacity(len) };
        for ways in self.layer.runs_mut() {
            run.monitor().check_unless_saved()?;
            for (_, way) in ways {
                let origin = leg.origins.len() as u32;
                leg.origins.push(way.origin);
                leg.choices.push(way.choices);
                *way = Way { cost: way.cost, origin, choices: 0 };
            }
        }
        self.pointers.record(leg, run)
    }
}

impl<K: Key> Tally<K> for Best<K> {
    fn len(&self) -> usize {
        self.layer.len()
    }

    fn distinct(&self) -> usize {
        self.layer.len()
    }

    fn advance(&mut self, step: usize, expander: &Expander<K>, run: &Run) -> Result<(), Stop> {
        let (steps, leg, bits) = self.shape;
        let rules =
            Rules { flip: self.flip, sorts: (step + 1).is_multiple_of(leg) || step + 1 == steps };
        let entry = self.layer.iter().chain(self.layer.unfinished_step().1).next();
        // At the end of a leg, each entry leaves a back-pointer.
        let owned = entry.map_or(0, |(key, _)| heap_bytes(key));
        self.layer.set_heap_bytes(owned + if rules.sorts { WAY_BYTES } else { 0 });
        u32::try_from(2 * self.layer.len()).or(Err(Stop::Memory))?;
        self.pointers.charge(0)?;
        let extend = |way: &Way, choice, cost| Way {
            cost: way.cost.saturating_add(cost),
            origin: way.origin,
            choices: way.choices << bits | u64::from(choice),
        };
        expander.advance(&mut self.layer, &rules, (|way| Some(way.cost), extend), run)?;
        if rules.sorts { self.end_leg(run) } else { Ok(()) }
    }

    fn is_mid_step(&self) -> bool {
        self.layer.unfinished_step().0 > 0
    }

    fn retain(&mut self, keep: &dyn Fn(&K) -> bool) -> Result<(), Stop> {
        self.layer.retain(keep)
    }

    fn restart(&mut self, accepts: &dyn Fn(&K) -> bool, first: K, run: &Run) -> Result<(), Stop> {
        let ways = self.layer.iter().filter(|(key, _)| accepts(key)).map(|(_, way)| way);
        if let Some(way) = ways.min_by_key(|way| (way.cost ^ self.flip, way.origin))
            && self
                .solution
                .as_ref()
                .is_none_or(|best| way.cost ^ self.flip < best.cost ^ self.flip)
        {
            let mut choices: Vec<_> =
                choices_through(self.pointers.legs.iter().rev(), way.origin, self.shape).collect();
            choices.reverse();
            self.solution = Some(Solution { cost: way.cost, choices });
        }
        self.pointers = BackPointers::new(run);
        self.layer = Layer::new([], run.monitor())?;
        self.layer = Layer::new([(first, Way::default())], run.monitor())?;
        Ok(())
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        save_layer(&self.layer, to, |way, to| {
            [way.cost.into(), way.origin.into(), way.choices]
                .into_iter()
                .try_for_each(|number| to.number(number))
        })?;
        self.pointers.save(to)?;
        to.number(self.solution.as_ref().map_or(0, |best| u64::from(best.cost) + 1))?;
        self.solution
            .iter()
            .flat_map(|best| &best.choices)
            .try_for_each(|&choice| to.number(choice.into()))
    }

    fn load(&mut self, from: &mut Reader, done: usize, run: &Run) -> Result<(), Halt> {
        let narrow = |number: u64| u32::try_from(number).or(Err(io::ErrorKind::InvalidData));
        let load_way = |from: &mut Reader, place| {
            let cost = narrow(from.number()?)?;
            let (origin, choices) = way_within_leg(from, place)?;
            Ok(Way { cost, origin: narrow(origin)?, choices })
        };
        self.layer = load_layer(from, &Rules { flip: self.flip, sorts: false }, &load_way, run)?;
        let (steps, leg, bits) = self.shape;
        let ways = self.layer.iter().chain(self.layer.unfinished_step().1);
        let origins = ways.map(|(_, way)| way.origin as usize + 1).max().unwrap_or(0);
        let legs = if done == steps { steps.div_ceil(leg) } else { done / leg };
        self.pointers = BackPointers::load(from, legs, origins, run)?;
        if let Some(from) = with_work_in_hand(from)
            && let Some(cost) = from.number()?.checked_sub(1)
        {
            let choices =
                (0..steps).map(|_| Ok(from.below(1 << bits)? as u16)).collect::<io::Result<_>>()?;
            self.solution =
                Some(Solution { cost: narrow(cost).map_err(io::Error::from)?, choices });
        }
        Ok(())
    }
}
