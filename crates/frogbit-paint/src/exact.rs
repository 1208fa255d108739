//! The questions that only an exhaustive search answers: how many games, and the longest.

use frogbit_parallel::Run;
use frogbit_search::{BigUint, Outcome, Report, Total};

use crate::{Game, Method, OptionError, Options, Position, sweep};

/// Whether the sweep is likely to beat a depth-first search. Its cost depends on the width alone,
/// and the other's on the white cells; docs/paint.md has the measurements.
pub(crate) fn suits_sweep(position: &Position) -> bool {
    let width = sweep::width(position);
    width <= sweep::MAX_WIDTH && position.board().white_count() > 6 * width as usize
}

fn chooses_sweep(
    question: &'static str,
    position: &Position,
    options: &Options,
) -> Result<bool, OptionError> {
    options.check(position, &[Method::Dfs, Method::Sweep])?;
    OptionError::unless(options.heuristic.is_none(), question, "a heuristic")?;
    OptionError::unless(options.max_length.is_none(), question, "a maximum length")?;
    Ok(match options.method {
        Method::Auto => options.is_plain(position) && suits_sweep(position),
        method => method == Method::Sweep,
    })
}

/// Counts the winning games, by [`Method::Dfs`] or [`Method::Sweep`].
pub fn count(
    position: &Position,
    options: &Options,
) -> Result<Report<Total<BigUint>>, OptionError> {
    let sweeps = chooses_sweep("count", position, options)?;
    let run = Run::start(&options.settings);
    Ok(run.report(if sweeps { sweep::count(position, &run) } else { run.count(position) }))
}

/// Finds a longest winning game, by [`Method::Dfs`] or [`Method::Sweep`]. The report's `bound` is
/// the proven upper bound.
pub fn longest(
    position: &Position,
    options: &Options,
) -> Result<Report<Outcome<Game>>, OptionError> {
    let sweeps = chooses_sweep("longest", position, options)?;
    let run = Run::start(&options.settings);
    let found = if sweeps { sweep::longest(position, &run) } else { run.longest(position) };
    let bound = match &found {
        Ok(game) => game.as_ref().map(|game| game.len()),
        Err(_) => Some(position.board().white_count()),
    };
    Ok(Report { bound, ..run.report(Outcome::of(found, true)) })
}
