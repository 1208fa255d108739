//! The frontier sweep: exact counts and optima without making a single game.
//!
//! It decides the cells one by one, and keeps only what the cells ahead can tell apart. Its cost
//! grows about tenfold with each column of the short side, and linearly with the long side.

mod back_pointers;
mod cheapest;
mod count;
mod layer;
mod look_ahead;
mod narrow;
mod scan_order;
mod state;
mod step;
mod weight;

use std::io;

use frogbit_engine::checkpoint::{Checkpoint, Reader, Writer};
use frogbit_engine::{Halt, Run, Stop};

pub(crate) use self::cheapest::{longest, saved_record, shortest};
pub(crate) use self::count::count;
pub(crate) use self::narrow::solve_narrow;
pub(crate) use self::scan_order::MAX_WIDTH;
use self::scan_order::{Band, ScanOrder};
use self::state::{DONE, Key};
use self::step::{CellStep, Cost};
use crate::Position;

/// The number of columns that a sweep of `position` has.
pub(crate) fn width(position: &Position) -> u32 {
    position.board().landing_area(u32::MAX).size().short_side()
}

/// The frontier before the first cell.
const EMPTY: Key = [0; 2];

fn is_won([first, _]: Key) -> bool {
    first & DONE != 0
}

/// The steps of one row, before which `white` white cells remain.
fn steps(
    position: &Position,
    band: Band,
    white: usize,
    cost: Cost,
) -> impl Iterator<Item = CellStep> {
    (0..band.cols).map(move |col| {
        let white_ahead = white - band.white_from(0) + band.white_from(col + 1);
        CellStep::new(&band, col, white_ahead, cost, position.cpu(), position.rules())
    })
}

/// What a sweep carries from row to row.
trait Sweep: Sized {
    fn cost(&self) -> Cost;
    fn advance(&mut self, step: &CellStep, ends_row: bool, run: &Run) -> Result<(), Stop>;
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    /// Reads what was saved after `rows` rows, in place of this.
    fn load(self, from: &mut Reader, rows: usize, run: &Run) -> Result<Self, Halt>;
}

/// Sweeps the cells that `checkpoint` has not yet covered. It saves when that is due, at a stop and
/// at the end.
fn sweep<C: Sweep>(
    position: &Position,
    mut state: C,
    mut checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<C, Halt> {
    let order = ScanOrder::new(position.board());
    let (cells, cols, mut done) = (order.size.area(), order.size.cols() as usize, 0);
    if let Some(mut from) = checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten() {
        let unit = if from.format() == 1 { cols } else { 1 };
        done = unit * from.below(cells / unit + 1)?;
        state = state.load(&mut from, done / cols, run)?;
    }
    let mut white = position.board().white_count();
    for (row, band) in order.bands().enumerate() {
        for step in steps(position, band, white, state.cost())
            .take(if row < done / cols { 0 } else { cols })
            .skip(done % cols)
        {
            let advanced = state.advance(&step, (done + 1) % cols == 0, run);
            done += usize::from(advanced.is_ok());
            if let Some(checkpoint) = &mut checkpoint
                && (advanced.is_err() || checkpoint.is_due() || done == cells)
            {
                checkpoint.save(|to| to.number(done as u64).and_then(|()| state.save(to)))?;
            }
            advanced?;
        }
        white -= band.white_from(0);
    }
    Ok(state)
}
