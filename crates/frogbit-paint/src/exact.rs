//! The questions that only an exhaustive search answers: how many games, and the longest.

use frogbit_engine::{BigUint, Halt, Outcome, Report, Run, Total};

use crate::{Error, Game, Method, Options, Position, frontier};

/// Whether the sweep is likely to beat a depth-first search. Its cost depends on the width alone,
/// and the other's on the white cells; docs/paint.md has the measurements.
pub(crate) fn suits_sweep(position: &Position) -> bool {
    let width = frontier::width(position);
    width <= frontier::MAX_WIDTH && position.board().white_count() > 7 * width as usize
}

fn chooses_sweep(
    question: &'static str,
    position: &Position,
    options: &Options,
) -> Result<bool, Error> {
    options.check(position, &[Method::Dfs, Method::Sweep])?;
    Error::unless(options.heuristic.is_none(), question, "a heuristic")?;
    Error::unless(options.max_length.is_none(), question, "a maximum length")?;
    Ok(match options.method {
        Method::Auto => options.is_plain(position) && suits_sweep(position),
        method => method == Method::Sweep,
    })
}

/// Counts the winning games, by [`Method::Dfs`] or [`Method::Sweep`].
pub fn count(position: &Position, options: &Options) -> Result<Report<Total<BigUint>>, Error> {
    let sweeps = chooses_sweep("count", position, options)?;
    let run = Run::start(&options.settings);
    let (long, subject) = (&options.long_run, &position.identity());
    Ok(run.report(if sweeps {
        Halt::sort(frontier::count(position, long.checkpoint_of("count by sweep", subject)?, &run))?
    } else {
        run.count_long(position, (long, subject))?
    }))
}

/// Finds a longest winning game, by [`Method::Dfs`] or [`Method::Sweep`]. The report's `bound` is
/// the proven upper bound.
pub fn longest(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    // Only the sweep can save its work on this question.
    let saves = options.method == Method::Auto && options.long_run.checkpoint.is_some();
    let options =
        &Options { method: if saves { Method::Sweep } else { options.method }, ..options.clone() };
    let sweeps = chooses_sweep("longest", position, options)?;
    let run = Run::start(&options.settings);
    let found = if sweeps {
        let checkpoint =
            options.long_run.checkpoint_of("longest by sweep", &position.identity())?;
        Halt::sort(frontier::longest(position, checkpoint, &run))?
    } else {
        Error::unless(options.long_run.is_plain(), "longest by dfs", "a shard or a checkpoint")?;
        run.longest(position)
    };
    let bound = match &found {
        Ok(game) => game.as_ref().map(|game| game.len()),
        Err(_) => Some(position.board().white_count()),
    };
    Ok(Report { bound, ..run.report(Outcome::of(found, true)).with_unit_cost() })
}
