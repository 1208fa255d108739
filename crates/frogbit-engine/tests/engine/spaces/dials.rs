//! A puzzle in lanes, with ranks.

use frogbit_engine::board::Lanes;
use frogbit_engine::ranks::Digits;
use frogbit_engine::{LanePuzzle, Ranks};

/// So many dials with so many marks, of which a move turns one by a mark either way.
#[derive(Clone, Copy)]
pub(super) struct Dials<const DIALS: usize> {
    pub(super) marks: u64,
    /// The base of the ranks, which is wrong unless it is the marks.
    pub(super) base: u32,
    pub(super) end: u64,
}

impl<const DIALS: usize> Dials<DIALS> {
    pub(super) fn new(marks: u32) -> Self {
        Self { marks: marks.into(), base: marks, end: marks.pow(DIALS as u32).into() }
    }
}

impl<const DIALS: usize> LanePuzzle for Dials<DIALS> {
    type State = [u64; DIALS];
    const REVERSIBLE: bool = true;

    fn start(&self) -> [u64; DIALS] {
        [0; DIALS]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, dials: &[L; DIALS]) -> L {
        dials[0].splat(0)
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, dials: &[L; DIALS]) -> impl AsRef<[L]> {
        [dials[0].splat((1 << (2 * DIALS)) - 1)]
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, &(mut dials): &[L; DIALS], mv: L) -> [L; DIALS] {
        let turn = mv.splat(self.marks - 2).when(mv & 1) + 1;
        for (dial, number) in dials.iter_mut().zip(0..) {
            let sum = *dial + turn.unless(mv >> 1 ^ number);
            *dial = sum - sum.splat(self.marks).unless(sum.less_than(sum.splat(self.marks)));
        }
        dials
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, &dials: &[L; DIALS]) -> impl AsRef<[L]> {
        dials
    }
    fn ranks(&self) -> Option<Ranks> {
        Some(Ranks::Dense(self.end))
    }
    #[inline(always)]
    fn rank<L: Lanes>(&self, dials: &[L; DIALS]) -> L {
        Digits::new(self.base, DIALS).unwrap().rank(dials)
    }
    #[inline(always)]
    fn unrank<L: Lanes>(&self, rank: L) -> [L; DIALS] {
        let mut dials = [rank; DIALS];
        Digits::new(self.base, DIALS).unwrap().unrank(rank, &mut dials);
        dials
    }
}
