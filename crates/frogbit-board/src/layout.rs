//! Where each cell lies in a plane of bits.

use crate::{Cell, Direction, Size};

/// The map from cells to bits. Rows follow one another through the words, each with one guard bit
/// after it, so that a shift off either side lands on no cell. On a 3x4 board:
///
/// ```text
///  0  1  2  3 ( 4)
///  5  6  7  8 ( 9)
/// 10 11 12 13 (14)
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
}

impl Layout {
    /// The layout of a board of `size`.
    pub const fn new(size: Size) -> Self {
        Self { size }
    }

    /// The board's size.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The bits from one row to the next.
    #[inline(always)]
    pub const fn stride(self) -> usize {
        self.size.cols() as usize + 1
    }

    /// The words that a plane needs. The last row needs no guard.
    pub const fn words(self) -> usize {
        (self.size.rows() as usize * self.stride() - 1).div_ceil(64)
    }

    /// The bit that holds `cell`.
    #[inline(always)]
    pub const fn bit(self, cell: Cell) -> usize {
        cell.row as usize * self.stride() + cell.col as usize
    }

    /// The cell that `bit` holds.
    #[inline]
    pub const fn cell(self, bit: usize) -> Cell {
        Cell::new((bit / self.stride()) as u32, (bit % self.stride()) as u32)
    }

    /// The bits that one step covers.
    #[inline(always)]
    pub const fn offset(self, direction: Direction) -> isize {
        let (down, right) = direction.step();
        down as isize * self.stride() as isize + right as isize
    }

    /// The bits of word `index` that hold cells.
    pub fn inside(self, index: usize) -> u64 {
        let (first, stride) = (index * 64, self.stride());
        let used = (self.size.rows() as usize * stride).saturating_sub(first).min(64);
        let guards = (stride - 1 - first % stride..64).step_by(stride);
        guards.fold(u64::MAX.unbounded_shr(64 - used as u32), |word, guard| word & !(1 << guard))
    }
}
