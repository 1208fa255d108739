//! The bitboards of several positions, one in each vector lane, and playing a move on them.

use frogbit_engine::board::{Bitboard, Direction, Geometry, Lanes, Storage};

use super::paint::Paint;
use crate::prune::Guarded;
use crate::rules::Chunk;

pub(super) type Plane<'a, S, L> = Bitboard<Guarded<'a, S>, L>;

/// In columns it is the frog's bit, then the words of the white cells, and then those of the blocked ones.
pub(super) struct Planes<'a, S: Storage, L: Lanes> {
    pub(super) frog: L,
    pub(super) white: Plane<'a, S, L>,
    /// The blue cells that could block a move, and any white ones that are known to be visited.
    pub(super) blocked: Plane<'a, S, L>,
}

/// A byte for each direction: 1 more than its step in rows if `axis` is 0, and else in columns.
const fn steps(axis: usize) -> u64 {
    let (mut bytes, mut index) = ([0; 8], 0);
    while index < 8 {
        let (down, right) = Direction::ALL[index].step();
        bytes[index] = ([down, right][axis] + 1) as u8;
        index += 1;
    }
    u64::from_le_bytes(bytes)
}

impl<S: Storage> Paint<S> {
    /// The words of [`Planes`].
    #[inline(always)]
    pub(super) fn plane_words(&self) -> usize {
        1 + 2 * self.words_in_use()
    }

    /// Word `index` of the [`Planes`] of a state.
    #[inline(always)]
    pub(super) fn plane_word(&self, chunks: &[Chunk], frog: u32, index: usize) -> u64 {
        match index.checked_sub(1) {
            None => frog.into(),
            Some(index) if index < self.words_in_use() => {
                let [blue, red] = chunks[index];
                self.inside.as_ref()[index] & !(blue | red)
            }
            Some(index) => chunks[index - self.words_in_use()][0],
        }
    }
}

/// The plane whose words `next` gives in turn.
#[inline(always)]
pub(super) fn read_plane<'a, S: Storage, L: Lanes>(
    geometry: Guarded<'a, S>,
    zero: L,
    next: &mut impl FnMut() -> L,
) -> Plane<'a, S, L> {
    Bitboard::from_fn(
        geometry,
        zero,
        #[inline(always)]
        |_| next(),
    )
}

#[inline(always)]
pub(super) fn write_plane<S: Storage, L: Lanes>(plane: &Plane<S, L>, put: &mut impl FnMut(L)) {
    for &word in plane.words() {
        put(word);
    }
}

impl<'a, S: Storage, L: Lanes> Planes<'a, S, L> {
    /// The planes whose words `next` gives in turn.
    #[inline(always)]
    pub(super) fn read(geometry: Guarded<'a, S>, next: &mut impl FnMut() -> L) -> Self {
        let frog = next();
        let white = read_plane(geometry, frog.splat(0), next);
        Self { frog, white, blocked: read_plane(geometry, frog.splat(0), next) }
    }

    /// Makes a legal move, given the number of its direction.
    #[inline(always)]
    pub(super) fn play(&mut self, mv: L) {
        let geometry = self.white.geometry();
        let stride = geometry.layout().stride() as u64;
        let down = mv.splat(const { steps(0) }) >> (mv << 3) & 0xff;
        let right = mv.splat(const { steps(1) }) >> (mv << 3) & 0xff;
        let back = mv.splat(stride + 1).wrapping_minus(down * stride + right);
        self.frog = self.frog.wrapping_minus(back);
        // Off the board, the cell beyond is a guard bit or in no word at all.
        let landing = Bitboard::single(geometry, self.frog);
        self.white -= &landing | &Bitboard::single(geometry, self.frog.wrapping_minus(back));
        self.blocked |= &landing;
    }
}
