//! A position in a search, and the board that it lies on.

use frogbit_engine::board::{Directions, Layout, Rect, Size, Storage, Symmetry};

/// One word of the blue plane, then the same word of the red plane.
pub(super) type Chunk = [u64; 2];

/// Where the planes lie: they cover only the part of the board that is still in play.
pub(super) struct Frame {
    pub(super) layout: Layout,
    pub(super) area: Rect,
    pub(super) board: Size,
}

/// A bit for each of [`Symmetry::all`].
pub(super) type Symmetries = u8;

pub(super) const IDENTITY: Symmetries = 1;

pub(super) fn symmetries(keep: impl Fn(Symmetry) -> bool) -> Symmetries {
    Symmetry::all().zip(0..).map(|(symmetry, bit)| u8::from(keep(symmetry)) << bit).sum()
}

/// A position in a search.
///
/// Its planes are also its key. The frog's cell is set in both, and a blue cell that can no longer
/// block a move counts as red, so that positions with equal futures more often have equal keys.
#[derive(Clone)]
pub struct State<S: Storage> {
    pub(super) chunks: S::Array<Chunk>,
    pub(super) facts: Facts,
}

/// Chunk `index` of a position, after the frog on bit `frog` makes a legal move of `offset` bits.
#[inline(always)]
pub(super) fn after_move([blue, red]: Chunk, index: usize, frog: u32, offset: i32) -> Chunk {
    let only = |bit: u32| u64::from(bit as usize / 64 == index) << (bit % 64);
    // Off the board, the cell beyond is a guard bit or in no word at all.
    let [landing, beyond] =
        [offset, 2 * offset].map(|offset| only(frog.wrapping_add_signed(offset)));
    [blue | landing, red & !blue | landing | beyond]
}

/// What the pruner found.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Facts {
    /// The frog's bit.
    pub(super) frog: u32,
    pub(super) white: u32,
    pub(super) must_visit: u32,
    pub(super) perimeter: u32,
    pub(super) bound: u32,
    pub(super) lost: bool,
    pub(super) legal: Directions,
    pub(super) promising: Directions,
    pub(super) symmetries: Symmetries,
}
