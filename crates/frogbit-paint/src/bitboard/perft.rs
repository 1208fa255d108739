//! The last plies of perft, a different position in each lane.
//!
//! Each ply is a column of words for each word of the two planes. A step loads as many parents as
//! there are lanes, makes the child of each in one direction, and packs the legal ones onto the
//! next ply, so that its lanes are full again. Leaves are made and stored like any other node.

use frogbit_board::{Directions, Fixed, Grid, Kernel, Lanes, MAX_LANES, each_direction};

use super::{Bitboard, State, after_move};

/// Enough to make the engine's own work for each root negligible, and few enough to stop promptly.
pub(super) const PLIES: usize = 7;

/// A ply is refilled until it holds this many positions, and then emptied into the next.
const FILL: usize = 128;
/// One more step may add eight children for each lane, and a store may run one vector past them.
const CAPACITY: usize = FILL + 9 * MAX_LANES;

#[repr(align(64))]
#[derive(Clone)]
struct Ply<const N: usize> {
    columns: [[[u64; CAPACITY]; 2]; N],
    len: usize,
    next: usize,
}

pub(super) struct Tail<'a, const N: usize> {
    pub(super) puzzle: &'a Bitboard<Fixed<N>>,
    pub(super) parents: &'a [State<Fixed<N>>],
    pub(super) counts: &'a mut [u64],
}

impl<const N: usize> Kernel for Tail<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { puzzle, parents, counts } = self;
        let grid = Grid::new(zero, Fixed, puzzle.frame.layout);
        let mut plies =
            vec![Ply { columns: [[[0; CAPACITY]; 2]; N], len: 0, next: 0 }; counts.len() + 1];
        for parents in parents.chunks(FILL) {
            plies[0].load(parents);
            let mut depth = 0;
            while let [from, to, ..] = &mut plies[depth..] {
                if from.next < from.len {
                    match L::COUNT {
                        1 => to.refill_one_by_one(puzzle, from),
                        _ => to.refill(zero, &grid, &puzzle.inside, from),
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
    fn load(&mut self, states: &[State<Fixed<N>>]) {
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
    fn refill<L: Lanes>(
        &mut self,
        zero: L,
        grid: &Grid<L, Fixed<N>>,
        inside: &[u64; N],
        from: &mut Self,
    ) {
        let (mut len, mut next) = (0, from.next);
        while len < FILL && next < from.len {
            let [mut blue, mut red, mut white, mut frog] = [grid.empty(); 4];
            for index in 0..N {
                blue[index] = zero.load(&from.columns[index][0][next..]);
                let red_or_frog = zero.load(&from.columns[index][1][next..]);
                frog[index] = blue[index] & red_or_frog;
                red[index] = red_or_frog ^ frog[index];
                white[index] = zero.splat(inside[index]) & !(blue[index] | red_or_frog);
            }
            next += L::COUNT;
            each_direction!(direction => {
                let [mut landing, mut beyond] = [grid.empty(); 2];
                let (mut lands, mut blocked) = (zero, zero);
                for index in 0..N {
                    landing[index] = grid.moved(&frog, index, direction) & white[index];
                    lands = lands | landing[index];
                }
                for index in 0..N {
                    beyond[index] = grid.moved(&landing, index, direction);
                    blocked = blocked | beyond[index] & blue[index];
                }
                let legal = lands.unless(blocked);
                for index in 0..N {
                    let [blues, reds] = &mut self.columns[index];
                    (blue[index] | landing[index]).pack(legal).store(&mut blues[len..]);
                    (red[index] | landing[index] | beyond[index]).pack(legal).store(&mut reds[len..]);
                }
                len += legal.nonzero_lanes();
            });
        }
        from.next = next;
        self.seal(len);
    }

    /// The same for one lane, which does better to find its few legal moves and make only those.
    #[inline(always)]
    fn refill_one_by_one(&mut self, puzzle: &Bitboard<Fixed<N>>, from: &mut Self) {
        let (mut len, mut next) = (0, from.next);
        while len < FILL && next < from.len {
            let (mut frog, mut chunks) = (0, [[0; 2]; N]);
            // The planes are padded on both sides, so that a step off the board reads nothing.
            let [mut white, mut blue] = [[[0; N]; 5]; 2];
            for (index, [blues, reds]) in from.columns.iter().enumerate() {
                let (blues, reds) = (blues[next], reds[next]);
                frog += (64 * index as u32 + (blues & reds).trailing_zeros())
                    * u32::from(blues & reds != 0);
                chunks[index] = [blues, reds];
                (white[2][index], blue[2][index]) = (puzzle.inside[index] & !(blues | reds), blues);
            }
            next += 1;
            let has = |plane: &[[u64; N]; 5], step: i32| {
                let bit = (128 * N as u32 + frog).wrapping_add_signed(step);
                (plane.as_flattened()[bit as usize / 64] >> (bit % 64)) as u8 & 1
            };
            let mut legal = 0;
            each_direction!(direction => {
                let offset = puzzle.offsets[direction as usize];
                legal |= (has(&white, offset) & !has(&blue, 2 * offset)) << direction as u8;
            });
            for direction in Directions::from_bits(legal) {
                for (index, [blues, reds]) in self.columns.iter_mut().enumerate() {
                    [blues[len], reds[len]] =
                        after_move(chunks[index], index, frog, puzzle.offsets[direction as usize]);
                }
                len += 1;
            }
        }
        from.next = next;
        self.seal(len);
    }
}
