//! The bitboard: a set of cells with one bit for each. It holds the set of one position, or of one position in each
//! vector lane.

mod cells;
mod constants;
mod coverage;
mod flood;
mod geometry;
mod images;
mod lazy;
mod operators;
mod pieces;
mod prepared;
mod steps;
mod storage;
mod terms;
mod text;

pub use self::coverage::Coverage;
pub use self::geometry::{Fixed, Geometry, Grid};
pub use self::lazy::{Cells, Lazy, Shift};
pub use self::prepared::{PreparedStep, PreparedSteps};
pub use self::steps::{KNIGHT, Neighbourhood, Offset, Steps};
pub use self::storage::{Growable, Storage, Words};
use crate::{Lanes, Size};

type Array<G, L> = <<G as Geometry>::Storage as Storage>::Array<L>;

/// A set of cells of the board `G`. With vector words `L`, it holds one set in each lane.
///
/// `&`, `|`, `^`, `-` and `!` are the set operators. Given references they are [`Lazy`].
///
/// ```
/// use frogbit_board::{Bitboard, Cell, Direction, Directions, Fixed};
///
/// let white: Bitboard<Fixed<3, 4>> = ".x.x\nx..x\n...x".parse()?;
/// let frog = Bitboard::of(Fixed, [Cell::new(0, 0)]);
/// assert_eq!((frog.shifted(Direction::C) & white).first(), Some(Cell::new(1, 0)));
/// assert_eq!((white - frog.flood(white, Directions::KING)).len(), 3);
/// # Ok::<(), frogbit_board::GridError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Bitboard<G: Geometry = Grid, L: Lanes = u64> {
    geometry: G,
    words: Array<G, L>,
}

impl<G: Geometry, L: Lanes> Copy for Bitboard<G, L> where Array<G, L>: Copy {}

impl<G: Geometry, L: Lanes> Bitboard<G, L> {
    /// The set whose words `word` gives by their index. Bits that hold no cell are dropped.
    #[inline(always)]
    pub fn from_fn(geometry: G, zero: L, mut word: impl FnMut(usize) -> L) -> Self {
        let len = geometry.words();
        let mut set = Self::scratch(geometry, zero, len);
        for (index, out) in set.words_mut()[..len].iter_mut().enumerate() {
            *out = lazy::on_board(geometry, word(index), index, 0);
        }
        set
    }

    /// In each lane, the one cell that the [`Layout`](crate::Layout) puts in `bit`, if there is one.
    #[inline(always)]
    pub fn single(geometry: G, bit: L) -> Self {
        Self::from_fn(
            geometry,
            bit.splat(0),
            #[inline(always)]
            |index| bit.wrapping_minus(bit.splat(64 * index as u64)).as_bit(),
        )
    }

    /// In each lane, the 64 bits from `bit` on. A negative `bit`, wrapped round, begins with zeros.
    #[inline(always)]
    pub fn window(&self, bit: L) -> L {
        let (words, bits) = (self.words(), bit.masked(63));
        // Word `n` is numbered `n + 1`, so that the one before the first has a number too.
        let (mut low, mut high, number) = (
            self.zero(),
            self.zero(),
            bit.wrapping_minus(bit.splat(64u64.wrapping_neg())).down_by(6),
        );
        for (&word, index) in words.iter().zip(0..) {
            low = low | word.unless(number ^ number.splat(index + 1));
            high = high | word.unless(number ^ number.splat(index));
        }
        low.down(bits) | high.up_by(1).up(bits ^ bits.splat(63))
    }

    /// There is always one word, from which to make others.
    #[inline(always)]
    fn filled(geometry: G, word: L, len: usize) -> Self {
        Self { geometry, words: G::Storage::array(word, len.max(1)) }
    }

    /// A set whose words are all about to be overwritten.
    #[inline(always)]
    fn scratch(geometry: G, zero: L, len: usize) -> Self {
        Self { geometry, words: G::Storage::scratch(zero, len.max(1)) }
    }

    /// Its board.
    #[inline(always)]
    pub fn geometry(&self) -> G {
        self.geometry
    }

    /// The size of its board.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.geometry.layout().size()
    }

    /// Its words, as the board's [`Layout`](crate::Layout) places the cells.
    #[inline(always)]
    pub fn words(&self) -> &[L] {
        self.words.as_ref()
    }

    /// Its words by value, which make a key.
    #[inline(always)]
    pub fn into_words(self) -> Array<G, L> {
        self.words
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [L] {
        self.words.as_mut()
    }

    /// A word that is zero in every lane, from which [`Lanes::splat`] makes any other.
    #[inline(always)]
    pub fn zero(&self) -> L {
        self.words()[0].splat(0)
    }

    /// The empty set of the same board.
    #[inline(always)]
    pub fn cleared(&self) -> Self {
        Self::filled(self.geometry, self.zero(), self.geometry.words())
    }

    /// This set, as the start of an expression that is worked out in one pass.
    #[inline(always)]
    pub fn lazy(&self) -> Lazy<G, L, &[L]> {
        Lazy { geometry: self.geometry, zero: self.zero(), expression: self.words() }
    }

    /// Each cell moved by `step`. Those that leave the board are lost, unless the step was
    /// [prepared](PreparedSteps) to wrap.
    #[inline(always)]
    pub fn shifted(&self, step: impl Shift<G>) -> Self {
        self.lazy().shifted(step).eval()
    }

    /// Each cell moved by `step`. Those that leave the board come back on the other side.
    #[inline(always)]
    pub fn wrapped(&self, step: impl Offset) -> Self {
        let ([a, b, c, d], cells) =
            (terms::round_the_edges(self.size(), step.offset()), self.lazy());
        (cells.shifted(a) | cells.shifted(b) | cells.shifted(c) | cells.shifted(d)).eval()
    }

    /// The cells that one of `steps` leads to from this set.
    #[inline(always)]
    pub fn neighbours(&self, steps: impl Neighbourhood<G>) -> Self {
        steps.neighbours(self)
    }

    /// The first cell alone, in reading order.
    #[inline(always)]
    pub fn lowest(&self) -> Self {
        let (mut earlier, words) = (self.zero(), self.words());
        Self::from_fn(
            self.geometry,
            earlier,
            #[inline(always)]
            |index| {
                let lowest = words[index].lowest_bit().unless(earlier);
                earlier = earlier | words[index];
                lowest
            },
        )
    }

    /// This set in the lanes where `test` is not zero, and nothing in the others.
    #[inline(always)]
    pub fn when(&self, test: L) -> Self {
        self.lazy().when(test).eval()
    }

    /// Not zero in the lanes whose set has a cell.
    #[inline(always)]
    pub fn any(&self) -> L {
        self.lazy().any()
    }

    /// The number of cells in each lane.
    #[inline(always)]
    pub fn count(&self) -> L {
        self.lazy().count()
    }
}
