//! A rectangle with holes.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use bitvec::prelude::*;
use frogbit_engine::board::{Cell, GridError, Size, Symmetry, read_grid};

use crate::Error;

/// The cells that a leaper may land on. It jumps over holes.
///
/// ```
/// use frogbit_leaper::Board;
///
/// let ring: Board = "...\n.#.\n...".parse()?;
/// assert_eq!((ring.len(), ring.contains("1,1".parse()?)), (8, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    /// In reading order, unless there is none.
    holes: Option<Arc<BitVec>>,
    len: usize,
}

impl Board {
    /// The board of `size`, without the cells for which `is_hole`.
    pub fn with_holes(size: Size, is_hole: impl FnMut(Cell) -> bool) -> Self {
        let holes: BitVec = size.cells().map(is_hole).collect();
        Self { size, len: holes.count_zeros(), holes: holes.any().then(|| holes.into()) }
    }

    /// The size of the rectangle.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it is all holes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `cell` is in the rectangle, and no hole.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.is_hole(self.size.index(cell))
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.contains(cell))
    }

    /// `cell`, if the leaper may land on it.
    pub(crate) fn check(&self, cell: Cell) -> Result<Cell, Error> {
        if self.contains(self.size.check(cell)?) { Ok(cell) } else { Err(Error::Hole(cell)) }
    }

    #[inline]
    pub(crate) fn has_holes(&self) -> bool {
        self.holes.is_some()
    }

    #[inline(always)]
    pub(crate) fn is_hole(&self, index: usize) -> bool {
        self.holes.as_ref().is_some_and(|holes| {
            // Indexing the bits takes several times as long.
            holes.as_raw_slice()[index / usize::BITS as usize] >> (index % usize::BITS as usize) & 1
                == 1
        })
    }

    /// A bit for each place in reading order, which is set at a hole.
    pub(crate) fn hole_bits(&self) -> BitVec {
        self.holes.as_deref().cloned().unwrap_or_else(|| bitvec![0; self.size.area()])
    }

    pub(crate) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        !self.has_holes() || self.cells().all(|cell| self.contains(symmetry.cell(self.size, cell)))
    }

    /// How many cells are light and dark.
    pub(crate) fn colours(&self) -> Colours {
        let light = (self.len as i64 + self.surplus()) as usize / 2;
        Colours { light, dark: self.len - light }
    }

    /// How many more cells have the colour of the top left corner than have the other.
    pub(crate) fn surplus(&self) -> i64 {
        if !self.has_holes() {
            return self.len as i64 % 2;
        }
        self.cells().map(colour).sum()
    }
}

/// The cells of a chequered board whose top left corner is light, as in chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// How many are light.
    pub light: usize,
    /// How many are dark.
    pub dark: usize,
}

impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { light, dark } = *self;
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{light} light cell{} and {dark} dark one{}", plural(light), plural(dark))
    }
}

/// 1 for the colour of the top left corner, and else -1.
pub(crate) fn colour(cell: Cell) -> i64 {
    1 - 2 * i64::from((cell.row + cell.col) % 2)
}

impl From<Size> for Board {
    fn from(size: Size) -> Self {
        Self { size, holes: None, len: size.area() }
    }
}

impl FromStr for Board {
    type Err = GridError;

    /// Reads a grid of `.` for a cell and `#` for a hole.
    fn from_str(text: &str) -> Result<Self, GridError> {
        let (size, holes) = read_grid(text, ". #", |mark| ".#".find(mark).map(|place| place == 1))?;
        Ok(Self::with_holes(size, |cell| holes[size.index(cell)]))
    }
}

impl fmt::Display for Board {
    /// One line: its size, and its holes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.size, if self.has_holes() { " without" } else { "" })?;
        let mut holes = self.holes.iter().flat_map(|holes| holes.iter_ones());
        holes.try_for_each(|index| write!(f, " {}", self.size.cell(index)))
    }
}
