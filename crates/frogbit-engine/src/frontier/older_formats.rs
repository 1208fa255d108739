//! Reading the sweeps that older formats hold.
//!
//! Format 1 was saved only between legs, and counts those rather than steps. So its ways have only a cost,
//! and it has no unfinished step, no result of earlier shares and no share.
//!
//! A file of format 2 may have [`Halvings`].

use std::io;

use frogbit_search::hash_words;

use super::erased::AnyBatched;
use crate::checkpoint::{Reader, Writer};

/// For each kind of count that a file may name, the least words that a count needs. Only older files name the
/// last three, and write them as numbers of any size.
pub(super) const COUNT_WORDS: [usize; 5] = [1, 1, 2, 4, 12];

/// The steps that a file has done, from the number that it `gives`.
pub(super) fn steps_done(from: &Reader, gives: usize, leg: usize) -> usize {
    if from.format() == 1 { gives.saturating_mul(leg) } else { gives }
}

/// The origin and the choices of the way to the state at `place`.
pub(super) fn way_within_leg(from: &mut Reader, place: u32) -> io::Result<(u64, u64)> {
    if from.format() == 1 { Ok((place.into(), 0)) } else { Ok((from.number()?, from.number()?)) }
}

/// `from`, if the file has the parts that only a sweep in mid-step or in shares needs.
pub(super) fn with_work_in_hand(from: &mut Reader) -> Option<&mut Reader> {
    (from.format() > 1).then_some(from)
}

/// How a sweep was split by a release that could not spill. At the memory limit it dropped half of a layer, and left
/// that half for a later share, which sweeps from the first step again. No new halving is ever made.
///
/// Each has the steps after which it was made, and whether the present share is its second half.
#[derive(Default)]
pub(super) struct Halvings(Vec<(usize, bool)>);

impl Halvings {
    const MOST: usize = 16;

    pub(super) fn any_after(&self, done: usize) -> bool {
        self.0.iter().any(|&(after, _)| after == done)
    }

    /// Whether the present share has the state with this `key`, after `done` steps.
    pub(super) fn hold(&self, done: usize, specification: &dyn AnyBatched, key: &[u64]) -> bool {
        let bits = || (hash_words(&[specification.lasting_part(key)]) & 3) | hash_words(key) << 2;
        let mut halvings = self.0.iter().filter(|&&(after, _)| after == done).zip(0..);
        halvings.all(|(&(_, is_second), bit)| (bits() >> bit & 1 == 1) == is_second)
    }

    /// Whether another share comes after the present one.
    pub(super) fn has_next(&self) -> bool {
        self.0.iter().any(|&(_, is_second)| !is_second)
    }

    /// Goes on to the next share.
    pub(super) fn next(&mut self) {
        while self.0.pop_if(|(_, is_second)| std::mem::replace(is_second, true)).is_some() {}
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.0.len() as u64)?;
        self.0
            .iter()
            .try_for_each(|&(after, is_second)| to.number(2 * after as u64 + u64::from(is_second)))
    }

    pub(super) fn load(from: &mut Reader) -> io::Result<Self> {
        let len = from.below(Self::MOST + 1)?;
        let read = |_| from.below(usize::MAX).map(|number| (number / 2, number % 2 == 1));
        (0..len).map(read).collect::<io::Result<_>>().map(Self)
    }
}
