//! The choices that a sweep made, kept so that its best solution can be read back.

use std::io::{self, ErrorKind};

use frogbit_search::{Reservation, Stop};

use super::erased::Legs;
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// For each state at the end of some steps, the best way there from a state before them.
#[derive(Default)]
pub(super) struct Leg {
    pub(super) origins: Vec<u32>,
    /// The latest choice is lowest.
    pub(super) choices: Vec<u64>,
}

pub(super) const WAY_BYTES: usize = size_of::<u32>() + size_of::<u64>();
/// The ways that are gone through between two looks at the limits.
const RUN: usize = 1 << 16;

/// The choices that end in state number `last`, from the last to the first. Each of `legs` has `leg`
/// steps, but for the last, and they come last first.
pub(super) fn choices_through<'a>(
    legs: impl Iterator<Item = &'a Leg>,
    mut last: u32,
    Legs { steps, leg, bits }: Legs,
) -> impl Iterator<Item = u16> {
    let lengths = std::iter::once((steps + leg - 1) % leg + 1).chain(std::iter::repeat(leg));
    legs.zip(lengths).flat_map(move |(ways, length)| {
        let choices = ways.choices[last as usize];
        last = ways.origins[last as usize];
        (0..length as u32).map(move |step| (choices >> (bits * step) & !(!0 << bits)) as u16)
    })
}

/// Every leg so far.
pub(super) struct BackPointers {
    pub(super) legs: Vec<Leg>,
    bytes: usize,
    memory: Reservation,
}

impl BackPointers {
    pub(super) fn new(run: &Run) -> Self {
        Self { legs: Vec::new(), bytes: 0, memory: run.monitor().reserve() }
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        self.legs.iter().try_for_each(|ways| {
            to.number(ways.origins.len() as u64)?;
            let mut each = ways.origins.iter().zip(&ways.choices);
            each.try_for_each(|(&origin, &choices)| {
                to.number(origin.into()).and_then(|()| to.word(choices))
            })
        })
    }

    /// Reads the ways of `legs` legs, of which the last leads to at least `states` states.
    pub(super) fn load(
        from: &mut Reader,
        legs: usize,
        states: usize,
        run: &Run,
    ) -> Result<Self, Halt> {
        let (mut pointers, mut origins) = (Self::new(run), 1);
        for _ in 0..legs {
            let mut ways = Leg::default();
            let len = from.below(u32::MAX as usize)?;
            pointers.charge(len)?;
            for index in 0..len {
                run.monitor().check_at(index)?;
                ways.origins.push(from.below(origins)? as u32);
                ways.choices.push(from.word()?);
            }
            origins = len;
            pointers.push(ways);
        }
        Ok(if origins >= states {
            Ok(pointers)
        } else {
            Err(io::Error::from(ErrorKind::InvalidData))
        }?)
    }

    /// Charges the memory limit for the legs so far, for numbering the last of them again, and for one
    /// more of so many `states`.
    pub(super) fn charge(&mut self, states: usize) -> Result<(), Stop> {
        let numbers = self.legs.last().map_or(0, |last| size_of_val(&last.origins[..]));
        self.memory.resize(self.bytes + numbers + states.saturating_mul(WAY_BYTES))
    }

    fn push(&mut self, leg: Leg) {
        self.bytes += leg.origins.len() * WAY_BYTES + 2 * size_of::<Leg>();
        self.legs.push(leg);
    }

    /// Adds `leg`, and drops the ways that no later one continues. Most die within a leg or two. See
    /// [`Monitor::check_unless_saved`](frogbit_search::Monitor::check_unless_saved).
    pub(super) fn record(&mut self, leg: Leg, run: &Run) -> Result<(), Stop> {
        const DEAD: u32 = u32::MAX;
        self.push(leg);
        let recent = self.legs.len().saturating_sub(4);
        for index in (recent + 1..self.legs.len()).rev() {
            let [earlier, later, ..] = &mut self.legs[index - 1..] else { break };
            let mut numbers = vec![DEAD; earlier.origins.len()];
            for origins in later.origins.chunks(RUN) {
                run.monitor().check_unless_saved()?;
                origins.iter().for_each(|&origin| numbers[origin as usize] = 0);
            }
            let mut kept = 0;
            for (old, number) in numbers.iter_mut().enumerate().filter(|(_, new)| **new != DEAD) {
                earlier.origins[kept] = earlier.origins[old];
                earlier.choices[kept] = earlier.choices[old];
                (*number, kept) = (kept as u32, kept + 1);
            }
            for origins in later.origins.chunks_mut(RUN) {
                run.monitor().check_unless_saved()?;
                origins.iter_mut().for_each(|origin| *origin = numbers[*origin as usize]);
            }
            self.bytes -= (numbers.len() - kept) * WAY_BYTES;
            earlier.origins.truncate(kept);
            earlier.origins.shrink_to_fit();
            earlier.choices.truncate(kept);
            earlier.choices.shrink_to_fit();
        }
        Ok(())
    }
}
