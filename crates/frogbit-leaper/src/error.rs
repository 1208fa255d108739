//! Input that cannot be used.

use frogbit_board::GeometryError;

/// A leaper, a board or a list of cells that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A jump goes nowhere, or there is no jump at all.
    #[error("a jump of 0,0 goes nowhere")]
    ZeroJump,
    /// No jump has this squared length.
    #[error("no jump has squared length {0}: it is not a sum of two squares")]
    NoSuchLength(u64),
    /// A jump is longer than [`Leaper::MAX_REACH`](crate::Leaper::MAX_REACH).
    #[error("the jump is too long: the limit is 2,500 cells")]
    JumpTooLong,
    /// There are more kinds of jump than [`Leaper::MAX_JUMPS`](crate::Leaper::MAX_JUMPS).
    #[error("too many kinds of jump: the limit is 32")]
    TooManyJumps,
    /// The board has more than [`Leaper::MAX_CELLS`](crate::Leaper::MAX_CELLS) cells.
    #[error("the board is too large: the limit for leapers is 25 million cells")]
    TooLarge,
    /// A cell is off the board.
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    /// A line of a tour is not a cell.
    #[error("line {line}: {cause}")]
    Line {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: GeometryError,
    },
}
