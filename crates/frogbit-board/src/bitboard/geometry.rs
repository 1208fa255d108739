//! The kinds of board that a bitboard lies on: one whose size is fixed when it is compiled, or one chosen at run time.

use std::marker::PhantomData;

use super::{Growable, Storage, Words};
use crate::{Layout, Size};

/// A rectangle and the way it is laid out in words: [`Fixed`], [`Grid`], or one of your own.
pub trait Geometry: Copy + Send + Sync {
    /// Where its words live.
    type Storage: Storage;

    /// A promise that each shift covers 1 to 63 bits, which makes it cheaper.
    const SHORT_STEPS: bool = false;

    /// Whether results are cut down to [`Geometry::landings`]. If not, they mean something only within a set of
    /// real cells.
    const IS_MASKED: bool = true;

    /// Where each cell lies.
    fn layout(self) -> Layout;

    /// The bits of word `index` that a step of `right` columns may land on. All others are cleared.
    #[inline(always)]
    fn landings(self, index: usize, right: i32) -> u64 {
        self.layout().landings(index, right)
    }

    /// The number of words that an operation works on.
    #[inline(always)]
    fn words(self) -> usize {
        Self::Storage::WORDS.unwrap_or(self.layout().words())
    }

    /// The board with rows and columns exchanged, if it is of this type too.
    #[inline(always)]
    fn transposed(self) -> Option<Self> {
        let size = self.layout().size();
        (size == size.transposed()).then_some(self)
    }

    /// Whether sets of the two can be combined.
    #[inline(always)]
    fn matches(self, other: Self) -> bool {
        self.layout() == other.layout()
    }
}

/// A board whose size is known when compiled. It takes no space, and its masks are constants.
///
/// Up to 8x8 it is one word, with each row in a byte. A larger board packs its cells in reading
/// order, and must be given enough `WORDS`.
///
/// ```
/// use frogbit_board::{Bitboard, Fixed};
///
/// assert_eq!(size_of::<Bitboard<Fixed<7, 7>>>(), 8);
/// assert_eq!(Bitboard::full(Fixed::<19, 19, 6>).len(), 361);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fixed<const ROWS: u32, const COLS: u32, const WORDS: usize = 1>;

impl<const ROWS: u32, const COLS: u32, const WORDS: usize> Fixed<ROWS, COLS, WORDS> {
    pub(super) const LAYOUT: Layout = {
        let padding = if ROWS <= 8 && COLS <= 8 { 8 - COLS as u8 } else { 0 };
        let layout = Layout::padded(Size::constant(ROWS, COLS), padding);
        assert!(layout.words() <= WORDS, "this board needs more WORDS");
        layout
    };
}

impl<const ROWS: u32, const COLS: u32, const WORDS: usize> Geometry for Fixed<ROWS, COLS, WORDS> {
    type Storage = Words<WORDS>;

    #[inline(always)]
    fn layout(self) -> Layout {
        Self::LAYOUT
    }
}

/// A board whose size is chosen at run time.
///
/// ```
/// use frogbit_board::{Bitboard, Grid, Size};
///
/// let board: Grid = Size::new(12, 30)?.into();
/// assert_eq!(Bitboard::full(board).shifted((1, 0)).len(), 11 * 30);
/// # Ok::<(), frogbit_board::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid<S = Growable>(Layout, PhantomData<S>);

impl<S: Storage> Grid<S> {
    /// The board of `size`, with its cells in reading order, or `None` if they do not fit `S`.
    pub fn new(size: Size) -> Option<Self> {
        S::holds(Layout::new(size).words()).then_some(Self(Layout::new(size), PhantomData))
    }
}

impl<const INLINE: usize> From<Layout> for Grid<Growable<INLINE>> {
    fn from(layout: Layout) -> Self {
        Self(layout, PhantomData)
    }
}

impl<const INLINE: usize> From<Size> for Grid<Growable<INLINE>> {
    fn from(size: Size) -> Self {
        Layout::new(size).into()
    }
}

impl<S: Storage> Geometry for Grid<S> {
    type Storage = S;

    #[inline(always)]
    fn layout(self) -> Layout {
        self.0
    }

    #[inline(always)]
    fn transposed(self) -> Option<Self> {
        let size = self.0.size();
        if size == size.transposed() { Some(self) } else { Self::new(size.transposed()) }
    }
}
