//! A puzzle's positions, as the searches see them: behind dynamic calls.
//!
//! Only the adapter implements these traits. Where a method takes a second value, that must come from
//! the same kernel, or it panics.

use std::ops::Range;

use super::{Batch, Expanded, Node, Request};
use crate::puzzle::{Expansion, Line, PlyRoot, Shape};
use crate::{MAX_COST, Monitor, Stop};

/// One position. The searches use these only where work begins or changes hands.
pub type State<'k> = Box<dyn AnyState<'k> + 'k>;

/// A list of positions, which the searches name by their places. For a beam it can also keep moves in their stead.
pub type States<'k> = Box<dyn AnyStates<'k> + 'k>;

/// Something that a kernel made. No other crate can name this, and so none can implement the rest.
pub trait Owned: Send + Sync {
    /// The address of the kernel's adapter.
    fn owner(&self) -> *const ();
}

/// A position, and the move that made it.
pub struct Played<'k> {
    /// The position.
    pub state: State<'k>,
    /// The cost of the move.
    pub cost: u64,
    /// See [`Puzzle::multiplicity`](crate::Puzzle::multiplicity).
    pub ways: u32,
}

impl Played<'_> {
    /// The total after this move, from a position that was reached for `total`.
    pub fn cost_after(&self, total: u64) -> u64 {
        (total + self.cost).min(MAX_COST)
    }
}

/// The methods of a [`State`].
pub trait AnyState<'k>: Owned {
    /// A copy.
    fn copied(&self) -> State<'k>;
    /// Whether it carries what it inherited in a depth-first search.
    fn has_legacy(&self) -> bool;
    /// Whether it is won.
    fn is_goal(&self) -> bool;
    /// See [`Puzzle::bound`](crate::Puzzle::bound).
    fn bound(&self) -> Option<u32>;
    /// The same, but 0 for a goal, and else at least the cost of a move if that is known.
    fn cost_left(&self) -> Option<u64>;
    /// Its key.
    fn key(&self) -> Vec<u64>;
    /// The position after the move with this `number`, or `None` if it has fewer moves.
    fn play(&self, number: u32, monitor: &Monitor) -> Result<Option<Played<'k>>, Stop>;
    /// The positions after each of its moves, lost or not.
    fn play_all(&self, monitor: &Monitor) -> Result<Vec<Played<'k>>, Stop>;
}

/// The methods of [`States`].
pub trait AnyStates<'k>: Owned {
    /// Adds a copy of `state`, and returns its place.
    fn push(&mut self, state: &State<'k>) -> u32;
    /// Adds copies of some positions of `other`.
    fn extend_from(&mut self, other: &dyn AnyStates<'k>, places: &[u32]);
    /// Keeps the first `len` positions.
    fn truncate(&mut self, len: usize);
    /// Of the positions from `first` on, keeps only those of `nodes`, which must be in their order. They get new places.
    fn compact(&mut self, first: usize, nodes: &mut [Node]);
    /// The memory of what its positions have inherited.
    fn inherited_bytes(&self) -> usize;
    /// A copy of one position, with what it has inherited.
    fn get(&self, place: u32) -> State<'k>;
    /// Replaces `words` with the keys of the positions of `nodes`, end to end.
    fn keys(&self, nodes: &[Node], words: &mut Vec<u64>);
    /// Replaces `words` with the key of one position.
    fn key(&self, place: u32, words: &mut Vec<u64>);
    /// Whether a position has the same key as one of `other`.
    fn has_same_key(&self, place: u32, other: &dyn AnyStates<'k>, other_place: u32) -> bool;

    /// Drops all the positions, and keeps only the moves that made those of `nodes`. The `place` of each is then that of its move.
    fn keep_moves(&mut self, nodes: &mut [Node]);
    /// Adds some of the moves that `other` has kept.
    fn extend_moves(&mut self, other: &dyn AnyStates<'k>, places: &[u32]);
    /// Drops the moves that it has kept.
    fn clear_moves(&mut self);
    /// Adds the position of each of `nodes`, by playing its move among `moves` from its parent among `parents`.
    fn replay(
        &mut self,
        nodes: &[Node],
        parents: &dyn AnyStates<'k>,
        moves: &dyn AnyStates<'k>,
        monitor: &Monitor,
    ) -> Result<(), Stop>;

    /// Makes the children of a batch.
    ///
    /// Their positions join this list, and those that `request` admits join `nodes`, parent by parent.
    /// Under a ceiling, each parent's entry of `cuts` is lowered to the least total that it cut off.
    fn expand(
        &mut self,
        batch: Batch<'_, 'k>,
        request: &Request,
        nodes: &mut Vec<Node>,
        cuts: &mut [u64],
        monitor: &Monitor,
    ) -> Result<Expanded, Stop>;
}

/// See [`Plies`](crate::puzzle::Plies).
pub(crate) trait AnyPlies<'k> {
    fn expand(
        &mut self,
        ply: usize,
        parents: Range<usize>,
        moves_left: u64,
        monitor: &Monitor,
    ) -> Result<Expansion, Stop>;
    fn state(&self, ply: usize, place: usize) -> State<'k>;
    fn step(&self, ply: usize, place: usize) -> (usize, u32);
    fn bytes(&self) -> usize;
}

/// See [`Kernel`](super::Kernel).
pub(super) trait AnyPuzzle: Sync {
    fn shape(&self) -> Shape;
    fn starts(&self, monitor: &Monitor) -> Result<Vec<State<'_>>, Stop>;
    fn bounds_hold(&self, game: &Line, monitor: &Monitor) -> Result<bool, Stop>;
    fn states(&self) -> States<'_>;
    fn plies<'k>(&'k self, roots: &[PlyRoot<'_, State<'k>>]) -> Box<dyn AnyPlies<'k> + 'k>;
}
