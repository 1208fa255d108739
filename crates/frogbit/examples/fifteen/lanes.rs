//! The 15-puzzle, a position in each lane.

use frogbit::LanePuzzle;
use frogbit::board::Lanes;

use super::tiles::Tiles;

pub(crate) struct Fifteen(pub(crate) Tiles);

/// For each cell, four bits: whether the gap can go up, down, left and right from it.
const MOVES: u64 = 0x5dd9_7ffb_7ffb_6eea;
/// For each move, a byte: how many bits the gap goes, plus 16.
const STEPS: u64 = u32::from_le_bytes([0, 32, 12, 20]) as u64;

impl LanePuzzle for Fifteen {
    /// The cells, and then the distance above a byte that holds the gap's first bit.
    type State = [u64; 2];

    fn start(&self) -> [u64; 2] {
        [self.0.cells, u64::from(self.0.distance << 8 | (4 * self.0.gap))]
    }

    #[inline(always)]
    fn is_goal<L: Lanes>(&self, &[_, rest]: &[L; 2]) -> L {
        rest.equals(rest.splat(0))
    }

    #[inline(always)]
    fn moves<L: Lanes>(&self, &[_, rest]: &[L; 2]) -> impl AsRef<[L]> {
        [rest.splat(MOVES) >> (rest & 63) & 15]
    }

    #[inline(always)]
    fn play<L: Lanes>(&self, &[cells, rest]: &[L; 2], mv: L) -> [L; 2] {
        let gap = rest & 63;
        let cell = gap + (mv.splat(STEPS) >> (mv << 3) & 63) - 16;
        let tile = cells >> cell & 15;
        // The row, in a move up or down, and else the column.
        let axis = mv.splat(0b1100) >> (mv & 2);
        // The tile comes closer if its place is on the gap's side of the line that it crosses.
        let is_closer = (gap.lesser(cell) >> 2 & axis).less_than(tile & axis) ^ (mv & 1);
        [cells ^ tile << cell ^ tile << gap, (rest ^ gap ^ cell) + (1 << 8) - (is_closer << 9)]
    }

    #[inline(always)]
    fn key<L: Lanes>(&self, &[cells, _]: &[L; 2]) -> impl AsRef<[L]> {
        [cells]
    }

    #[inline(always)]
    fn bound<L: Lanes>(&self, &[_, rest]: &[L; 2]) -> L {
        rest >> 8
    }

    #[inline(always)]
    fn reverse<L: Lanes>(&self, mv: L) -> Option<L> {
        Some(mv ^ 1)
    }
}
