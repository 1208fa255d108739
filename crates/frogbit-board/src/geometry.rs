//! Sizes, cells and rectangles.

use std::fmt;
use std::str::FromStr;

/// A size or a cell that cannot be used.
///
/// ```
/// use frogbit_board::Size;
///
/// let board = Size::new(3, 4)?;
/// assert!(board.check("2,3".parse()?).is_ok());
/// assert!(board.check("3,2".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A side is zero.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// There are more than [`Size::MAX_CELLS`] cells.
    #[error("the board is too large: the limit is 100 million cells")]
    TooLarge,
    /// The text is not a size.
    #[error("{0:?} is not a size: write N or ROWSxCOLS")]
    NotASize(String),
    /// The text is not a cell.
    #[error("{0:?} is not a cell: write ROW,COL, counted from 0")]
    NotACell(String),
    /// The cell is not on the board.
    #[error("cell {cell} is off the {size} board (rows and columns count from 0)")]
    OffBoard {
        /// The cell.
        cell: Cell,
        /// The board.
        size: Size,
    },
}

/// A cell, counted from 0. Rows grow downwards.
///
/// ```
/// let cell: frogbit_board::Cell = "2,3".parse()?;
/// assert_eq!((cell.row, cell.col), (2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[u32; 2]", into = "[u32; 2]")
)]
pub struct Cell {
    /// The row.
    pub row: u32,
    /// The column.
    pub col: u32,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The same cell with rows and columns exchanged.
    pub const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, col]: [u32; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = GeometryError;

    /// Reads `4,4`, `(4, 4)`, `[4, 4]` or `4 4`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
        bare.split_once([',', ';'])
            .or_else(|| bare.split_once(char::is_whitespace))
            .and_then(|(row, col)| {
                Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
            })
            .ok_or_else(|| GeometryError::NotACell(text.chars().take(40).collect()))
    }
}

/// The size of a board: at least one cell, and at most [`Size::MAX_CELLS`].
///
/// ```
/// let size: frogbit_board::Size = "3x4".parse()?;
/// assert_eq!(size.index("1,1".parse()?), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "[u32; 2]", into = "[u32; 2]")
)]
pub struct Size {
    rows: u32,
    cols: u32,
}

impl Size {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 100_000_000;

    /// The board of one cell.
    pub const ONE: Self = Self { rows: 1, cols: 1 };

    /// A board of `rows` by `cols`.
    pub fn new(rows: u32, cols: u32) -> Result<Self, GeometryError> {
        match u64::from(rows) * u64::from(cols) {
            0 => Err(GeometryError::Empty),
            cells if cells > Self::MAX_CELLS as u64 => Err(GeometryError::TooLarge),
            _ => Ok(Self { rows, cols }),
        }
    }

    /// A board of `rows` by `cols`, for a constant.
    pub(crate) const fn constant(rows: u32, cols: u32) -> Self {
        assert!(rows > 0 && cols > 0 && rows as u64 * cols as u64 <= Self::MAX_CELLS as u64);
        Self { rows, cols }
    }

    /// A board of `side` by `side`.
    pub fn square(side: u32) -> Result<Self, GeometryError> {
        Self::new(side, side)
    }

    /// The number of rows.
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u32 {
        self.cols
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The length of the shorter side.
    pub fn short_side(self) -> u32 {
        self.rows.min(self.cols)
    }

    /// The same board with rows and columns exchanged.
    pub const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// `cell`, or an error if it is off the board.
    pub fn check(self, cell: Cell) -> Result<Cell, GeometryError> {
        if self.contains(cell) {
            Ok(cell)
        } else {
            Err(GeometryError::OffBoard { cell, size: self })
        }
    }

    /// The cell `down` rows and `right` columns from `cell`, if that is on the board.
    #[inline]
    pub fn offset(self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let row = cell.row.wrapping_add_signed(down);
        let moved = Cell::new(row, cell.col.wrapping_add_signed(right));
        self.contains(moved).then_some(moved)
    }

    /// The squared distance of `cell` from the centre of the board.
    #[inline]
    pub fn off_centre(self, cell: Cell) -> f64 {
        let from_middle = |place: u32, side: u32| f64::from(place) - f64::from(side - 1) / 2.0;
        from_middle(cell.row, self.rows).powi(2) + from_middle(cell.col, self.cols).powi(2)
    }

    /// The place of `cell` in reading order.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// The cell at `index` in reading order.
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index as u32 / self.cols, index as u32 % self.cols)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }
}

impl TryFrom<[u32; 2]> for Size {
    type Error = GeometryError;

    fn try_from([rows, cols]: [u32; 2]) -> Result<Self, GeometryError> {
        Self::new(rows, cols)
    }
}

impl From<Size> for [u32; 2] {
    fn from(size: Size) -> Self {
        [size.rows, size.cols]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = GeometryError;

    /// Reads `10`, `10x12` or `10 X 12`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| {
            side.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
                std::num::IntErrorKind::PosOverflow => GeometryError::TooLarge,
                _ => GeometryError::NotASize(text.chars().take(40).collect()),
            })
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(cols)?)
    }
}

/// A rectangle of cells within a board.
///
/// ```
/// use frogbit_board::{Cell, Rect};
///
/// let rect = Rect::at(Cell::new(1, 1)).including(Cell::new(2, 4));
/// assert_eq!(rect.cells().filter(|&cell| rect.contains(cell)).count(), 8);
/// assert!(rect.meets(Rect::at(rect.last)) && !rect.meets(Rect::at(Cell::new(0, 2))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Rect {
    /// The rectangle of `cell` alone.
    pub const fn at(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    /// The least rectangle that holds this one and `cell`.
    pub fn including(self, cell: Cell) -> Self {
        Self {
            first: Cell::new(self.first.row.min(cell.row), self.first.col.min(cell.col)),
            last: Cell::new(self.last.row.max(cell.row), self.last.col.max(cell.col)),
        }
    }

    /// This rectangle with `margin` more cells on each side, as far as `board` reaches.
    pub fn grown(self, margin: u32, board: Size) -> Self {
        let Self { first, last } = self;
        Self {
            first: Cell::new(first.row.saturating_sub(margin), first.col.saturating_sub(margin)),
            last: Cell::new(
                last.row.saturating_add(margin).min(board.rows - 1),
                last.col.saturating_add(margin).min(board.cols - 1),
            ),
        }
    }

    /// The rectangle's own size.
    pub const fn size(self) -> Size {
        Size { rows: self.last.row - self.first.row + 1, cols: self.last.col - self.first.col + 1 }
    }

    /// Its cells on the board, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.size().cells().map(move |cell| self.outer(cell))
    }

    /// Whether a cell of the board lies within it.
    pub fn contains(self, cell: Cell) -> bool {
        self.inner(cell).is_some()
    }

    /// Whether it shares a cell with `other`.
    pub fn meets(self, other: Self) -> bool {
        let is_before = |one: Cell, other: Cell| one.row <= other.row && one.col <= other.col;
        is_before(self.first, other.last) && is_before(other.first, self.last)
    }

    /// Where a cell of the board lies within the rectangle, if it does.
    pub fn inner(self, cell: Cell) -> Option<Cell> {
        let row = cell.row.wrapping_sub(self.first.row);
        let inner = Cell::new(row, cell.col.wrapping_sub(self.first.col));
        self.size().contains(inner).then_some(inner)
    }

    /// Where a cell of the rectangle lies on the board.
    pub const fn outer(self, cell: Cell) -> Cell {
        Cell::new(self.first.row + cell.row, self.first.col + cell.col)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for text in ["10", "10x10", "10X10", " 10 x 10 ", "10×10"] {
            assert_eq!(text.parse(), Size::square(10), "{text}");
        }
        assert_eq!("0x4".parse::<Size>(), Err(GeometryError::Empty));
        assert_eq!("10001".parse::<Size>(), Err(GeometryError::TooLarge));
        assert_eq!("99999999999999999999".parse::<Size>(), Err(GeometryError::TooLarge));
        assert!(matches!("3x4x5".parse::<Size>(), Err(GeometryError::NotASize(_))));
    }

    #[test]
    fn cells_are_read_as_people_type_them() {
        for text in ["4,5", "(4, 5)", "[4,5]", "4 5", "4\t5", " 4 ; 5 "] {
            assert_eq!(text.parse(), Ok(Cell::new(4, 5)), "{text}");
        }
        for text in ["4", "4,5,6", "-1,0", "4.5", ""] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
