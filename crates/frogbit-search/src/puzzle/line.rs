//! A line of play.

use crate::{Puzzle, cost_after};

/// Some moves, and the start that they are played from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    /// The place of the start among [`Puzzle::starts`].
    pub start: usize,
    /// The moves.
    pub moves: Vec<M>,
    /// Their cost in all.
    pub cost: u64,
}

impl<M: Copy> Line<M> {
    /// The line of no move.
    pub const fn from_start(start: usize) -> Self {
        Self { start, moves: Vec::new(), cost: 0 }
    }

    /// Adds `mv`, which is played from `state`, and returns the position after it.
    pub fn play<P: Puzzle<Move = M>>(&mut self, puzzle: &P, state: &P::State, mv: M) -> P::State {
        self.cost = cost_after(puzzle, self.cost, state, mv);
        self.moves.push(mv);
        puzzle.play(state, mv)
    }

    /// Whether [`Puzzle::bound`] at each of its positions is at most the cost of the rest of it.
    pub fn respects_bounds<P: Puzzle<Move = M>>(&self, puzzle: &P) -> bool {
        let mut so_far = 0;
        self.moves.iter().zip(self.states(puzzle)).all(|(&mv, state)| {
            let least = puzzle.bound(&state).map(|bound| so_far + u64::from(bound));
            so_far = cost_after(puzzle, so_far, &state, mv);
            least.is_some_and(|least| least <= self.cost)
        })
    }

    /// Its positions, from the start to the last.
    pub fn states<P: Puzzle<Move = M>>(&self, puzzle: &P) -> impl Iterator<Item = P::State> {
        let mut moves = self.moves.iter();
        let start = puzzle.starts().into_iter().nth(self.start);
        std::iter::successors(start, move |state| Some(puzzle.play(state, *moves.next()?)))
    }
}
