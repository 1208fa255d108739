//! The facts about a position that a search has worked out anyway, and shows to a heuristic.

use frogbit_engine::board::{Directions, Layout, Rect, Size};

/// One word of the blue plane, then the same word of the red plane.
pub(crate) type Chunk = [u64; 2];

/// Where the planes lie: they cover only the part of the board that is still in play.
pub(crate) struct Frame {
    pub(crate) layout: Layout,
    pub(crate) area: Rect,
    pub(crate) board: Size,
}

/// A bit for each of `Symmetry::all`.
pub(crate) type Symmetries = u8;

/// What the pruner found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Facts {
    /// The frog's bit.
    pub(crate) frog: u32,
    pub(crate) white: u32,
    pub(crate) must_visit: u32,
    pub(crate) perimeter: u32,
    pub(crate) bound: u32,
    pub(crate) lost: bool,
    pub(crate) legal: Directions,
    pub(crate) promising: Directions,
    pub(crate) symmetries: Symmetries,
}
