//! Counting solutions.
//!
//! Counts begin in one word each. A sum that would overflow stays as two entries, which is still exact, and
//! after that step the whole layer moves to wider counts.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use frogbit_search::{BigUint, Stop, big_of};
use smallvec::SmallVec;

use super::erased::{Expand, Heritage};
use super::merging::Values;
use super::older_formats::{COUNT_WORDS, with_work_in_hand};
use super::states::States;
use super::tally::Tally;
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// A checkpoint first says whether its counts are written as single numbers, or as numbers of any size.
const IN_ONE_WORD: usize = 0;
const OF_ANY_SIZE: usize = 1;

pub(super) struct Counts {
    states: States,
    sums: Sums,
    /// Whether a state may stand in several entries, as it does for one step after an overflow.
    has_repeats: bool,
    pub(super) total: BigUint,
}

/// Adds counts, whose lowest word comes first.
#[derive(Default)]
struct Sums {
    /// If so, the next step must first widen them all.
    has_overflowed: AtomicBool,
}

impl Values for Sums {
    const WORDS: Option<usize> = None;

    #[inline(always)]
    fn clear(&self, count: &mut [u64]) {
        count.fill(0);
    }

    #[inline(always)]
    fn merge(&self, sum: &mut [u64], count: &[u64]) -> bool {
        let carry = add(sum, count);
        if carry {
            self.take_back(sum, count);
        }
        !carry
    }
}

impl Sums {
    #[cold]
    fn take_back(&self, sum: &mut [u64], count: &[u64]) {
        let mut borrow = false;
        for (word, &less) in sum.iter_mut().zip(count) {
            (*word, borrow) = word.borrowing_sub(less, borrow);
        }
        self.has_overflowed.store(true, Relaxed);
    }
}

/// Adds `count` to `sum`, and returns the carry out of its last word.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], count: &[u64]) -> bool {
    let mut carry = false;
    for (word, &more) in sum.iter_mut().zip(count) {
        (*word, carry) = word.carrying_add(more, carry);
    }
    carry
}

impl Counts {
    /// No state yet. See [`States::new`].
    pub(super) fn new(key_words: Option<usize>, run: &Run) -> Self {
        let states = States::new(key_words, 1, run);
        Self { states, sums: Sums::default(), has_repeats: false, total: BigUint::ZERO }
    }
}

impl Tally for Counts {
    fn states(&mut self) -> &mut States {
        &mut self.states
    }

    fn distinct(&self, run: &Run) -> Result<usize, Stop> {
        if !self.has_repeats {
            return Ok(self.states.len());
        }
        let mut keys = Vec::new();
        self.states.for_each(run, |key, _| keys.push(SmallVec::<[u64; 2]>::from(key)))?;
        keys.sort_unstable();
        keys.dedup();
        Ok(keys.len())
    }

    fn advance(&mut self, _: usize, expand: Expand, run: &Run) -> Result<(), Stop> {
        let Self { states, sums, .. } = self;
        let was_mid_step = states.is_mid_step();
        if *sums.has_overflowed.get_mut() && !was_mid_step {
            states.widen(0, states.spacing.value + 1 + states.spacing.value / 8, run)?;
            *sums = Sums::default();
        }
        let stepped = states.advance((sums, Heritage::Count), expand, run);
        self.has_repeats = *sums.has_overflowed.get_mut() || was_mid_step || stepped.is_err();
        stepped
    }

    fn collect(&mut self, accepts: &dyn Fn(&[u64]) -> bool, run: &Run) -> Result<(), Stop> {
        self.states.for_each(run, |key, count| {
            if accepts(key) {
                self.total += big_of(count);
            }
        })
    }

    fn restart(&mut self, first: &[u64], run: &Run) -> Result<(), Stop> {
        self.states.clear(1, run);
        self.sums = Sums::default();
        self.states.add([(first, [1])].into_iter(), run)
    }

    fn save(&self, to: &mut Writer) -> io::Result<()> {
        if self.states.spacing.value == 1 {
            to.number(IN_ONE_WORD as u64)?;
            self.states.save(to, &|count, to| to.number(count[0]))?;
        } else {
            to.number(OF_ANY_SIZE as u64)?;
            // Each has all its words, so that the first tells the reader how much room they need.
            self.states.save(to, &|count, to| to.words(count))?;
        }
        to.big(&self.total)
    }

    fn load(&mut self, from: &mut Reader, _: usize, run: &Run) -> Result<(), Halt> {
        let kind = from.below(COUNT_WORDS.len())?;
        self.states.clear(COUNT_WORDS[kind], run);
        // The file does not say whether a sum has overflowed. If one has, a part of it fills all its bits.
        let mut longest_full = 0;
        self.states.load(from, &self.sums, run, &mut |from, _, count| {
            match kind {
                IN_ONE_WORD => count.push(from.number()?),
                _ => from.words(count)?,
            }
            if count.last().is_some_and(|top| top >> 63 == 1) {
                longest_full = count.len().max(longest_full);
            }
            Ok(())
        })?;
        *self.sums.has_overflowed.get_mut() = longest_full == self.states.spacing.value;
        self.has_repeats = true;
        if let Some(from) = with_work_in_hand(from) {
            self.total = from.big()?;
        }
        Ok(())
    }
}
