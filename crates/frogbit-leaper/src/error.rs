//! Input that cannot be used.

use frogbit_engine::board::{Cell, GeometryError, Size};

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
    /// A start or an end is a hole.
    #[error("{0} is a hole")]
    Hole(Cell),
    /// The board has no cell.
    #[error("the board has only holes: write . for a cell and # for a hole")]
    NoCells,
    /// A cell is off the board.
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    /// A tour holds a word that is neither a number nor a square.
    #[error("line {line}: {word:?} is neither a whole number from 0 nor a square such as a1")]
    Word {
        /// The line, from 1.
        line: usize,
        /// The word.
        word: String,
    },
    /// A tour's numbers make neither pairs nor the board.
    #[error(
        "{numbers} numbers in {rows} rows are neither pairs of row and column, nor a grid of {size}, nor the numbers of all its cells"
    )]
    Shape {
        /// How many there are.
        numbers: usize,
        /// The rows that they stand in.
        rows: usize,
        /// The board.
        size: Size,
    },
    /// The text is no tour as it stands, but it may be meant in another way. The message says why.
    #[error("{0}")]
    Unclear(String),
    /// The text has words, but no tour.
    #[error(
        "there are words but no tour: write a numbered grid, squares such as a1, or ROW,COL pairs"
    )]
    NoTour,
}
