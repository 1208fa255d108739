//! The frontier sweep: exact counts and optima without making a single game.
//!
//! It decides the cells one by one, and keeps only what the cells ahead can tell apart. Its cost
//! grows about tenfold with each column of the short side, and linearly with the long side.

mod best;
mod cells;
mod corners;
mod look_ahead;
mod narrow;
mod older_formats;
mod pass;
mod scan_order;
mod stage;
mod state;
mod step;

use frogbit_engine::{BigUint, Halt, LongRun, Run};

pub(crate) use self::best::{guess_longest, longest};
use self::cells::Cells;
pub(crate) use self::corners::Corners;
pub(crate) use self::narrow::{shorten_narrow, solve_narrow};
pub(crate) use self::pass::{Halves, Pass};
pub(crate) use self::scan_order::MAX_WIDTH;
use crate::Position;

/// The most columns whose frontiers fit two words.
pub(crate) const TWO_WORDS: u32 = 10;

/// The number of columns that a sweep of `position` has.
pub(crate) fn width(position: &Position) -> u32 {
    position.board().landing_area(u32::MAX).size().short_side()
}

/// The number of winning games.
pub(crate) fn count(position: &Position, long: &LongRun, run: &Run) -> Result<BigUint, Halt> {
    let subject = position.identity();
    match width(position) {
        ..=TWO_WORDS => {
            run.sweep(&Cells::<2>::to_count(position, run)?).long_run(long, &subject).count()
        }
        _ => run.sweep(&Cells::<3>::to_count(position, run)?).long_run(long, &subject).count(),
    }
}
