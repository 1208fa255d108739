//! The frontier sweep: exact counts and optima without making a single game.
//!
//! It decides the cells one by one, and keeps only what the cells ahead can tell apart. Its cost
//! grows about tenfold with each column of the short side, and linearly with the long side.

mod cheapest;
mod count;
mod course;
mod frontier;
mod layer;
mod narrow;
mod outlook;
mod step;
mod trail;
mod weight;

use std::io;

use frogbit_parallel::checkpoint::{Checkpoint, Reader, Writer};
use frogbit_parallel::{Halt, Run};
use frogbit_search::Stop;

pub(crate) use self::cheapest::{longest, saved_record, shortest};
pub(crate) use self::count::count;
pub(crate) use self::course::MAX_WIDTH;
use self::course::{Band, Course};
use self::frontier::{DONE, Key};
pub(crate) use self::narrow::solve_narrow;
use self::step::{Cost, Step};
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
fn steps(position: &Position, band: Band, white: usize, cost: Cost) -> impl Iterator<Item = Step> {
    (0..band.cols).map(move |col| {
        let white_ahead = white - band.white_from(0) + band.white_from(col + 1);
        Step::new(&band, col, white_ahead, cost, position.cpu(), position.rules())
    })
}

/// What a sweep carries from row to row.
trait Carried: Sized {
    fn cost(&self) -> Cost;
    fn advance(&mut self, step: &Step, ends_row: bool, run: &Run) -> Result<(), Stop>;
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    /// Reads what was saved after `rows` rows, in place of this.
    fn load(self, from: &mut Reader, rows: usize, run: &Run) -> Result<Self, Halt>;
}

/// Sweeps the rows that `checkpoint` has not yet covered, and saves between them.
fn sweep<C: Carried>(
    position: &Position,
    mut carried: C,
    mut checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<C, Halt> {
    let course = Course::new(position.board());
    let (rows, mut done) = (course.size.rows() as usize, 0);
    if let Some(mut from) = checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten() {
        done = from.below(rows + 1)?;
        carried = carried.load(&mut from, done, run)?;
    }
    let mut white = position.board().white_count();
    for (band, row) in course.bands().zip(1..) {
        if row > done {
            for (step, col) in steps(position, band, white, carried.cost()).zip(1..) {
                carried.advance(&step, col == band.cols, run)?;
            }
            if let Some(checkpoint) =
                checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due() || row == rows)
            {
                checkpoint.save(|to| to.number(row as u64).and_then(|()| carried.save(to)))?;
            }
        }
        white -= band.white_from(0);
    }
    Ok(carried)
}
