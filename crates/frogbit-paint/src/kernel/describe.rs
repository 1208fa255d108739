//! Working out the key, the legal moves and the shape of a position. Unlike the pruner's verdict, which joins
//! them in a state, they follow from the position alone.

use frogbit_engine::Stop;
use frogbit_engine::board::{Bitboard, Directions, Geometry, Lanes, Storage, each_direction};

use super::paint::Paint;
use super::planes::Plane;
use super::state::State;
use crate::prune::{Timed, Verdict, shared_by_one_lane};
use crate::rules::{Facts, Symmetries};

/// A position in each lane, on its way to being a [`State`].
pub(super) struct Description<S: Storage, L: Lanes> {
    chunks: S::Array<[L; 2]>,
    frog: L,
    legal: L,
    white: L,
    perimeter: L,
}

impl<S: Storage, L: Lanes> Description<S, L> {
    #[inline(always)]
    pub(super) fn blank(puzzle: &Paint<S>, zero: L) -> Self {
        let chunks = S::array([zero; 2], puzzle.words());
        Self { chunks, frog: zero, legal: zero, white: zero, perimeter: zero }
    }

    /// Describes the positions that have these [planes](super::planes::Planes).
    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        puzzle: &Paint<S>,
        frog_bit: L,
        planes: [&Plane<S, L>; 2],
    ) -> Result<(), Stop> {
        shared_by_one_lane(
            frog_bit,
            #[inline(always)]
            || self.describe_inline(puzzle, frog_bit, planes),
        )
    }

    #[inline(always)]
    fn describe_inline(
        &mut self,
        puzzle: &Paint<S>,
        frog_bit: L,
        [white, blocked]: [&Plane<S, L>; 2],
    ) -> Result<(), Stop> {
        let (geometry, zero) = (white.geometry(), white.zero());
        let (frog, blue) = (Bitboard::single(geometry, frog_bit), (blocked - white).eval());
        let (sources, mut pointed, mut legal) = ((white | &frog).eval(), white.cleared(), zero);
        each_direction!(direction => {
            geometry.check()?;
            let landings = (white & sources.lazy().shifted(direction)).eval();
            pointed |= landings.lazy().shifted(direction);
            let own_landing = white & frog.lazy().shifted(direction);
            let is_legal = (own_landing - blue.lazy().shifted(direction.reversed())).any();
            legal = legal | zero.splat(1 << direction as u8).when(is_legal);
        });
        // A blue cell that no move can point at might as well be red.
        let blocking = (&blue & &pointed).eval();
        for (index, chunk) in self.chunks.as_mut()[..geometry.words()].iter_mut().enumerate() {
            let (blocking, frog) = (blocking.words()[index], frog.words()[index]);
            let red = !(white.words()[index] | blocking) & puzzle.inside.as_ref()[index];
            *chunk = [blocking | frog, red | frog];
        }
        let mut pairs = zero;
        each_direction!(direction => {
            geometry.check()?;
            pairs = pairs + (white & white.lazy().shifted(direction)).count();
        }; A B C D);
        (self.frog, self.legal, self.white) = (frog_bit, legal, white.count());
        self.perimeter = self.white.up_by(3) - pairs - pairs;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn state(
        &self,
        lane: usize,
        puzzle: &Paint<S>,
        verdict: &Verdict<L>,
        symmetries: Symmetries,
    ) -> State<S> {
        let mut chunks = S::array([0; 2], puzzle.words());
        for (chunk, [blue, red]) in
            chunks.as_mut()[..puzzle.words_in_use()].iter_mut().zip(self.chunks.as_ref())
        {
            *chunk = [blue.lanes()[lane], red.lanes()[lane]];
        }
        let number = |numbers: &L| numbers.lanes()[lane] as u32;
        let facts = Facts {
            frog: number(&self.frog),
            white: number(&self.white),
            must_visit: number(&verdict.must_visit),
            perimeter: number(&self.perimeter),
            bound: number(&verdict.bound),
            lost: verdict.lost.lanes()[lane] != 0,
            legal: Directions::from_bits(number(&self.legal) as u8),
            promising: Directions::from_bits(number(&verdict.promising) as u8),
            symmetries,
        };
        State { chunks, facts }
    }
}
