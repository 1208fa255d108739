//! A rectangle with holes, and perhaps with clues.

mod text;

use std::fmt;
use std::sync::Arc;

use bitvec::prelude::*;
use frogbit_engine::board::{Cell, Size, Symmetry};

use crate::{Clue, Error};

/// The cells that a leaper may land on. It jumps over holes. As text it is a grid of `.` for a cell, `#` for a hole and a number
/// for a [`Clue`].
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
    /// In the order of their numbers. No two have the same number or the same cell.
    clues: Arc<[Clue]>,
}

impl Board {
    /// The board of `size`, without the cells for which `is_hole`.
    pub fn with_holes(size: Size, is_hole: impl FnMut(Cell) -> bool) -> Self {
        Self::of_hole_bits(size, size.cells().map(is_hole).collect())
    }

    /// The board with no clues, and with holes in place of `cells`.
    pub(crate) fn without(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut holes = self.hole_bits();
        cells.into_iter().for_each(|cell| holes.set(self.size.index(cell), true));
        Self::of_hole_bits(self.size, holes)
    }

    fn of_hole_bits(size: Size, holes: BitVec) -> Self {
        Self {
            size,
            len: holes.count_zeros(),
            holes: holes.any().then(|| holes.into()),
            ..size.into()
        }
    }

    /// The same board with more `clues`. It is no fault to give one twice.
    ///
    /// ```
    /// use frogbit_leaper::{Board, Clue};
    ///
    /// let board = "1 .\n. .".parse::<Board>()?.with_clues([Clue { number: 4, cell: "1,0".parse()? }])?;
    /// assert_eq!(board, "1 .\n4 .".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_clues(self, clues: impl IntoIterator<Item = Clue>) -> Result<Self, Error> {
        let mut clues: Vec<_> = self.clues.iter().copied().chain(clues).collect();
        for &clue in &clues {
            self.check(clue.cell)?;
            if !(1..=self.len).contains(&clue.number) {
                return Err(Error::NoSuchPlace { clue, cells: self.len });
            }
        }
        clues.sort_unstable_by_key(|clue| (clue.cell, clue.number));
        clues.dedup();
        if let Some(&[one, other]) =
            clues.array_windows().find(|[one, other]| one.cell == other.cell)
        {
            return Err(Error::TwoNumbers(one.cell, [one.number, other.number]));
        }
        clues.sort_unstable();
        match clues.array_windows().find(|[one, other]| one.number == other.number) {
            Some([one, other]) => Err(Error::RepeatedClue(one.number, [one.cell, other.cell])),
            None => Ok(Self { clues: clues.into(), ..self }),
        }
    }

    /// The same board with `cells` as the clues 1, 2, 3 and so on.
    pub fn beginning_with(self, cells: &[Cell]) -> Result<Self, Error> {
        self.with_clues((1..).zip(cells).map(|(number, &cell)| Clue { number, cell }))
    }

    /// The same board without its clues.
    pub fn without_clues(self) -> Self {
        Self { clues: Arc::default(), ..self }
    }

    /// Its clues, in the order of their numbers.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The cell of the clue with this `number`, if there is one.
    pub(crate) fn cell_of(&self, number: usize) -> Option<Cell> {
        Some(self.clues[self.clues.binary_search_by_key(&number, |clue| clue.number).ok()?].cell)
    }

    pub(crate) fn has_clues(&self) -> bool {
        !self.clues.is_empty()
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
        let image = |cell| symmetry.cell(self.size, cell);
        self.clues.iter().all(|clue| image(clue.cell) == clue.cell)
            && (!self.has_holes() || self.cells().all(|cell| self.contains(image(cell))))
    }

    /// How many cells are light and dark.
    pub(crate) fn colours(&self) -> Colours {
        let light = (self.len as i64 + self.surplus()) as usize / 2;
        Colours { light, dark: self.len - light }
    }

    /// How many more cells have the colour of the top left corner than have the other.
    pub(crate) fn surplus(&self) -> i64 {
        let holes = self.holes.iter().flat_map(|holes| holes.iter_ones());
        self.size.area() as i64 % 2 - holes.map(|hole| colour(self.size.cell(hole))).sum::<i64>()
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
        Self { size, holes: None, len: size.area(), clues: Arc::default() }
    }
}

impl fmt::Display for Board {
    /// One line: its size, its holes and its clues.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.size, if self.has_holes() { " without" } else { "" })?;
        let mut holes = self.holes.iter().flat_map(|holes| holes.iter_ones());
        holes.try_for_each(|index| write!(f, " {}", self.size.cell(index)))?;
        self.clues.iter().try_for_each(|clue| write!(f, " with {clue}"))
    }
}
