//! Finding a game within a ceiling on its length: one round of iterative deepening.

use super::Fold;
use crate::{BigUint, Puzzle};

/// The value of a position from which no game wins. Other values are lower bounds on the moves left.
const LOST: u32 = u32::MAX;

/// Asks for games of at most a given length.
#[derive(Clone, Debug)]
pub struct Find {
    ceiling: usize,
    bound: Option<usize>,
}

impl Find {
    /// Asks for games of at most `ceiling` moves.
    pub const fn within(ceiling: usize) -> Self {
        Self { ceiling, bound: None }
    }

    /// The most moves that a game may have.
    pub const fn ceiling(&self) -> usize {
        self.ceiling
    }

    /// After a search that found no game: the least length that the ceiling cut off, or `None` if it
    /// cut nothing off and no game of any length wins.
    pub const fn bound(&self) -> Option<usize> {
        self.bound
    }

    /// Notes that the ceiling cut off games of `length` moves or more.
    pub fn cut_off(&mut self, length: Option<usize>) {
        self.bound = self.bound.into_iter().chain(length).min();
    }

    #[inline]
    fn settles(&self, moves_left: u32, depth: usize) -> Option<u32> {
        (moves_left == LOST || depth + moves_left as usize > self.ceiling).then_some(moves_left)
    }
}

impl<P: Puzzle> Fold<P> for Find {
    type Value = u32;
    const SEEKS_GOALS: bool = true;

    fn fork(&self) -> Self {
        Self::within(self.ceiling)
    }

    fn join(&mut self, other: Self) {
        self.cut_off(other.bound);
    }

    fn add_root_value(&mut self, &value: &u32, depth: usize, _: &BigUint) {
        self.cut_off((value != LOST).then(|| depth + value as usize - 1));
    }

    #[inline]
    fn dead_end() -> u32 {
        LOST
    }

    #[inline]
    fn goal() -> u32 {
        0
    }

    #[inline]
    fn accumulate(parent: &mut u32, child: &u32, _: u32) {
        *parent = (*parent).min(child.saturating_add(1));
    }

    #[inline]
    fn settle(&mut self, is_goal: bool, bound: u32, depth: usize) -> Option<u32> {
        // Half the range keeps a huge bound from passing for `LOST` on its way up.
        self.settles(if is_goal { 0 } else { bound.clamp(1, LOST / 2) }, depth)
    }

    #[inline]
    fn to_entry(&self, &value: &u32) -> Option<u64> {
        Some(value.into())
    }

    #[inline]
    fn entry_value(&self, word: u64, depth: usize) -> Option<u32> {
        self.settles(word as u32, depth)
    }
}
