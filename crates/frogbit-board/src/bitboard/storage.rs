//! Where a bitboard's words are kept: in a fixed array, or in one that moves to the heap when the board is large.

use smallvec::SmallVec;

/// A place for some number of words. [`Words`] and [`Growable`] are the two kinds.
pub trait Storage: Copy + Default + Send + Sync + 'static {
    /// The number of words, if that is known when compiled.
    const WORDS: Option<usize>;

    /// One value for each word.
    type Array<T: Copy + Send + Sync + 'static>: Clone + Send + Sync + AsRef<[T]> + AsMut<[T]>;

    /// At least `len` copies of `value`, if that many fit.
    fn array<T: Copy + Send + Sync + 'static>(value: T, len: usize) -> Self::Array<T>;

    /// The same for words that are about to be overwritten, so that any values will do.
    #[inline(always)]
    fn scratch<T: Copy + Send + Sync + 'static>(value: T, len: usize) -> Self::Array<T> {
        Self::array(value, len)
    }

    /// Whether `len` words lie on the heap.
    fn spills(_len: usize) -> bool {
        false
    }

    /// Whether `len` words fit.
    fn holds(len: usize) -> bool {
        Self::WORDS.is_none_or(|words| len <= words)
    }
}

/// Exactly `N` words, which can live in registers. Its bitboards are `Copy`.
///
/// ```
/// use frogbit_board::{Grid, Words};
///
/// assert!(Grid::<Words<2>>::new("10".parse()?).is_some());
/// assert!(Grid::<Words<2>>::new("12".parse()?).is_none());
/// # Ok::<(), frogbit_board::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words<const N: usize>;

impl<const N: usize> Storage for Words<N> {
    const WORDS: Option<usize> = Some(N);
    type Array<T: Copy + Send + Sync + 'static> = [T; N];

    #[inline(always)]
    fn array<T: Copy + Send + Sync + 'static>(value: T, _: usize) -> [T; N] {
        [value; N]
    }
}

/// As many words as a board needs. Up to `INLINE` take no allocation. The default holds 384 cells, and is
/// small enough for the state of a search.
///
/// ```
/// use frogbit_board::{Bitboard, Grid, Growable, Size};
///
/// let grid = Grid::<Growable<2>>::from(Size::square(1000)?);
/// assert_eq!(Bitboard::full(grid).len(), 1_000_000);
/// # Ok::<(), frogbit_board::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Growable<const INLINE: usize = 6>;

impl<const INLINE: usize> Storage for Growable<INLINE> {
    const WORDS: Option<usize> = None;
    type Array<T: Copy + Send + Sync + 'static> = Spill<T, INLINE>;

    #[inline(always)]
    fn array<T: Copy + Send + Sync + 'static>(value: T, len: usize) -> Spill<T, INLINE> {
        Spill(SmallVec::from_elem(value, len))
    }

    fn spills(len: usize) -> bool {
        len > INLINE
    }
}

/// The words of [`Growable`]. Unlike a bare `SmallVec`, it clones by one block copy.
pub struct Spill<T, const INLINE: usize>(SmallVec<[T; INLINE]>);

impl<T: Copy, const INLINE: usize> Clone for Spill<T, INLINE> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl<T, const INLINE: usize> AsRef<[T]> for Spill<T, INLINE> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const INLINE: usize> AsMut<[T]> for Spill<T, INLINE> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
