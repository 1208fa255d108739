//! Reading a board that is drawn in characters, or saved from a spreadsheet.

use std::ops::RangeInclusive;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::{GeometryError, Size};

/// Text that is not a grid.
///
/// ```
/// use frogbit_board::{Bitboard, GridError};
///
/// assert!(matches!("xx\nx".parse::<Bitboard>(), Err(GridError::Ragged { line: 2, .. })));
/// ```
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
    /// Where cells are words, one stands for no cell.
    #[error("line {line}: {found:?} is not one of {expected}")]
    StrayWord {
        /// Its line, from 1.
        line: usize,
        /// The word, or the start of a long one.
        found: String,
        /// The words that would do.
        expected: &'static str,
    },
    /// A spreadsheet's cell holds nothing, which could stand for any kind of cell.
    #[error("row {row}, column {column}: the cell is empty; fill it with one of {expected}")]
    Empty {
        /// Its row in the file, from 1.
        row: usize,
        /// Its column in the file, from 1.
        column: usize,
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
    /// Where spaces are cells, a tab could stand for any number of them.
    #[error("line {line}: a tab could be any number of cells; write spaces in its place")]
    Tab {
        /// Its line, from 1.
        line: usize,
    },
    /// Where spaces are cells, a blank line could be a row of them, or part two boards.
    #[error("line {line} is blank: give one board, with no blank line inside it")]
    BlankLine {
        /// The line, from 1.
        line: usize,
    },
    /// The kind of bitboard that was asked for cannot have this size.
    #[error("the board is {0}, which is not a size that this bitboard can have")]
    WrongSize(Size),
    /// The grid is empty or too large.
    #[error(transparent)]
    Size(#[from] GeometryError),
}

/// The lines of `text`, numbered from 1, whether they end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
}

/// Reads a grid with one row to a line, and returns its cells in reading order. White space and
/// blank lines mean nothing, and cells may be parted by commas, semicolons or tabs. `cell` reads one
/// character, and `expected` lists those that it knows.
pub fn read_grid<T>(
    text: &str,
    expected: &'static str,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(Size, Vec<T>), GridError> {
    read_fields(text, expected, |grid, Field { line, column, text }| {
        for (place, found) in (1..).zip(text.chars()).filter(|(_, found)| !found.is_whitespace()) {
            let column = column.unwrap_or(place);
            grid.push(cell(found).ok_or(GridError::Stray { line, column, found, expected })?)?;
        }
        Ok(())
    })
}

/// [`read_grid`] where a cell may take several characters, as a number does. White space then parts the cells too.
///
/// ```
/// let number = |word: &str| word.parse::<u8>().ok();
/// let (size, cells) = frogbit_board::read_grid_of_words("9 10\n11 12", "the numbers to 255", number)?;
/// assert_eq!((size.cols(), cells), (2, vec![9, 10, 11, 12]));
/// # Ok::<(), frogbit_board::GridError>(())
/// ```
pub fn read_grid_of_words<T>(
    text: &str,
    expected: &'static str,
    cell: impl Fn(&str) -> Option<T>,
) -> Result<(Size, Vec<T>), GridError> {
    read_fields(text, expected, |grid, Field { line, text, .. }| {
        text.split_whitespace().try_for_each(|word| {
            let stray =
                || GridError::StrayWord { line, found: word.chars().take(40).collect(), expected };
            grid.push(cell(word).ok_or_else(stray)?)
        })
    })
}

/// A field of a spreadsheet, with its column, or else a whole line.
struct Field<'a> {
    line: usize,
    column: Option<usize>,
    text: &'a str,
}

/// Lets `read` add the cells of each field.
fn read_fields<T>(
    text: &str,
    expected: &'static str,
    read: impl Fn(&mut Rows<T>, Field) -> Result<(), GridError>,
) -> Result<(Size, Vec<T>), GridError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut grid = Rows { cells: Vec::new(), rows: 0, cols: 0 };
    match Sheet::of(text) {
        Some(sheet) => sheet.read(&mut grid, expected, read)?,
        None => numbered_lines(text).try_for_each(|(line, text)| {
            read(&mut grid, Field { line, column: None, text }).and_then(|()| grid.end_row(line))
        })?,
    }
    Ok((Size::new(grid.rows, grid.cols as u32)?, grid.cells))
}

/// The rows that have been read so far.
struct Rows<T> {
    cells: Vec<T>,
    rows: u32,
    cols: usize,
}

impl<T> Rows<T> {
    fn push(&mut self, cell: T) -> Result<(), GridError> {
        self.cells.push(cell);
        if self.cells.len() > Size::MAX_CELLS {
            Err(GeometryError::TooLarge.into())
        } else {
            Ok(())
        }
    }

    /// Ends the row of this `line`, unless it is blank.
    fn end_row(&mut self, line: usize) -> Result<(), GridError> {
        match self.cells.len() - self.rows as usize * self.cols {
            0 => {}
            found if self.rows == 0 || found == self.cols => {
                (self.rows, self.cols) = (self.rows + 1, found)
            }
            found => return Err(GridError::Ragged { line, found, expected: self.cols }),
        }
        Ok(())
    }
}

/// Text in fields, with the rectangle of lines and columns round those that are filled.
struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    lines: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

impl<'a> Sheet<'a> {
    /// `None` if the text has no fields, or if its tabs only pad whole rows.
    fn of(text: &'a str) -> Option<Self> {
        let delimiter = *b",;\t\"".iter().find(|&&mark| text.as_bytes().contains(&mark))?;
        let delimiter = if delimiter == b'"' { b',' } else { delimiter };
        let (mut lines, mut columns) = ((usize::MAX, 0), (usize::MAX, 0));
        let (mut has_whole_rows, mut has_neighbours) = (false, false);
        for (line, record) in records(text, delimiter) {
            for (column, field) in (1..).zip(&record).filter(|(_, field)| !field.is_empty()) {
                has_whole_rows |= field.chars().nth(1).is_some();
                has_neighbours |= lines.1 == line;
                (lines, columns) =
                    ((lines.0.min(line), line), (columns.0.min(column), columns.1.max(column)));
            }
        }
        let is_padded = delimiter == b'\t' && has_whole_rows && !has_neighbours;
        (!is_padded).then_some(Self {
            text,
            delimiter,
            lines: lines.0..=lines.1,
            columns: columns.0..=columns.1,
        })
    }

    fn read<T>(
        &self,
        grid: &mut Rows<T>,
        expected: &'static str,
        read: impl Fn(&mut Rows<T>, Field) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        for (row, record) in
            records(self.text, self.delimiter).filter(|(row, _)| self.lines.contains(row))
        {
            let fields = || (1..).zip(&record).filter(|(column, _)| self.columns.contains(column));
            // An empty row as wide as the board may be a row of cells, unless a field holds a whole row.
            let may_be_cells =
                record.len() >= *self.columns.end() && self.columns.end() > self.columns.start();
            if let Some((column, _)) = fields().find(|(_, field)| field.is_empty())
                && (may_be_cells || !record.as_slice().is_empty())
            {
                return Err(GridError::Empty { row, column, expected });
            }
            fields().try_for_each(|(column, text)| {
                read(grid, Field { line: row, column: Some(column), text })
            })?;
            grid.end_row(row)?;
        }
        Ok(())
    }
}

/// The trimmed records of `text`, each with its line.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut format = ReaderBuilder::new();
    format.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    // Reading text from memory cannot fail. The reader's own count of lines leaves out blank ones.
    let records = format.from_reader(text.as_bytes()).into_records().flatten();
    numbered_lines(text).filter(|(_, line)| !line.is_empty()).map(|(line, _)| line).zip(records)
}
