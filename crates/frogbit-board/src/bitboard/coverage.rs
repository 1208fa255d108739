//! Counting up to two in every cell at once (a saturating bit-sliced counter).

use super::lazy::beside;
use super::steps::unrolled;
use super::{Bitboard, Cells, Geometry, Lazy};
use crate::Lanes;

/// The cells that lie in at least one of some sets, and those that lie in at least two.
///
/// ```
/// use frogbit_board::{Bitboard, Coverage};
///
/// let free: Bitboard = "xxx.x".parse()?;
/// let neighbours = Coverage::of([(0, 1), (0, -1)].map(|step| free.lazy().shifted(step)));
/// assert_eq!((free - neighbours.twice).to_string(), "x.x.x\n");
/// # Ok::<(), frogbit_board::GridError>(())
/// ```
pub struct Coverage<G: Geometry, L: Lanes> {
    /// The cells in one set or more.
    pub once: Bitboard<G, L>,
    /// The cells in two or more.
    pub twice: Bitboard<G, L>,
}

impl<G: Geometry, L: Lanes> Coverage<G, L> {
    /// The coverage of `sets`, of which there must be at least one.
    #[inline(always)]
    pub fn of<C: Cells<Geometry = G, Lanes = L>, const N: usize>(sets: [C; N]) -> Self {
        let Lazy { geometry, zero, .. } = sets[0].operand();
        let len = geometry.words();
        let mut once = Bitboard::scratch(geometry, zero, len);
        let mut twice = Bitboard::scratch(geometry, zero, len);
        let (ones, twos) = (&mut once.words_mut()[..len], &mut twice.words_mut()[..len]);
        for index in 0..len {
            let (mut one, mut two) = (zero, zero);
            unrolled!(number in N => {
                let cells = beside(geometry, sets[number]).word(len, index);
                (one, two) = (one | cells, two | one & cells);
            });
            (ones[index], twos[index]) = (one, two);
        }
        Self { once, twice }
    }
}
