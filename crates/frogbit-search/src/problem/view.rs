//! What a heuristic sees of a position.

use std::ops::Deref;

use crate::Puzzle;

/// What the generic heuristics need to know of a position.
pub trait View: Copy {
    /// Whether it is won.
    fn is_goal(&self) -> bool;
    /// The number of legal moves.
    fn mobility(&self) -> u32;
    /// The number of legal moves, summed over the positions one move on.
    fn onward_mobility(&self) -> u32;
    /// The squared distance of the moving piece from the centre, or 0 where there is no such thing.
    fn off_centre(&self) -> f64 {
        0.0
    }
}

/// The view of a plain [`Puzzle`]. It dereferences to the position.
pub struct StateView<'a, P: Puzzle> {
    /// The puzzle.
    pub puzzle: &'a P,
    /// The position.
    pub state: &'a P::State,
}

impl<P: Puzzle> Clone for StateView<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle> Copy for StateView<'_, P> {}

impl<P: Puzzle> Deref for StateView<'_, P> {
    type Target = P::State;

    #[inline(always)]
    fn deref(&self) -> &P::State {
        self.state
    }
}

impl<P: Puzzle> View for StateView<'_, P> {
    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.puzzle.is_goal(self.state)
    }

    #[inline(always)]
    fn mobility(&self) -> u32 {
        self.puzzle.mobility(self.state)
    }

    fn onward_mobility(&self) -> u32 {
        let Self { puzzle, state } = *self;
        let mut sum = 0;
        puzzle.moves(state, |mv| sum += puzzle.mobility(&puzzle.play(state, mv)));
        sum
    }
}
