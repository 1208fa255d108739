//! The entries of an exploration by merging: a position, and the layer in which it was first reached.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::layered::{Codec, Merge};
use crate::puzzle::{Packing, same_state};
use crate::sieve::retain_unpredictable;
use crate::{Puzzle, exact_hash};

/// Two bits in the middle of a hash, which do not pick its slot, hold the age.
const AGE_AT: u32 = 32;
const AGE: u64 = 3 << AGE_AT;
/// On disk, one word has the ages of so many entries, and above them their number.
const GROUP: usize = 28;

/// In one of the last three layers, the distance modulo 3. Checkpoints hold these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Age(pub(super) u8);

impl Age {
    /// That of any earlier layer.
    pub(super) const OLD: Self = Self(3);

    pub(super) fn at(distance: usize) -> Self {
        Self((distance % 3) as u8)
    }
}

#[derive(Clone)]
pub(super) struct Entry<S> {
    tag: u64,
    pub(super) state: S,
}

impl<S> Entry<S> {
    #[inline(always)]
    pub(super) fn new(hash: u64, age: Age, state: S) -> Self {
        let mut entry = Self { tag: hash, state };
        entry.set_age(age);
        entry
    }

    #[inline(always)]
    pub(super) fn of<P: Puzzle<State = S>>(puzzle: &P, age: Age, state: S) -> Self {
        let hash = exact_hash(puzzle.key(&state).as_ref());
        Self::new(hash, age, state)
    }

    #[inline(always)]
    pub(super) fn age(&self) -> Age {
        Age((self.tag >> AGE_AT) as u8 & 3)
    }

    #[inline(always)]
    pub(super) fn set_age(&mut self, Age(age): Age) {
        self.tag = self.tag & !AGE | u64::from(age) << AGE_AT;
    }
}

/// The merge that makes one layer.
pub(super) struct Making<'a, P> {
    puzzle: &'a P,
    new: Age,
    /// That of the layer two before, which no later move of a reversible puzzle leads to.
    passed: Age,
    /// The new positions of the partitions that are finished.
    pub(super) len: AtomicU64,
}

impl<'a, P> Making<'a, P> {
    pub(super) fn new(puzzle: &'a P, distance: usize) -> Self {
        Self { puzzle, new: Age::at(distance), passed: Age::at(distance + 1), len: 0.into() }
    }
}

impl<P: Puzzle> Merge<Entry<P::State>> for Making<'_, P> {
    #[inline(always)]
    fn hash(&self, entry: &Entry<P::State>) -> u64 {
        entry.tag & !AGE
    }

    #[inline(always)]
    fn same(&self, one: &Entry<P::State>, other: &Entry<P::State>) -> bool {
        self.hash(one) == self.hash(other) && same_state(self.puzzle, &one.state, &other.state)
    }

    #[inline(always)]
    fn merge(&self, known: &mut Entry<P::State>, entry: &Entry<P::State>) -> bool {
        known.tag = std::hint::select_unpredictable(known.age() == self.new, entry.tag, known.tag);
        true
    }

    fn finish(&self, entries: &mut Vec<Entry<P::State>>) {
        if P::REVERSIBLE {
            retain_unpredictable(entries, |entry| entry.age() != self.passed);
        } else {
            for entry in &mut *entries {
                entry.set_age(if entry.age() == self.passed { Age::OLD } else { entry.age() });
            }
        }
        let new = entries.iter().filter(|entry| entry.age() == self.new).count();
        self.len.fetch_add(new as u64, Relaxed);
    }
}

impl<P: Puzzle> Codec<Entry<P::State>> for Packing<'_, P> {
    fn encode(&self, entries: &[Entry<P::State>], words: &mut Vec<u64>) {
        for group in entries.chunks(GROUP) {
            let ages = group.iter().rfold(0, |ages, entry| ages << 2 | u64::from(entry.age().0));
            words.push((group.len() as u64) << (2 * GROUP) | ages);
            group.iter().for_each(|entry| self.pack(&entry.state, words));
        }
    }

    fn decode(&self, mut words: &[u64], entries: &mut Vec<Entry<P::State>>) {
        while let [ages, others @ ..] = words {
            let len = (ages >> (2 * GROUP)) as usize;
            entries.extend((0..len).map(|place| {
                let state = self.unpack(&others[place * self.width..][..self.width]);
                Entry::of(self.puzzle, Age((ages >> (2 * place)) as u8 & 3), state)
            }));
            words = &others[len * self.width..];
        }
    }
}
