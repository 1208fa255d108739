//! The ways in which a tour is written down.

use std::fmt;
use std::io::{self, Write};

use frogbit_engine::board::{Cell, Size};

/// A way to write a tour.
///
/// ```
/// use frogbit_leaper::Notation;
///
/// let size = "8".parse()?;
/// let corner = Notation::square("a1", size).ok_or("no square")?;
/// assert_eq!(Notation::Cells { first: 0 }.name(corner, size), "7,0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A list of rows and columns.
    Cells {
        /// The number of the first row and column: 0 or 1.
        first: u32,
    },
    /// The board, with each cell's place in the tour.
    Grid {
        /// The number of the first cell: 0 or 1.
        first: u32,
    },
    /// A list of squares as in chess, with `a1` at the bottom left. After file `z` comes `aa`.
    Algebraic,
    /// A list of cells by their numbers in reading order.
    Numbers {
        /// The number of the top left cell: 0 or 1.
        first: u32,
    },
    /// A list of columns and rows, as in `x,y`.
    ColumnsFirst {
        /// The number of the first row and column: 0 or 1.
        first: u32,
    },
    /// A list of squares whose letters name the rows, with `a1` at the top left.
    LetteredRows,
}

impl Notation {
    /// The cell of a square such as `a1`, which may be off the board.
    pub fn square(text: &str, size: Size) -> Option<Cell> {
        let (letters, rank) = text.split_at(text.find(|mark: char| !mark.is_ascii_alphabetic())?);
        let file = letters.bytes().try_fold(0u32, |file, letter| {
            file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        });
        Some(Cell::new(size.rows().wrapping_sub(rank.parse().ok()?), file?.checked_sub(1)?))
    }

    /// What this notation calls `cell`. A grid has no names, so there it is the row and column.
    pub fn name(self, cell: Cell, size: Size) -> String {
        let Cell { row, col } = cell;
        match self {
            Self::Cells { first } => {
                Cell::new(row.wrapping_add(first), col.wrapping_add(first)).to_string()
            }
            Self::Grid { .. } => {
                format!("row {}, column {}", u64::from(row) + 1, u64::from(col) + 1)
            }
            Self::Algebraic => format!("{}{}", letters(col), size.rows().wrapping_sub(row)),
            Self::Numbers { first } => {
                (u64::from(row) * u64::from(size.cols()) + u64::from(col) + u64::from(first))
                    .to_string()
            }
            Self::ColumnsFirst { first } => Self::Cells { first }.name(cell.transposed(), size),
            Self::LetteredRows => format!("{}{}", letters(row), u64::from(col) + 1),
        }
    }

    /// Writes a tour of a board of `size`. In a grid, a cell that it leaves out is `#`.
    ///
    /// # Panics
    /// If a grid is to hold a cell that is off the board.
    pub fn write(self, cells: &[Cell], size: Size, mut out: impl Write) -> io::Result<()> {
        let first = match self {
            Self::Grid { first } => first,
            Self::Cells { first: 0 } => {
                return cells.iter().try_for_each(|cell| writeln!(out, "{cell}"));
            }
            _ => {
                return cells
                    .iter()
                    .try_for_each(|&cell| writeln!(out, "{}", self.name(cell, size)));
            }
        };
        const HOLE: u32 = u32::MAX;
        let mut places = vec![HOLE; size.area()];
        (first..).zip(cells).for_each(|(place, &cell)| places[size.index(cell)] = place);
        let entry = |cell| Some(places[size.index(cell)]).filter(|&place| place != HOLE).ok_or('#');
        write_grid(size, cells.len() as u32, entry, out)
    }
}

/// Writes a number or else a mark for each cell, in columns that have room for the `greatest` number.
pub(crate) fn write_grid(
    size: Size,
    greatest: u32,
    entry: impl Fn(Cell) -> Result<u32, char>,
    mut out: impl Write,
) -> io::Result<()> {
    let digits = greatest.to_string().len();
    for cell in size.cells() {
        let width = digits + usize::from(cell.col > 0);
        match entry(cell) {
            Ok(number) => write!(out, "{number:width$}"),
            Err(mark) => write!(out, "{mark:>width$}"),
        }?;
        if cell.col + 1 == size.cols() {
            writeln!(out)?;
        }
    }
    Ok(())
}

/// `a` for 0, and after `z` comes `aa`.
fn letters(number: u32) -> String {
    let places = std::iter::successors(Some(number), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|rest| char::from(b'a' + (rest % 26) as u8)).collect();
    letters.iter().rev().collect()
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells { first } => write!(f, "pairs of row and column, counted from {first}"),
            Self::Grid { first } => write!(f, "a grid, numbered from {first}"),
            Self::Algebraic => f.write_str("algebraic squares, with a1 at the bottom left"),
            Self::Numbers { first } => {
                write!(f, "the numbers of cells in reading order, counted from {first}")
            }
            Self::ColumnsFirst { first } => {
                write!(f, "pairs of column and row, counted from {first}")
            }
            Self::LetteredRows => {
                f.write_str("squares with lettered rows, with a1 at the top left")
            }
        }
    }
}
