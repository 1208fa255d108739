//! Peg solitaire, a position in each lane.

use frogbit::board::{Bitboard, Fixed, Lanes};
use frogbit::{In, LanePuzzle};

use super::solitaire::{Pegs, Solitaire};

const ACROSS: [(i32, i32); 2] = [(0, 1), (0, -1)];
const DOWN: [(i32, i32); 2] = [(1, 0), (-1, 0)];

impl LanePuzzle for Solitaire {
    type State = Pegs;
    const REPEATS: bool = false;

    fn start(&self) -> Pegs {
        self.start
    }

    #[inline(always)]
    fn is_goal<L: Lanes>(&self, pegs: &In<Self, L>) -> L {
        (*pegs ^ self.goal.splat(pegs.zero())).any().equals(pegs.zero())
    }

    /// A move is the bit of the peg that is jumped, plus 64 if the jump is up or down.
    #[inline(always)]
    fn moves<L: Lanes>(&self, &pegs: &In<Self, L>) -> impl AsRef<[L]> {
        let holes = self.board.splat(pegs.zero()) - pegs;
        let across = pegs & pegs.neighbours(ACROSS) & holes.neighbours(ACROSS);
        let down = pegs & pegs.neighbours(DOWN) & holes.neighbours(DOWN);
        [across.words()[0], down.words()[0]]
    }

    #[inline(always)]
    fn play<L: Lanes>(&self, &pegs: &In<Self, L>, mv: L) -> In<Self, L> {
        let middle = Bitboard::single(Fixed, mv & 63);
        pegs ^ middle
            ^ middle.neighbours(ACROSS).when(!mv & 64)
            ^ middle.neighbours(DOWN).when(mv & 64)
    }

    #[inline(always)]
    fn key<L: Lanes>(&self, pegs: &In<Self, L>) -> impl AsRef<[L]> {
        pegs.least_image().into_words()
    }
}
