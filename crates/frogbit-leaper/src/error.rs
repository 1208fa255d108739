//! Input that cannot be used.

use frogbit_engine::board::{Cell, GeometryError, GridError, Size};

use crate::Clue;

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
    /// A start, an end or a clue is a hole.
    #[error("{0} is a hole")]
    Hole(Cell),
    /// The board has no cell.
    #[error("the board has only holes: write . for a cell and # for a hole")]
    NoCells,
    /// Two cells have this number.
    #[error("clue {0} stands twice: on {one} and on {other}", one = .1[0], other = .1[1])]
    RepeatedClue(usize, [Cell; 2]),
    /// This cell has two numbers.
    #[error("{0} cannot be both number {one} and number {other}", one = .1[0], other = .1[1])]
    TwoNumbers(Cell, [usize; 2]),
    /// A clue's number is 0, or more than there are cells.
    #[error("{clue} has no place: the cells of this board are numbered from 1 to {cells}")]
    NoSuchPlace {
        /// The clue.
        clue: Clue,
        /// The cells of the board.
        cells: usize,
    },
    /// A board has two marks that could each be a cell without a clue, so one may mean something else.
    #[error("the board has both {one} and {other}: write . for a cell and # for a hole, and number the clues from 1", one = .0[0], other = .0[1])]
    TwoBlanks([char; 2]),
    /// Every cell of a board has a number, and one is 0, which may be the first cell or a blank.
    #[error(
        "the board seems to be numbered from 0: number the clues from 1, and write . for a cell without one"
    )]
    FromZero,
    /// A board's text is no grid.
    #[error(transparent)]
    Grid(#[from] GridError),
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
