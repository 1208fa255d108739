//! The trait for the stack of a depth-first search that has no table and no order. It holds one list of positions, or
//! *ply*, for each depth.

use std::ops::Range;

use crate::{Monitor, Stop};

/// Which children plies keep.
#[derive(Clone, Copy)]
pub enum Kept {
    /// Every child. A goal has none.
    Every,
    /// Those that could win within some more moves, apart from any that returns to its grandparent.
    Within,
    /// Those that are neither lost nor won. The goals are counted.
    Unfinished,
}

/// A [`Kept`] as a type, so that only the plies that a search asks for are compiled.
pub trait Keeps: 'static {
    /// Which children.
    const KEPT: Kept;
}

pub(crate) struct KeepsEvery;
pub(crate) struct KeepsWithin;
pub(crate) struct KeepsUnfinished;

impl Keeps for KeepsEvery {
    const KEPT: Kept = Kept::Every;
}

impl Keeps for KeepsWithin {
    const KEPT: Kept = Kept::Within;
}

impl Keeps for KeepsUnfinished {
    const KEPT: Kept = Kept::Unfinished;
}

/// A position of the first ply.
pub struct PlyRoot<'a, S> {
    /// The position.
    pub state: &'a S,
    /// Where positions repeat and it is no start: the position before it, and the number of the move
    /// from there.
    pub previous: Option<(&'a S, u32)>,
}

/// What came of a batch.
#[derive(Default)]
pub struct Expansion {
    /// The children that were made.
    pub made: u64,
    /// Those that were kept.
    pub kept: usize,
    /// The fewest moves that a child needed which was dropped for needing too many.
    pub least_cut: Option<u64>,
    /// For [`Kept::Within`], the place of the first goal that was kept.
    pub goal: Option<usize>,
    /// For [`Kept::Unfinished`], the number of goals.
    pub goals: u64,
}

/// One list of positions, or *ply*, for each depth. [`Puzzle::plies`](crate::Puzzle::plies) makes them.
pub trait Plies<S> {
    /// Replaces ply `ply + 1` with the children of `parents` of ply `ply`, parent by parent. Only
    /// [`Kept::Within`] heeds the `moves_left` after a child.
    fn expand(
        &mut self,
        ply: usize,
        parents: Range<usize>,
        moves_left: u64,
        monitor: &Monitor,
    ) -> Result<Expansion, Stop>;
    /// A position.
    fn state(&self, ply: usize, place: usize) -> S;
    /// The place of a position's parent, and the number of the move from there.
    fn step(&self, ply: usize, place: usize) -> (usize, u32);
    /// The memory that they take.
    fn bytes(&self) -> usize;
}
