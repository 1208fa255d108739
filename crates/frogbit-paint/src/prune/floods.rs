//! The two flood fills: over the white cells, and along the moves that are still possible.
//!
//! Each pass of a flood must wait for the one before. So they run in one loop, where on small planes the
//! processor works on one while the other waits.

use frogbit_engine::board::{Bitboard, Directions, Geometry, Lanes, each_direction};

use super::guarded::in_registers;
use super::{Constraints, Moves, Timed};

/// A flood gives up after this many word updates, so that one node of a huge board stays short.
const MOST_WORK: usize = 1 << 18;

/// In which lanes each flood is wanted: those that are not zero.
pub(super) struct Floods<L> {
    pub(super) islands: L,
    pub(super) reach: L,
    /// Whether to assume that the white cells were in one piece before the last move. Each piece then touches a
    /// cell that the move painted, so it is enough to join the white cells within two steps of the frog. A wrong
    /// assumption only prunes less.
    pub(super) was_whole: bool,
}

/// What the floods found.
pub(super) struct Flooded<G: Geometry, L: Lanes> {
    /// Not zero where the white cells are in several pieces.
    pub(super) is_split: L,
    /// No chain of possible moves leads from the frog to any other cell.
    pub(super) reached: Bitboard<G, L>,
}

impl<L: Lanes> Floods<L> {
    #[inline(always)]
    pub(super) fn run<G: Timed>(self, known: &Constraints<G, L>) -> Flooded<G, L> {
        let Constraints { white, heads: frog, moves, .. } = known;
        let mut to_join = white.when(self.islands);
        if self.was_whole {
            to_join &= dilated(&dilated(frog));
        }
        let (mut island, mut reached) = (to_join.lowest(), frog.when(self.reach));
        let (mut joining, mut reaching, mut is_short) = (self.islands, self.reach, white.zero());
        let is_small = const { in_registers::<G::Storage>() };
        for _ in 0..MOST_WORK.div_ceil(2 * white.words().len()) {
            if is_small || joining.nonzero_lanes() > 0 {
                let grew = spread_over(white, &mut island);
                is_short = (&to_join - &island).any();
                joining = is_short.when(grew);
            }
            if is_small || reaching.nonzero_lanes() > 0 {
                reaching = spread_along(moves, &mut reached);
            }
            if (joining | reaching).nonzero_lanes() == 0 {
                break;
            }
        }
        // A flood that was not wanted, or was given up, shows nothing.
        reached |= (!frog).when(reaching | reaching.splat(1).unless(self.reach)) | frog;
        Flooded { is_split: is_short.unless(joining), reached }
    }
}

/// Grows `cells` within `white`. Returns a word that is zero where they can grow no more.
#[inline(always)]
fn spread_over<G: Geometry, L: Lanes>(white: &Bitboard<G, L>, cells: &mut Bitboard<G, L>) -> L {
    if const { in_registers::<G::Storage>() } {
        let grown = dilated(cells) & white;
        let before = std::mem::replace(cells, grown);
        (&*cells - &before).any()
    } else {
        cells.flood_onto(Directions::KING, |_| white, 2)
    }
}

/// The same along `moves`.
#[inline(always)]
fn spread_along<G: Timed, L: Lanes>(moves: &Moves<G, L>, cells: &mut Bitboard<G, L>) -> L {
    if const { in_registers::<G::Storage>() } {
        let (before, mut between) = (cells.lazy().eval(), cells.lazy().eval());
        each_direction!(diagonal => {
            between |= before.lazy().shifted(diagonal) & moves.landings(diagonal);
        }; B D F H);
        *cells |= &between;
        each_direction!(straight => {
            *cells |= between.lazy().shifted(straight) & moves.landings(straight);
        }; A C E G);
        (&*cells - &before).any()
    } else {
        cells.flood_onto(Directions::KING, |direction| &moves.0[direction], 2)
    }
}

/// `cells` and their neighbours, in four shifts rather than eight.
#[inline(always)]
fn dilated<G: Geometry, L: Lanes>(cells: &Bitboard<G, L>) -> Bitboard<G, L> {
    let wide = (cells | cells.lazy().shifted((0, 1)) | cells.lazy().shifted((0, -1))).eval();
    (&wide | wide.lazy().shifted((1, 0)) | wide.lazy().shifted((-1, 0))).eval()
}
