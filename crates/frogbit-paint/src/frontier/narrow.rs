//! Deciding a narrow board of any length, by a sweep that remembers its rows.

use frogbit_engine::frontier::Rows;
use frogbit_engine::{Run, Stop};

use super::cells::Cells;
use super::scan_order::{Band, ScanOrder};
use super::state::Frontier;
use super::step::Cost;
use crate::{Game, Position};

/// A way there and one back are nearly always enough, and leave far fewer frontiers.
const FEW_ENDS: u32 = 2;

/// A winning game, or `None` if it is proven that there is none.
pub(crate) fn solve_narrow(position: &Position, run: &Run) -> Result<Option<Game>, Stop> {
    let sweep = |most_ends| Narrow { position, cost_range: 0, most_ends }.game(run);
    sweep(FEW_ENDS)?.map_or_else(|| sweep(u32::MAX), |game| Ok(Some(game)))
}

/// The same, where a wider `cost_range` gives a shorter game, and takes more rows to repeat.
pub(crate) fn shorten_narrow(
    position: &Position,
    cost_range: u32,
    run: &Run,
) -> Result<Option<Game>, Stop> {
    Narrow { position, cost_range, most_ends: u32::MAX }.game(run)
}

/// A position, and what is kept of its frontiers between two rows.
struct Narrow<'a> {
    position: &'a Position,
    cost_range: u32,
    /// The most loose ends of path in the next row.
    most_ends: u32,
}

impl Narrow<'_> {
    fn game(&self, run: &Run) -> Result<Option<Game>, Stop> {
        let order = ScanOrder::new(self.position.board());
        // The exit of each cell, and the game.
        let mut memory = run.monitor().reserve();
        memory.resize(2 * order.size.area())?;
        Ok(run.sweep_rows(self)?.map(|solution| order.game(solution.choices_backwards())))
    }
}

impl<'a> Rows for Narrow<'a> {
    type Row = Band;
    type Steps = Cells<'a, 2>;

    fn rows(&self) -> impl Iterator<Item = Band> {
        ScanOrder::new(self.position.board()).bands()
    }

    fn steps(&self, band: Band, run: &Run) -> Result<Cells<'a, 2>, Stop> {
        Cells::new(self.position, [band].into_iter(), Cost::Landings, run)
    }

    fn keeps(&self, key: &[u64; 2]) -> bool {
        Frontier::unpack(key).loose_ends() <= self.most_ends
    }

    fn cost_range(&self) -> u32 {
        self.cost_range
    }
}
