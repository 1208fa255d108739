//! Reading a board that is drawn in characters.

use crate::{GeometryError, Size};

/// Text that is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A character stands for no cell.
    #[error("line {line}, column {column}: {found:?} is not one of {expected}")]
    Stray {
        /// Its line, from 1.
        line: usize,
        /// Its column, from 1.
        column: usize,
        /// The character.
        found: char,
        /// The characters that would do.
        expected: &'static str,
    },
    /// The rows differ in length.
    #[error(
        "line {line}: the board is ragged: this row has {found} cells, and the first has {expected}"
    )]
    Ragged {
        /// The line, from 1.
        line: usize,
        /// Its cells.
        found: usize,
        /// The first row's cells.
        expected: usize,
    },
    /// The grid is empty or too large.
    #[error(transparent)]
    Size(#[from] GeometryError),
}

/// The lines of `text`, numbered from 1, whether they end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
}

/// Reads a grid with one row to a line, and returns its cells in reading order. White space and
/// blank lines mean nothing. `cell` reads one character, and `expected` lists those that it knows.
pub fn read_grid<T>(
    text: &str,
    expected: &'static str,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(Size, Vec<T>), GridError> {
    let (mut cells, mut rows, mut cols) = (Vec::new(), 0, 0);
    for (line, row) in numbered_lines(text) {
        let before = cells.len();
        for (column, found) in (1..).zip(row.chars()).filter(|(_, found)| !found.is_whitespace()) {
            cells.push(cell(found).ok_or(GridError::Stray { line, column, found, expected })?);
            if cells.len() > Size::MAX_CELLS {
                return Err(GeometryError::TooLarge.into());
            }
        }
        match cells.len() - before {
            0 => {}
            found if rows == 0 || found == cols => (rows, cols) = (rows + 1, found),
            found => return Err(GridError::Ragged { line, found, expected: cols }),
        }
    }
    Ok((Size::new(rows, cols as u32)?, cells))
}
