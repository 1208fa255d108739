//! The anytime search for a longest game.

use frogbit_engine::{Halt, Outcome, Report, Run, Stop};

use crate::exact::{chooses_sweep, suits_sweep};
use crate::solve::any_game;
use crate::{Error, Game, Method, Options, Position, frontier};

/// The widths of the sweeps that guess. Each game that they find makes the last, exact one cheaper.
const WIDTHS: [usize; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 17];
/// The nodes that are spent on a first game before a search of the tree.
const NODES_FOR_A_GAME: u64 = 1 << 20;

/// Finds a longest winning game, by [`Method::Dfs`] or [`Method::Sweep`]. The report's `bound` is
/// the proven upper bound. Without a checkpoint, a search that is stopped gives its best game so far.
pub fn longest(position: &Position, options: &Options) -> Result<Report<Outcome<Game>>, Error> {
    let (long, is_auto) = (&options.long_run, options.method == Method::Auto);
    // Only the sweep can save its work on this question.
    let prefers_sweep = long.checkpoint.is_some()
        || options.is_plain(position) && suits_sweep(position, frontier::MAX_WIDTH);
    let method = if is_auto && prefers_sweep { Method::Sweep } else { options.method };
    let sweeps = chooses_sweep("longest", position, &Options { method, ..options.clone() })?;
    Error::unless(sweeps || long.is_plain(), "longest by dfs", "a shard or a checkpoint")?;
    Error::unless(long.shard.is_none(), "longest", "a shard")?;
    let (run, mut best) = (Run::start(&options.settings), None);
    let ended = match long.checkpoint_of("longest by sweep", &position.identity(), run.monitor())? {
        None => improve(position, sweeps, &mut best, &run),
        checkpoint => {
            Halt::sort(frontier::longest(position, checkpoint, &run))?.map(|game| best = game)
        }
    };
    if ended == Err(Stop::FalseBound) {
        return Err(Error::FalseBound);
    }
    let bound = match ended {
        Ok(()) => best.as_ref().map(|game| game.len()),
        Err(_) => Some(position.board().white_count()),
    };
    let cut_short = ended.err().filter(|_| best.is_some());
    let outcome =
        Outcome::of(if best.is_some() { Ok(best) } else { ended.map(|()| None) }, ended.is_ok());
    let mut report = run.report(outcome).with_unit_cost();
    (report.bound, report.cut_short) = (bound, cut_short);
    Ok(report)
}

/// Replaces `best` by ever longer games, until it is a longest one. It fails with
/// [`Stop::FalseBound`] if the exact search misses a game that was already found.
fn improve(
    position: &Position,
    sweeps: bool,
    best: &mut Option<Game>,
    run: &Run,
) -> Result<(), Stop> {
    // On one thread a budget of nodes ends at the same place every time.
    *best =
        any_game(position, &Options::default(), &run.for_part().alone().slice(NODES_FOR_A_GAME))
            .into_result()
            .ok()
            .flatten();
    let longest = match best {
        _ if !sweeps => run.longest(position)?,
        None => Halt::unsaved(frontier::longest(position, None, run))?,
        Some(game) => {
            for width in WIDTHS {
                if let Some(longer) =
                    frontier::guess_longest(position, game.len() + 1, Some(width), run)?
                {
                    *game = longer;
                }
            }
            // This meets the best so far again, so that its game is the one that a checkpoint gives.
            frontier::guess_longest(position, game.len(), None, run)?
        }
    };
    let moves = |game: &Option<Game>| game.as_ref().map(|game| game.len());
    if moves(&longest) < moves(best) {
        return Err(Stop::FalseBound);
    }
    *best = longest;
    Ok(())
}
