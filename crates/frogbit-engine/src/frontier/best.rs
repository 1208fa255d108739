//! The cheapest or the dearest solution.

use std::io;

use frogbit_search::Stop;

use super::back_pointers::{BackPointers, Pointer, by_step};
use super::erased::{Expand, Heritage, Legs};
use super::merging::Values;
use super::older_formats::{way_within_leg, with_work_in_hand};
use super::states::States;
use super::tally::Tally;
use super::way::Way;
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

/// Keeps the better of two ways.
struct Choosing {
    /// All ones if dearer is better.
    flip: u32,
    /// States are numbered at the end of a leg, in the order of their hashes. That depends on no
    /// thread, and on no other state, so pruning does not change which best solution is found.
    ends_leg: bool,
}

impl Values for Choosing {
    const WORDS: Option<usize> = Some(Way::WORDS);

    #[inline(always)]
    fn clear(&self, way: &mut [u64]) {
        Way { cost: !self.flip, origin: u32::MAX, choices: u64::MAX }.write(way);
    }

    #[inline(always)]
    fn merge(&self, best: &mut [u64], way: &[u64]) -> bool {
        let flip = u128::from(self.flip) << 96;
        let rank = |way: &[u64]| (u128::from(way[0]) << 64 | u128::from(way[1])) ^ flip;
        let better = rank(way).min(rank(best)) ^ flip;
        best.copy_from_slice(&[(better >> 64) as u64, better as u64]);
        true
    }

    fn sorts(&self) -> bool {
        self.ends_leg
    }
}

pub(super) struct Best {
    pub(super) states: States,
    pub(super) pointers: BackPointers,
    flip: u32,
    legs: Legs,
    pub(super) solution: Option<Solution>,
}

impl Best {
    /// No state yet. See [`States::new`].
    pub(super) fn new(key_words: Option<usize>, is_dearest: bool, legs: Legs, run: &Run) -> Self {
        Self {
            states: States::new(key_words, Way::WORDS, run),
            pointers: BackPointers::new(run),
            flip: if is_dearest { u32::MAX } else { 0 },
            legs,
            solution: None,
        }
    }

    /// Takes the ways out of the layer, and makes each of its states an origin.
    fn end_leg(&mut self) -> Result<(), Stop> {
        let Self { states: States { layer, spacing }, pointers, .. } = self;
        let len = u32::try_from(layer.entries().len()).or(Err(Stop::Memory))?;
        if pointers.would_spill(len as usize) {
            layer.trim();
        }
        let mut origin = 0;
        layer.update(&mut |block| {
            for entry in block.chunks_exact_mut(spacing.width()) {
                let way = Way::read(&entry[spacing.key..]);
                pointers.push(Pointer { origin: way.origin, choices: way.choices })?;
                Way { cost: way.cost, origin, choices: 0 }.write(&mut entry[spacing.key..]);
                origin += 1;
            }
            Ok(())
        })?;
        pointers.end_leg()?;
        pointers.prune()
    }
}

impl Tally for Best {
    fn states(&mut self) -> &mut States {
        &mut self.states
    }

    fn distinct(&self, _: &Run) -> Result<usize, Stop> {
        Ok(self.states.len())
    }

    fn advance(&mut self, step: usize, expand: Expand, run: &Run) -> Result<(), Stop> {
        let ends_leg = (step + 1).is_multiple_of(self.legs.leg) || step + 1 == self.legs.steps;
        self.states.advance(
            (&Choosing { flip: self.flip, ends_leg }, Heritage::Way),
            expand,
            run,
        )?;
        if self.states.layer.is_spilled() {
            // The layer is read at every step, so it makes better use of the memory.
            self.pointers.spill()?;
        }
        if ends_leg { self.end_leg() } else { Ok(()) }
    }

    fn collect(&mut self, accepts: &dyn Fn(&[u64]) -> bool, run: &Run) -> Result<(), Stop> {
        let (rank, mut first) = (|way: &Way| (way.cost ^ self.flip, way.origin), None);
        self.states.for_each(run, |key, way| {
            if accepts(key) {
                first = first.into_iter().chain([Way::read(way)]).min_by_key(rank);
            }
        })?;
        if let Some(way) = first
            && self
                .solution
                .as_ref()
                .is_none_or(|best| way.cost ^ self.flip < best.cost ^ self.flip)
        {
            let mut choices: Vec<_> =
                by_step(self.pointers.way_to(way.origin)?.into_iter(), self.legs).collect();
            choices.reverse();
            self.solution = Some(Solution { cost: way.cost, choices });
        }
        Ok(())
    }

    fn restart(&mut self, first: &[u64], run: &Run) -> Result<(), Stop> {
        self.pointers = BackPointers::new(run);
        self.states.clear(Way::WORDS, run);
        self.states.add([(first, Way::default().words())].into_iter(), run)
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        self.states.save(to, &|way, to| {
            let Way { cost, origin, choices } = Way::read(way);
            [cost.into(), origin.into(), choices]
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
        self.states.clear(Way::WORDS, run);
        let choosing = Choosing { flip: self.flip, ends_leg: false };
        let mut origins = 0;
        self.states.load(from, &choosing, run, &mut |from, place, words| {
            let cost = narrow(from.number()?)?;
            let (origin, choices) = way_within_leg(from, place)?;
            let origin = narrow(origin)?;
            origins = (origin as usize).saturating_add(1).max(origins);
            words.extend(Way { cost, origin, choices }.words());
            Ok(())
        })?;
        let Legs { steps, leg, bits } = self.legs;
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
