//! A bound on the length of a game, from the waste that the corners force.
//!
//! A square at each corner is swept by itself. Past its open sides anything may happen: the frog comes
//! and goes as it likes, and reddens what it can reach from there. So the moves of any win that land
//! in the square are among those that the sweep meets, and waste at least the least that it finds.
//! The squares do not overlap, so [their wastes add up](super::pass).
//!
//! Each square is swept twice: once for any game, and once for the games that end outside it. The
//! second sweep applies that assumption to the square's own cells alone. So wherever a game ends, the
//! assumption is false for one square at most, and that one is charged its first figure.

use frogbit_engine::board::{Rect, Symmetry};
use frogbit_engine::{Halt, Run, Stop};

use super::TWO_WORDS;
use super::best::{Best, Saving};
use super::scan_order::ScanOrder;
use super::step::{Cost, Limit};
use crate::Position;

/// A smaller square forces nothing.
const LEAST_SIDE: u32 = 4;

/// A search of ever larger squares, which can be stopped and taken up again.
pub(crate) struct Corners {
    area: Rect,
    /// For each corner, first if the game ends elsewhere and then if it may end there: the side of the
    /// square to sweep next, and the waste that it is known to force.
    known: [(u32, i64); 8],
}

impl Corners {
    pub(crate) fn new(position: &Position) -> Self {
        Self { area: position.board().landing_area(u32::MAX), known: [(LEAST_SIDE, 0); 8] }
    }

    /// A lower bound on the moves of a win.
    pub(crate) fn bound(&self, position: &Position) -> usize {
        let (elsewhere, there) = self.known.split_at(4);
        // The game ends in one square at most.
        let saved =
            elsewhere.iter().zip(there).map(|(elsewhere, there)| elsewhere.1 - there.1).max();
        let waste = elsewhere.iter().map(|&(_, waste)| waste).sum::<i64>() - saved.unwrap_or(0);
        (position.board().white_count() + waste as usize).div_ceil(2)
    }

    /// Raises the bound until the squares are as large as they can be.
    pub(crate) fn raise(&mut self, position: &Position, run: &Run) -> Result<(), Stop> {
        let widest = TWO_WORDS.min(self.area.size().short_side() / 2);
        let orders = |area, side| {
            [0, 1, 2, 3].map(|corner| {
                let turn = Symmetry {
                    flip_rows: corner / 2 == 1,
                    flip_cols: corner % 2 == 1,
                    transpose: false,
                };
                ScanOrder::from_corner(position.board(), area, turn, side)
            })
        };
        while let Some((place, &(side, excess))) =
            self.known.iter().enumerate().min_by_key(|&(_, known)| known)
            && side <= widest
        {
            let (orders, corner, cost) =
                (orders(self.area, side), place % 4, Cost::Waste { may_end: place >= 4 });
            let limits = |row, _| vec![Limit { rows: side - row, excess }];
            let best = Best { position, order: orders[corner], cost, limits: &limits };
            // More waste than cells shows that there is no way through at all.
            let fits = excess > i64::from(side * side)
                || Halt::unsaved(best.through(side - 1, Saving::default(), run))?.is_some();
            let rows = |order: ScanOrder| order.bands().take(side as usize - 1).collect::<Vec<_>>();
            for (known, order) in self.known[place - corner..].iter_mut().zip(orders) {
                if *known == (side, excess) && rows(order) == rows(orders[corner]) {
                    *known = if fits { (side + 1, excess) } else { (side, excess + 1) };
                }
            }
        }
        Ok(())
    }
}
