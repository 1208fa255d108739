//! The tree of closed tours, which shards split: cell by cell, each choosing its jumps to later cells.
//!
//! The jumps so far make pieces of path whose ends lie just ahead. Only those ends matter to the
//! rest of the board, so far more positions merge than when one path grows.

use frogbit_engine::Puzzle;
use frogbit_engine::board::Size;

use crate::Tours;
use crate::frontier::{LookAhead, forward_steps};

/// The bits that name the other end of a piece.
const MATE_BITS: u32 = 5;
const MATE: u32 = (1 << MATE_BITS) - 1;
/// The cells, from the next one on, that a [`Frontier`] can describe.
const WINDOW: u32 = u128::BITS / MATE_BITS;
/// The closed tours of a board whose cells are numbered along its shorter side.
pub(crate) struct ClosedTours {
    size: Size,
    columns: Vec<LookAhead>,
    prunes: bool,
}

/// The pieces of path so far. Bit `n` of a plane is the cell `n` places after `here`.
#[derive(Clone, Copy)]
pub(crate) struct Frontier {
    /// The first cell that lacks a jump.
    here: u32,
    /// The cells that have both their jumps, and those that have one.
    full: u32,
    ends: u32,
    /// For each end, the distance to the other end of its piece, modulo 32.
    mates: u128,
}

impl Frontier {
    /// The other end of the piece at `cell`, or `cell` itself if it has no jump yet.
    #[inline]
    fn mate(&self, cell: u32) -> u32 {
        (cell + (self.mates >> (MATE_BITS * cell)) as u8 as u32) & MATE
    }

    #[inline]
    fn set_mate(&mut self, cell: u32, mate: u32) {
        let (at, distance) = (MATE_BITS * cell, mate.wrapping_sub(cell) & MATE);
        self.mates = self.mates & !(u128::from(MATE) << at) | u128::from(distance) << at;
    }
}

impl ClosedTours {
    /// `None` unless the tours are closed, the board is whole, and every jump stays within the window.
    pub(crate) fn new(tours: &Tours) -> Option<Self> {
        let size = tours.size();
        let size = if size.cols() > size.rows() { size.transposed() } else { size };
        let (steps, reach) = forward_steps(&tours.leaper, size);
        (tours.closed && !tours.board().has_holes() && reach < WINDOW).then(|| Self {
            size,
            columns: (0..size.cols()).map(|col| LookAhead::new(col, size.cols(), &steps)).collect(),
            prunes: tours.dead_ends,
        })
    }

    /// The cells that lack a jump, and the jumps as they lie on that plane.
    #[inline]
    fn ahead(&self, frontier: &Frontier) -> (u64, &LookAhead) {
        let left = self.size.area() as u32 - frontier.here;
        let open = !u64::MAX.unbounded_shl(left) & !u64::from(frontier.full);
        (open, &self.columns[(frontier.here % self.size.cols()) as usize])
    }
}

impl Puzzle for ClosedTours {
    type State = Frontier;
    /// The distances to the two cells that the next cell joins. The first is 0 if it has a jump.
    type Move = [u8; 2];
    const REPEATS: bool = false;

    fn start(&self) -> Frontier {
        Frontier { here: 0, full: 0, ends: 0, mates: 0 }
    }

    #[inline]
    fn is_goal(&self, frontier: &Frontier) -> bool {
        frontier.here as usize == self.size.area()
    }

    #[inline]
    fn moves(&self, frontier: &Frontier, mut visit: impl FnMut([u8; 2])) {
        let (open, LookAhead { jumps, .. }) = self.ahead(frontier);
        let landings = jumps.iter().filter(|jump| jump.from & open >> jump.distance & 1 == 1);
        let mut landings = landings.map(|jump| jump.distance);
        let mut offer = |first: u32, second: u32| {
            // Joining the two ends of one piece closes it, which only the last jumps may do.
            if frontier.mate(first) != second || open == 1 | 1 << first | 1 << second {
                visit([first as u8, second as u8]);
            }
        };
        if frontier.ends & 1 == 1 {
            return landings.for_each(|second| offer(0, second));
        }
        while let Some(first) = landings.next() {
            landings.clone().for_each(|second| offer(first, second));
        }
    }

    #[inline]
    fn play(&self, frontier: &Frontier, joined: [u8; 2]) -> Frontier {
        let (mut next, joined) = (*frontier, joined.map(u32::from));
        let [one, other] = joined.map(|cell| frontier.mate(cell));
        next.set_mate(one, other);
        next.set_mate(other, one);
        for cell in joined {
            if frontier.ends >> cell & 1 == 1 {
                next.set_mate(cell, cell);
                next.full |= 1 << cell;
            }
            next.ends ^= 1 << cell;
        }
        let done = (next.full | 1).trailing_ones();
        Frontier {
            here: next.here + done,
            full: next.full >> done,
            ends: next.ends >> done,
            mates: next.mates >> (MATE_BITS * done),
        }
    }

    #[inline]
    fn key(&self, &Frontier { here, full, mates, .. }: &Frontier) -> impl AsRef<[u64]> {
        [u64::from(here) << 32 | u64::from(full), mates as u64, (mates >> 64) as u64]
    }

    #[inline]
    fn bound(&self, frontier: &Frontier) -> Option<u32> {
        let (open, look_ahead) = self.ahead(frontier);
        (!self.prunes || look_ahead.is_lost([open, frontier.ends.into()], None) == 0).then_some(0)
    }
}
