//! Reading and changing one set cell by cell: its size, its members, and adding or removing one.

use super::{Bitboard, Geometry, Lazy, Storage};
use crate::layout::low_bits;
use crate::{Cell, Lanes, Rect};

impl<G: Geometry> Bitboard<G> {
    /// No cell.
    #[inline(always)]
    pub fn empty(geometry: G) -> Self {
        Self::filled(geometry, 0, geometry.words())
    }

    /// Every cell.
    #[inline(always)]
    pub fn full(geometry: G) -> Self {
        Lazy::repeating(geometry, u64::MAX).eval()
    }

    /// These cells.
    ///
    /// # Panics
    /// If one is off the board.
    #[inline(always)]
    pub fn of(geometry: G, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::empty(geometry);
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    /// The cells from `cells.start` up to `cells.end`, in reading order.
    #[inline(always)]
    pub fn span(geometry: G, cells: std::ops::Range<Cell>) -> Self {
        let before =
            |cell, index: usize| low_bits(geometry.layout().bit(cell).saturating_sub(64 * index));
        Self::from_fn(geometry, 0, |index| before(cells.end, index) & !before(cells.start, index))
    }

    /// The same set in every lane of words like `zero`.
    #[inline(always)]
    pub fn splat<L: Lanes>(&self, zero: L) -> Bitboard<G, L> {
        Bitboard::from_fn(
            self.geometry,
            zero.splat(0),
            #[inline(always)]
            |index| zero.splat(self.words()[index]),
        )
    }

    /// The number of cells.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count() as usize
    }

    /// The memory that it owns on the heap. Only a set of a large [`Grid`](super::Grid) has any.
    pub fn heap_bytes(&self) -> usize {
        if G::Storage::spills(self.words().len()) { size_of_val(self.words()) } else { 0 }
    }

    /// Whether there is no cell.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.any() == 0
    }

    /// Whether `cell` is on the board and in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.has_bit(self.geometry.layout().bit(cell))
    }

    /// Adds `cell`.
    ///
    /// # Panics
    /// If it is off the board.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        assert!(self.size().contains(cell), "the cell is off the board");
        let bit = self.geometry.layout().bit(cell);
        let index = self.index_of(bit);
        self.words_mut()[index] |= 1 << (bit % 64);
    }

    /// Takes `cell` out, if it is in the set.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        if self.contains(cell) {
            self.toggle_bit(self.geometry.layout().bit(cell));
        }
    }

    /// Whether the set has the cell that the [`Layout`](crate::Layout) puts in `bit`.
    #[inline(always)]
    pub fn has_bit(&self, bit: usize) -> bool {
        self.words()[self.index_of(bit)] >> (bit % 64) & 1 == 1
    }

    /// Adds or takes out the cell that the [`Layout`](crate::Layout) puts in `bit`.
    #[inline(always)]
    pub fn toggle_bit(&mut self, bit: usize) {
        let index = self.index_of(bit);
        self.words_mut()[index] ^= 1 << (bit % 64);
    }

    /// A constant index keeps a single word in its register.
    #[inline(always)]
    fn index_of(&self, bit: usize) -> usize {
        debug_assert!(bit < 64 * self.words().len());
        if self.words().len() == 1 { 0 } else { bit / 64 }
    }

    /// The cells, in reading order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        let (layout, words) = (self.geometry.layout(), self.words());
        let (mut index, mut word) = (0, words[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                (index, word) = (index + 1, *words.get(index + 1)?);
            }
            let bit = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(layout.cell(bit))
        })
    }

    /// The first cell in reading order.
    #[inline(always)]
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The last cell in reading order.
    #[inline(always)]
    pub fn last(&self) -> Option<Cell> {
        let index = self.words().iter().rposition(|&word| word != 0)?;
        Some(self.geometry.layout().cell(64 * index + self.words()[index].ilog2() as usize))
    }

    /// The least rectangle round the cells.
    pub fn bounds(&self) -> Option<Rect> {
        let (mut bounds, cols) =
            (Rect::at(self.first()?).including(self.last()?), self.size().cols());
        for row in bounds.first.row..=bounds.last.row {
            if bounds.size().cols() == cols {
                break;
            }
            for (col, word) in self.row(Cell::new(row, 0), cols).filter(|&(_, word)| word != 0) {
                let ends =
                    [word.trailing_zeros(), word.ilog2()].map(|bit| Cell::new(row, col + bit));
                bounds = bounds.including(ends[0]).including(ends[1]);
            }
        }
        Some(bounds)
    }

    /// The part of this set that a board of `geometry` covers when its top left cell lies on `corner`.
    pub fn cropped<H: Geometry>(&self, corner: Cell, geometry: H) -> Bitboard<H> {
        let (mut part, layout) = (Bitboard::empty(geometry), geometry.layout());
        let rows = layout.size().rows().min(self.size().rows().saturating_sub(corner.row));
        let cols = layout.size().cols().min(self.size().cols().saturating_sub(corner.col));
        for row in 0..rows {
            for (col, word) in self.row(Cell::new(corner.row + row, corner.col), cols) {
                let bit = layout.bit(Cell::new(row, col));
                let pair = u128::from(word) << (bit % 64);
                let halves = [pair as u64, (pair >> 64) as u64];
                part.words_mut()[bit / 64..]
                    .iter_mut()
                    .zip(halves)
                    .for_each(|(to, half)| *to |= half);
            }
        }
        part
    }

    /// The `len` cells from `first` on, 64 at a time, each word with its distance from `first`.
    fn row(&self, first: Cell, len: u32) -> impl Iterator<Item = (u32, u64)> {
        (0..len).step_by(64).map(move |along| {
            let (bit, words) = (self.geometry.layout().bit(first) + along as usize, self.words());
            let next = words.get(bit / 64 + 1).copied().unwrap_or(0);
            (
                along,
                words[bit / 64].down_with(next, bit as u32 % 64, false)
                    & low_bits((len - along) as usize),
            )
        })
    }
}
