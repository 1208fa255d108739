//! Which bit of which word stands for each cell of a bitboard.

use crate::{Cell, Size};

/// The map from cells to bits. Rows follow one another through the words, `stride` bits apart. On
/// a 3x4 board with a stride of 5:
///
/// ```text
///  0  1  2  3 ( 4)
///  5  6  7  8 ( 9)
/// 10 11 12 13
/// ```
///
/// ```
/// use frogbit_board::{Cell, Layout};
///
/// let layout = Layout::padded("3x4".parse()?, 1);
/// assert_eq!((layout.bit(Cell::new(2, 1)), layout.words()), (11, 1));
/// # Ok::<(), frogbit_board::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    stride: u32,
}

/// For each stride up to 64, the word with a bit at each multiple of it.
const MULTIPLES: [u64; 65] = {
    let (mut table, mut entry) = ([0; 65], 0);
    while entry < 64 * 64 {
        let (stride, bit) = (1 + entry / 64, entry % 64);
        table[stride] |= ((bit % stride == 0) as u64) << bit;
        entry += 1;
    }
    table
};

/// The word with its lowest `bits` bits set, or all of them.
#[inline(always)]
pub(crate) fn low_bits(bits: usize) -> u64 {
    !u64::MAX.unbounded_shl(bits.min(64) as u32)
}

impl Layout {
    /// The layout whose bits are the cells in reading order.
    pub const fn new(size: Size) -> Self {
        Self::padded(size, 0)
    }

    /// The layout with `padding` spare bits after each row.
    pub const fn padded(size: Size, padding: u8) -> Self {
        Self { size, stride: size.cols() + padding as u32 }
    }

    /// The board's size.
    #[inline(always)]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The bits from one row to the next.
    #[inline(always)]
    pub const fn stride(self) -> usize {
        self.stride as usize
    }

    /// The words that a plane needs.
    #[inline(always)]
    pub const fn words(self) -> usize {
        self.end().div_ceil(64)
    }

    /// One past the last cell's bit.
    #[inline(always)]
    const fn end(self) -> usize {
        (self.size.rows() as usize - 1) * self.stride() + self.size.cols() as usize
    }

    /// The bit that holds `cell`.
    #[inline(always)]
    pub const fn bit(self, cell: Cell) -> usize {
        cell.row as usize * self.stride() + cell.col as usize
    }

    /// The cell that `bit` holds.
    #[inline(always)]
    pub const fn cell(self, bit: usize) -> Cell {
        Cell::new(bit as u32 / self.stride, bit as u32 % self.stride)
    }

    /// The bits that a step of so many rows down and columns right covers.
    #[inline(always)]
    pub const fn offset(self, (down, right): (i32, i32)) -> i64 {
        down as i64 * self.stride as i64 + right as i64
    }

    /// The bits of word `index` that hold cells on which a step of `right` columns can land.
    #[inline(always)]
    pub fn landings(self, index: usize, right: i32) -> u64 {
        let (stride, first) = (self.stride(), index * 64);
        if right == 0 && self.stride == self.size.cols() {
            return low_bits(self.end().saturating_sub(first));
        }
        let width = self.size.cols().saturating_sub(right.unsigned_abs()) as usize;
        // The first such column of the first row that has it in this word.
        let column = if first < stride { first } else { (first as u32 % self.stride) as usize };
        let ahead = right.max(0) as usize + stride - column;
        let start = if ahead >= stride { ahead - stride } else { ahead };
        let bands = low_bits(width).wrapping_mul(MULTIPLES[stride.min(64)]);
        let cut_band = low_bits((start + width).saturating_sub(stride).min(width));
        (bands.unbounded_shl(start as u32) | cut_band) & low_bits(self.end().saturating_sub(first))
    }
}
