//! The questions that a puzzle's own solver can be asked, and the answers that it gives.

use crate::{BigUint, Outcome, Total};

/// What is wanted of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Any game, or a proof that there is none.
    Game {
        /// The most moves that it may have.
        max_length: Option<usize>,
    },
    /// A cheapest game, proven if the limits allow.
    Shortest {
        /// The most moves that it may have.
        max_length: Option<usize>,
    },
    /// A game with the most moves, proven if the limits allow.
    Longest {
        /// The most moves that it may have.
        max_length: Option<usize>,
    },
    /// The number of games.
    Count,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<G> {
    /// To a question about a game.
    Game(Outcome<G>),
    /// To [`Question::Count`].
    Count(Total<BigUint>),
}

impl<G> From<Outcome<G>> for Answer<G> {
    fn from(outcome: Outcome<G>) -> Self {
        Self::Game(outcome)
    }
}

impl<G> From<Total<BigUint>> for Answer<G> {
    fn from(total: Total<BigUint>) -> Self {
        Self::Count(total)
    }
}
