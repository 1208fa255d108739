//! The game with no pruning, as a puzzle in lanes. It is what perft searches.

use frogbit_engine::LanePuzzle;
use frogbit_engine::board::{Bitboard, Direction, Geometry, Lanes, Words, each_direction};

use crate::Board;
use crate::prune::Guarded;

type Plane<const N: usize, L = u64> = Bitboard<Guarded<'static, Words<N>>, L>;

/// The white cells, the blue ones, and the frog's bit.
type State<const N: usize, L = u64> = (Plane<N, L>, Plane<N, L>, L);

/// A move's number is its [`Direction`].
pub(super) struct Unpruned<const N: usize> {
    start: State<N>,
    /// A byte for each direction: 64 more than the bits that a step covers.
    offsets: u64,
}

impl<const N: usize> Unpruned<N> {
    pub(super) fn new(board: &Board) -> Self {
        let layout = board.blue().geometry().layout();
        let plane = |words: &[u64]| {
            Bitboard::from_fn(Guarded::new(layout, None), 0, |index| {
                words.get(index).copied().unwrap_or(0)
            })
        };
        let offsets = Direction::ALL.map(|direction| (64 + layout.offset(direction.step())) as u8);
        Self {
            start: (
                plane(board.white().words()),
                plane(board.blue().words()),
                layout.bit(board.frog()) as u64,
            ),
            offsets: u64::from_le_bytes(offsets),
        }
    }

    /// Three words, with the row of `plane` that lies `steps` above the frog, its own, and the one
    /// `steps` below. Bit 8 of each is `steps` to the frog's left.
    #[inline(always)]
    fn rows_round<L: Lanes>(plane: &Plane<N, L>, frog: L, steps: u64) -> [L; 3] {
        let apart = steps * plane.geometry().layout().stride() as u64;
        let middle = frog.wrapping_minus(frog.splat(steps + 8));
        let above = plane.window(middle.wrapping_minus(frog.splat(apart)));
        if 2 * (apart + steps) + 8 < 64 {
            [above, above.down_by(apart as u32), above.down_by(2 * apart as u32)]
        } else {
            [
                above,
                plane.window(middle),
                plane.window(middle.wrapping_minus(frog.splat(apart.wrapping_neg()))),
            ]
        }
    }
}

impl<const N: usize> LanePuzzle for Unpruned<N> {
    type State = State<N>;
    const REPEATS: bool = false;

    fn start(&self) -> State<N> {
        self.start
    }

    #[inline(always)]
    fn is_goal<L: Lanes>(&self, (white, _, frog): &State<N, L>) -> L {
        frog.splat(1).unless(white.any())
    }

    #[inline(always)]
    fn moves<L: Lanes>(&self, &(white, blue, frog): &State<N, L>) -> impl AsRef<[L]> {
        let (landings, beyond) =
            (Self::rows_round(&white, frog, 1), Self::rows_round(&blue, frog, 2));
        let mut legal = frog.splat(0);
        each_direction!(direction => {
            let (row, col) = ((direction.step().0 + 1) as usize, (direction.step().1 + 1) as u32);
            let to_place = 8 - direction as u32;
            let is_legal = landings[row] >> (to_place + col) & !(beyond[row] >> (to_place + 2 * col));
            legal = legal | is_legal.masked(1 << direction as u32);
        });
        [legal]
    }

    #[inline(always)]
    fn play<L: Lanes>(&self, &(white, blue, frog): &State<N, L>, mv: L) -> State<N, L> {
        let back =
            frog.splat(64).wrapping_minus(frog.splat(self.offsets).down(mv.up_by(3)).masked(0xff));
        let frog = frog.wrapping_minus(back);
        // Off the board, the cell beyond is a guard bit or in no word at all.
        let landing = Bitboard::single(white.geometry(), frog);
        let beyond = Bitboard::single(white.geometry(), frog.wrapping_minus(back));
        (white - landing - beyond, blue | landing, frog)
    }

    #[inline(always)]
    fn key<L: Lanes>(&self, &(white, blue, frog): &State<N, L>) -> impl AsRef<[L]> {
        Key([white.into_words(), blue.into_words(), [frog; N]])
    }
}

struct Key<L, const N: usize>([[L; N]; 3]);

impl<L, const N: usize> AsRef<[L]> for Key<L, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[L] {
        &self.0.as_flattened()[..=2 * N]
    }
}
