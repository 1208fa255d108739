//! Looking ahead of a frontier, a different one in each lane: dropping those that cannot be
//! completed, and forgetting what no completion depends on.

use frogbit_engine::board::{Bitboard, Lanes, Layout, Lazy, Words, by_direction};

use super::scan_order::{Window, here};
use super::state::{DONE, ENDED, Frontier};
use crate::Rules;
use crate::prune::{Constraints, Guarded, Moves, Propagator, Waste};

/// How often the rules feed one another.
const ROUNDS: usize = 3;

const UNTIMED: &str = "planes of one word are never given up";

type Plane<'a, L> = Bitboard<Guarded<'a, Words<1>>, L>;

/// What is deduced from some frontiers.
pub(super) struct LookAhead<'a, L: Lanes>(Propagator<Guarded<'a, Words<1>>, L>);

impl<'a, L: Lanes> LookAhead<'a, L> {
    /// It makes blue the red cells of `frontier` that nothing will point at.
    #[inline(always)]
    pub(super) fn new<const N: usize>(
        frontier: &mut Frontier<L, N>,
        window: &Window,
        layout: Layout,
        rules: Rules,
    ) -> Self {
        let Frontier { red, needy, entered, left, flags, .. } = *frontier;
        let (zero, here) = (red.splat(0), here(N));
        let (behind, entered, left) =
            (zero.splat((1 << here) - 1), entered << here | window.frog, left << here);
        let white = zero.splat(window.white);
        let (free, loose) = (white & !(behind | red | entered | left), entered ^ left);

        let (geometry, two_moves) = (Guarded::new(layout, None), 2 * (layout.stride() as u32 + 1));
        let moves = Moves(
            by_direction!(direction => plane(geometry, zero.splat(window.landings[direction as usize]))),
        );
        let known = Constraints {
            white: plane(geometry, free | needy | red & behind & window.unwatched),
            blocked: plane(geometry, white & behind & !red | entered | left),
            heads: plane(geometry, loose & entered),
            tails: plane(geometry, loose & left),
            ends: zero.splat(1).when(flags & ENDED),
            in_view: zero.splat((2 << (here + two_moves).min(63 - two_moves)) - 1)
                & !(window.unwatched | window.past_square),
            moves,
        };
        let mut propagator = Propagator::new(known);
        propagator.begin().expect(UNTIMED);
        for _ in 0..ROUNDS {
            propagator.narrow(rules).expect(UNTIMED);
        }
        let pointed = propagator.known.moves.pointers().once.words()[0];
        let unfinished = (free | needy | loose).when(flags & DONE);
        propagator.lost = propagator.lost | unfinished | needy & !pointed | red & (entered | left);
        frontier.red = red & !(behind & !pointed);
        Self(propagator)
    }

    /// Not zero where the frontier cannot be completed.
    #[inline(always)]
    pub(super) fn lost(&self) -> L {
        self.0.lost
    }

    /// See [`Propagator::waste`].
    #[inline(always)]
    pub(super) fn waste(self) -> Waste<Guarded<'a, Words<1>>, L> {
        self.0.waste(&self.0.useful_moves())
    }
}

#[inline(always)]
pub(super) fn plane<L: Lanes>(geometry: Guarded<'_, Words<1>>, word: L) -> Plane<'_, L> {
    Lazy::repeating(geometry, word).eval()
}
