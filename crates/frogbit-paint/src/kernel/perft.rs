//! The last plies of perft, a different position in each lane.
//!
//! Each ply is a column of words for each word of the two planes. A step loads as many parents as
//! there are lanes, makes the child of each in one direction, and packs the legal ones onto the
//! next ply, so that its lanes are full again. Leaves are made and stored like any other node.

use frogbit_engine::board::{
    Bitboard, Direction, Directions, Kernel, Lanes, MAX_LANES, Words, each_direction,
};

use super::paint::Paint;
use super::state::{State, after_move};

/// Enough to make the engine's own work for each root negligible, and few enough to stop promptly.
pub(super) const PLIES: usize = 7;

/// A ply is refilled until it holds this many positions, and then emptied into the next.
const FILL: usize = 128;
/// One more step may add eight children for each lane, and a store may run one vector past them.
const CAPACITY: usize = FILL + 9 * MAX_LANES;
const _: () = assert!(CAPACITY <= 1 << u8::BITS, "a place in a ply is kept in a byte");

#[repr(align(64))]
#[derive(Clone)]
struct Ply<const N: usize> {
    columns: [[[u64; CAPACITY]; 2]; N],
    len: usize,
    next: usize,
}

pub(super) struct Tail<'a, const N: usize> {
    pub(super) puzzle: &'a Paint<Words<N>>,
    pub(super) parents: &'a [State<Words<N>>],
    pub(super) counts: &'a mut [u64],
}

impl<const N: usize> Kernel for Tail<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { puzzle, parents, counts } = self;
        let mut plies =
            vec![Ply { columns: [[[0; CAPACITY]; 2]; N], len: 0, next: 0 }; counts.len() + 1];
        for parents in parents.chunks(FILL) {
            plies[0].load(parents);
            let mut depth = 0;
            while let [from, to, ..] = &mut plies[depth..] {
                if from.next < from.len {
                    match L::COUNT {
                        1 => to.refill_one_by_one(puzzle, from),
                        _ => to.refill(zero, puzzle, from),
                    }
                    counts[depth] += to.len as u64;
                    depth += usize::from(depth + 1 < counts.len());
                } else if depth > 0 {
                    depth -= 1;
                } else {
                    break;
                }
            }
        }
    }
}

impl<const N: usize> Ply<N> {
    #[inline(always)]
    fn load(&mut self, states: &[State<Words<N>>]) {
        for (place, state) in states.iter().enumerate() {
            for (column, [blue, red]) in self.columns.iter_mut().zip(state.chunks) {
                (column[0][place], column[1][place]) = (blue, red);
            }
        }
        self.seal(states.len());
    }

    /// Ends the ply with positions that have no frog, and so no moves.
    #[inline(always)]
    fn seal(&mut self, len: usize) {
        for [blue, _] in &mut self.columns {
            blue[len..][..MAX_LANES].fill(0);
        }
        (self.len, self.next) = (len, 0);
    }

    #[inline(always)]
    fn refill<L: Lanes>(&mut self, zero: L, puzzle: &Paint<Words<N>>, from: &mut Self) {
        let (mut len, mut next, geometry) = (0, from.next, puzzle.geometry());
        let board = Bitboard::from_fn(
            geometry,
            zero,
            #[inline(always)]
            |index| zero.splat(puzzle.inside[index]),
        );
        while len < FILL && next < from.len {
            let blue = Bitboard::from_fn(
                geometry,
                zero,
                #[inline(always)]
                |index| zero.load(&from.columns[index][0][next..]),
            );
            let red = Bitboard::from_fn(
                geometry,
                zero,
                #[inline(always)]
                |index| zero.load(&from.columns[index][1][next..]),
            );
            let (white, frog, red) = (board - blue - red, blue & red, red - blue);
            next += L::COUNT;
            each_direction!(direction => {
                let landing = frog.shifted(direction) & white;
                let beyond = landing.shifted(direction);
                let legal = landing.any().unless((beyond & blue).any());
                let (blue, red) = (blue | landing, red | landing | beyond);
                for (index, [blues, reds]) in self.columns.iter_mut().enumerate() {
                    blue.words()[index].pack(legal).store(&mut blues[len..]);
                    red.words()[index].pack(legal).store(&mut reds[len..]);
                }
                len += legal.nonzero_lanes();
            });
        }
        from.next = next;
        self.seal(len);
    }

    /// The same for one lane, which does better to list the few legal moves and then make only those.
    /// Neither pass branches on how many a position has.
    #[inline(always)]
    fn refill_one_by_one(&mut self, puzzle: &Paint<Words<N>>, from: &mut Self) {
        let (mut len, mut next) = (0, from.next);
        let (mut parents, mut moves) = ([0; CAPACITY], [Direction::A; CAPACITY]);
        let mut frogs = [0; CAPACITY];
        while len < FILL && next < from.len {
            let legal;
            (frogs[next], legal) = from.frog_and_moves(puzzle, next);
            parents[len..][..8].fill(next as u8);
            moves[len..][..8].copy_from_slice(&legal.padded());
            (len, next) = (len + legal.len(), next + 1);
        }
        for (place, (&parent, &mv)) in parents.iter().zip(&moves).enumerate().take(len) {
            let (parent, offset) = (usize::from(parent), puzzle.offsets[mv as usize]);
            for (index, [blues, reds]) in self.columns.iter_mut().enumerate() {
                let chunk = from.columns[index].each_ref().map(|column| column[parent]);
                [blues[place], reds[place]] = after_move(chunk, index, frogs[parent], offset);
            }
        }
        from.next = next;
        self.seal(len);
    }

    #[inline(always)]
    fn frog_and_moves(&self, puzzle: &Paint<Words<N>>, place: usize) -> (u32, Directions) {
        let mut frog = 0;
        // The planes are padded on both sides, so that a step off the board reads nothing.
        let [mut white, mut blue] = [[[0; N]; 6]; 2];
        for (index, [blues, reds]) in self.columns.iter().enumerate() {
            let (blues, reds) = (blues[place], reds[place]);
            frog += (64 * index as u32 + (blues & reds).trailing_zeros())
                * u32::from(blues & reds != 0);
            (white[2][index], blue[2][index]) = (puzzle.inside[index] & !(blues | reds), blues);
        }
        let stride = puzzle.frame.layout.stride();
        let legal = toward(&white, frog, stride, 1) & !toward(&blue, frog, stride, 2);
        (frog, Directions::from_bits(legal))
    }
}

/// The directions in which `plane` holds the cell that is `steps` from the frog. It reads a row of
/// those cells at a time.
#[inline(always)]
fn toward<const N: usize>(plane: &[[u64; N]; 6], frog: u32, stride: usize, steps: usize) -> u8 {
    // The remainders change nothing, but spare the bounds checks.
    let (frog, stride) = (frog as usize % (64 * N), stride % 64);
    let first = 128 * N + frog - steps * (stride + 1);
    let mut directions = 0;
    for (row, members) in IN_ROW[steps - 1].iter().enumerate() {
        let (bit, words) = (first + row * steps * stride, plane.as_flattened());
        let pair = u128::from(words[bit / 64 + 1]) << 64 | u128::from(words[bit / 64]);
        directions |= members[(pair >> (bit % 64)) as usize % 32];
    }
    directions
}

/// For one step and for two, for each row round the frog, and for five bits of that row: the
/// directions that lead to a set bit.
static IN_ROW: [[[u8; 32]; 3]; 2] = {
    let mut table = [[[0; 32]; 3]; 2];
    let mut entry = 0;
    while entry < 2 * 32 * 8 {
        let (steps, bits, direction) = (1 + entry / 256, entry / 8 % 32, entry % 8);
        let (down, right) = Direction::ALL[direction].step();
        let is_set = bits >> (steps * (right + 1) as usize) & 1;
        table[steps - 1][(down + 1) as usize][bits] |= (is_set << direction) as u8;
        entry += 1;
    }
    table
};
