//! The frontier sweep: exact counts and optima without making a single game.
//!
//! It decides the cells one by one, and keeps only what the cells ahead can tell apart. Its cost
//! grows about tenfold with each column of the short side, and linearly with the long side.

mod course;
mod frontier;
mod layer;
mod narrow;
mod outlook;
mod step;
mod trail;
mod weight;

use frogbit_parallel::Run;
use frogbit_search::{BigUint, Stop, Tally};

pub(crate) use self::course::MAX_WIDTH;
use self::course::{Band, Course};
use self::frontier::{DONE, Key};
use self::layer::Layer;
pub(crate) use self::narrow::solve_narrow;
use self::step::{Cost, Step};
use self::trail::Trail;
use self::weight::Best;
use crate::{Game, Position};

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

/// The number of winning games.
pub(crate) fn count(position: &Position, run: &Run) -> Result<BigUint, Stop> {
    let course = Course::new(position.board());
    let mut white = position.board().white_count();
    let mut steps = course.bands().flat_map(|band| {
        white -= band.white_from(0);
        steps(position, band, white + band.white_from(0), Cost::Others)
    });
    let mut small = Layer::new([(EMPTY, 1u64)], run)?;
    for step in steps.by_ref() {
        small.advance(&step, false, run)?;
        // One step multiplies the sum by less than 2^5, so the next cannot overflow.
        if small.iter().map(|&(_, ways)| u128::from(ways)).sum::<u128>() > 1 << 58 {
            break;
        }
    }
    let mut large = Layer::new(small.iter().map(|&(key, ways)| (key, Tally::from(ways))), run)?;
    drop(small);
    for step in steps {
        large.advance(&step, false, run)?;
        large.weigh(large.iter().map(|(_, ways)| ways.heap_bytes()).max().unwrap_or(0))?;
    }
    Ok(large.iter().filter(|&&(key, _)| is_won(key)).map(|(_, ways)| ways.to_big()).sum())
}

/// A shortest game, if one has at most `ceiling` moves.
pub(crate) fn shortest(
    position: &Position,
    ceiling: usize,
    run: &Run,
) -> Result<Option<Game>, Stop> {
    cheapest(position, Cost::Landings(ceiling), run)
}

/// A longest game.
pub(crate) fn longest(position: &Position, run: &Run) -> Result<Option<Game>, Stop> {
    cheapest(position, Cost::Others, run)
}

fn cheapest(position: &Position, cost: Cost, run: &Run) -> Result<Option<Game>, Stop> {
    let course = Course::new(position.board());
    let mut white = position.board().white_count();
    let mut layer = Layer::new([(EMPTY, Best::default())], run)?;
    let mut trail = Trail::new(run);
    for band in course.bands() {
        for (step, col) in steps(position, band, white, cost).zip(1..) {
            layer.advance(&step, col == band.cols, run)?;
        }
        white -= band.white_from(0);
        trail.record(&mut layer)?;
    }
    let won = layer.iter().find(|&&(key, _)| is_won(key));
    Ok(won.map(|(_, best)| trail::game(&course, trail.rows(), best.origin)))
}
