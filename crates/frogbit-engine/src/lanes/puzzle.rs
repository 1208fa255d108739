//! The trait that a puzzle in lanes implements.

use frogbit_board::{Lanes, Packed};
use frogbit_search::puzzle::UnitCost;
use frogbit_search::{Cost, Ranks, Score};

/// Positions of `P`, one in each lane of `L`.
pub type In<P, L> = <<P as LanePuzzle>::State as Packed>::In<L>;

/// A [`Puzzle`](crate::Puzzle) whose methods work on a position in each lane at once.
/// [`InLanes`](crate::InLanes) has an example, and makes it searchable.
///
/// Mark each generic method, and all that it calls, `#[inline(always)]`. A function that is not
/// inlined is compiled without the instruction set, and is many times slower.
pub trait LanePuzzle: Sync + Sized {
    /// A position. Every position must have the same shape.
    type State: Packed<In<u64> = Self::State>;

    /// See [`Puzzle::REPEATS`](crate::Puzzle::REPEATS).
    const REPEATS: bool = true;

    /// See [`Puzzle::REVERSIBLE`](crate::Puzzle::REVERSIBLE).
    const REVERSIBLE: bool = false;

    /// See [`Puzzle::STOPS_ANYWHERE`](crate::Puzzle::STOPS_ANYWHERE).
    const STOPS_ANYWHERE: bool = false;

    /// See [`Puzzle::PREFETCHES`](crate::Puzzle::PREFETCHES). Each batch is then played twice: first only to start the fetches.
    const PREFETCHES: bool = false;

    /// The first position.
    fn start(&self) -> Self::State;

    /// Not zero where the position is won.
    fn is_goal<L: Lanes>(&self, state: &In<Self, L>) -> L;

    /// The legal moves, as a set of numbers below 65,536: bit `n` of word `w` is move `64 * w + n`.
    /// There are always equally many words.
    fn moves<L: Lanes>(&self, state: &In<Self, L>) -> impl AsRef<[L]>;

    /// The position after the legal move with number `mv`, which may differ from lane to lane.
    fn play<L: Lanes>(&self, state: &In<Self, L>, mv: L) -> In<Self, L>;

    /// See [`Puzzle::key`](crate::Puzzle::key).
    fn key<L: Lanes>(&self, state: &In<Self, L>) -> impl AsRef<[L]>;

    /// A lower bound on the cost still to come, below 2^32.
    #[inline(always)]
    fn bound<L: Lanes>(&self, state: &In<Self, L>) -> L {
        self.is_goal::<L>(state).splat(0)
    }

    /// Not zero where no game wins from the position.
    #[inline(always)]
    fn is_lost<L: Lanes>(&self, state: &In<Self, L>) -> L {
        self.is_goal::<L>(state).splat(0)
    }

    /// The number of the move that undoes `mv`. Deepening then never makes it, where otherwise it
    /// would make it and compare keys.
    #[inline(always)]
    fn reverse<L: Lanes>(&self, _mv: L) -> Option<L> {
        None
    }

    /// See [`Puzzle::starts`](crate::Puzzle::starts).
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [self.start()]
    }

    /// See [`Puzzle::goals`](crate::Puzzle::goals).
    fn goals(&self) -> impl IntoIterator<Item = Self::State> {
        []
    }

    /// See [`Puzzle::predecessors`](crate::Puzzle::predecessors).
    #[inline]
    fn predecessors(&self, _state: &Self::State) -> Option<impl IntoIterator<Item = Self::State>> {
        None::<[Self::State; 0]>
    }

    /// See [`Puzzle::ranks`](crate::Puzzle::ranks).
    fn ranks(&self) -> Option<Ranks> {
        None
    }

    /// See [`Puzzle::rank`](crate::Puzzle::rank).
    fn rank<L: Lanes>(&self, _state: &In<Self, L>) -> L {
        unimplemented!("a puzzle with `ranks` must have `rank`")
    }

    /// See [`Puzzle::unrank`](crate::Puzzle::unrank).
    fn unrank<L: Lanes>(&self, _rank: L) -> In<Self, L> {
        unimplemented!("a puzzle with `ranks` must have `unrank`")
    }

    /// See [`Puzzle::cost`](crate::Puzzle::cost).
    #[inline]
    fn cost(&self, _state: &Self::State, _mv: u16) -> impl Cost {
        UnitCost
    }

    /// See [`Puzzle::score`](crate::Puzzle::score).
    #[inline]
    fn score(&self, _parent: &Self::State, _mv: u16, _child: &Self::State) -> impl Score {
        UnitCost
    }

    /// See [`Puzzle::upper_bound`](crate::Puzzle::upper_bound).
    #[inline]
    fn upper_bound(&self, _state: &Self::State) -> Option<i64> {
        None
    }
}
