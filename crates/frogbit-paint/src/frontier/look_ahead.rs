//! Looking ahead of a frontier, a different one in each lane: dropping those that cannot be
//! completed, and forgetting what no completion depends on.

use frogbit_engine::board::{Bitboard, Lanes, Layout, Lazy, Words, by_direction};

use super::scan_order::{HERE, Window};
use super::state::{DONE, ENDED, Frontier};
use crate::Rules;
use crate::prune::{Constraints, Guarded, Moves, Propagator};

/// How often the rules feed one another.
const ROUNDS: usize = 3;

const BEHIND: u64 = (1 << HERE) - 1;

/// What lies ahead of some frontiers.
pub(super) struct LookAhead<L> {
    /// Not zero if no game completes the frontier.
    pub(super) lost: L,
    /// The first word of its key, with the red cells that nothing will point at made blue.
    pub(super) first: L,
    /// Twice the landings still to come is at least the white cells ahead plus this, less [`BIAS`].
    pub(super) debt: L,
}

/// Keeps [`LookAhead::debt`] from being negative.
pub(super) const BIAS: usize = 64;

#[inline(always)]
pub(super) fn look_ahead<L: Lanes>(
    [first, second]: [L; 2],
    window: &Window,
    layout: Layout,
    rules: Rules,
    with_debt: bool,
) -> LookAhead<L> {
    let zero = first.splat(0);
    let Frontier { red, needy, entered, left, flags, .. } = Frontier::unpack([first, second]);
    let (behind, landed, left) = (zero.splat(BEHIND), entered.up_by(HERE), left.up_by(HERE));
    let (entered, white) = (landed | zero.splat(window.frog), zero.splat(window.white));
    let (free, loose) = (white & !(behind | red | entered | left), entered ^ left);

    let geometry = Guarded::new(layout, None);
    let moves = Moves(
        by_direction!(direction => set(geometry, zero.splat(window.landings[direction as usize]))),
    );
    let known = Constraints {
        white: set(geometry, free | needy),
        blocked: set(geometry, white & behind & !red | entered | left),
        heads: set(geometry, loose & entered),
        tails: set(geometry, loose & left),
        ends: zero.splat(1).when(flags.masked(ENDED)),
        in_view: zero.splat((2 << (HERE as usize + 2 * (layout.stride() + 1))) - 1),
        moves,
    };
    let mut propagator = Propagator::new(known);
    for _ in 0..ROUNDS {
        propagator.narrow(rules);
    }
    let pointed = propagator.known.moves.pointers().once.words()[0];
    let unfinished = (free | needy | loose).when(flags.masked(DONE));
    LookAhead {
        lost: propagator.lost | unfinished | needy & !pointed | red & (entered | left),
        first: first & !(behind & !pointed),
        // Each move still to be laid reddens at most one cell, and is the move in of one cell.
        debt: if with_debt {
            zero.splat(BIAS as u64) + (needy | landed).ones() + propagator.waste()
                - (red & !behind).ones()
        } else {
            zero
        },
    }
}

#[inline(always)]
fn set<L: Lanes>(geometry: Guarded<'_, Words<1>>, word: L) -> Bitboard<Guarded<'_, Words<1>>, L> {
    Lazy::repeating(geometry, word).eval()
}
