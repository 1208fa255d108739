//! Counting the wins, and choosing between the frontier sweep and depth-first search for that.

use frogbit_engine::{BigUint, Halt, Report, Run, Total};

use crate::{Error, Method, Options, Position, frontier};

/// On at most so many white cells, a search of the tree soon has a proof.
pub(crate) const WITHIN_REACH: usize = 80;
/// On more, it gets one node for so many of the beams'.
pub(crate) const SMALL_SHARE: u64 = 32;

/// Whether the sweep is likely to beat a depth-first search. Its cost depends on the width alone,
/// and the other's on the white cells; docs/paint.md has the measurements.
pub(crate) fn suits_sweep(position: &Position, widest: u32) -> bool {
    let width = frontier::width(position);
    width <= widest && position.board().white_count() > 7 * width as usize
}

pub(crate) fn chooses_sweep(
    question: &'static str,
    position: &Position,
    options: &Options,
) -> Result<bool, Error> {
    options.check(position, &[Method::Dfs, Method::Sweep])?;
    Error::unless(options.heuristic.is_none(), question, "a heuristic")?;
    Error::unless(options.max_length.is_none(), question, "a maximum length")?;
    Ok(match options.method {
        Method::Auto => options.is_plain(position) && suits_sweep(position, frontier::TWO_WORDS),
        method => method == Method::Sweep,
    })
}

/// Counts the winning games, by [`Method::Dfs`] or [`Method::Sweep`].
pub fn count(position: &Position, options: &Options) -> Result<Report<Total<BigUint>>, Error> {
    let sweeps = chooses_sweep("count", position, options)?;
    let run = Run::start(&options.settings);
    let (long, subject) = (&options.long_run, &position.identity());
    Ok(run.report(if sweeps {
        Halt::sort(frontier::count(position, long, &run))?
    } else {
        run.count_long(position, (long, subject))?
    }))
}
