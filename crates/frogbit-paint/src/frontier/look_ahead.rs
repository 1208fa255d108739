//! Looking ahead of a frontier, a different one in each lane: dropping those that cannot be
//! completed, and forgetting what no completion depends on.

use frogbit_engine::board::{Fixed, Grid, Lanes, Layout};

use super::scan_order::Window;
use super::state::{DONE, ENDED, Frontier, HERE};
use crate::Rules;
use crate::prune::{Constraints, Propagator};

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

    let grid = Grid::new(zero, Fixed::<1>, layout);
    let mut moves = [[zero]; 8];
    for (moves, landings) in moves.iter_mut().zip(window.landings) {
        *moves = [zero.splat(landings)];
    }
    let known = Constraints {
        white: [free | needy],
        blocked: [white & behind & !red | entered | left],
        heads: [loose & entered],
        tails: [loose & left],
        ends: zero.splat(1).when(flags.masked(ENDED)),
        in_view: zero.splat((2 << (HERE as usize + 2 * (layout.stride() + 1))) - 1),
        moves,
    };
    let mut propagator = Propagator::new(&grid, known);
    for _ in 0..ROUNDS {
        propagator.narrow(rules);
    }
    let pointed = propagator.pointed(0);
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
