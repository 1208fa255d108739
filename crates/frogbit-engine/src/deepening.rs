//! Iterative deepening.

use frogbit_parallel::checkpoint::Checkpoint;
use frogbit_parallel::{Tree, Work};
use frogbit_search::dfs::{Find, Plan, Root};
use frogbit_search::{AnyOrder, Puzzle};

use crate::{Halt, Run, Shard};

/// A shortest game of at most `ceiling` moves, within `shard` if one is given.
#[inline(never)]
pub(crate) fn deepen<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    ceiling: usize,
    (shard, mut checkpoint): (Option<Shard>, Option<Checkpoint>),
    run: &Run,
) -> Result<Option<Vec<P::Move>>, Halt> {
    let (start, monitor) = (puzzle.start(), run.monitor());
    // The ceiling ends every cycle, so the table is sound here even where positions repeat.
    let duplicates = run.table(puzzle, &start).unwrap_or_else(|| run.duplicates(puzzle, &start));
    let plan = Plan { batched: true, symmetry: true, duplicates, ..Plan::default() };
    let round = |answer| {
        let tasks = match shard {
            Some(shard) => shard.tasks(puzzle, Tree::Games, monitor)?.0,
            None => vec![vec![Root::start(puzzle, monitor)]],
        };
        Ok(Work { answer, tasks })
    };
    let least = puzzle.bound(&start).filter(|_| !puzzle.is_goal(&start)).unwrap_or(0) as usize;
    let mut work =
        Work::resume(puzzle, Find::within(least.min(ceiling)), checkpoint.as_ref(), round)?;
    // What a shard proves holds only for its share.
    let proved = |length| shard.is_none().then(|| monitor.proved(length));
    loop {
        proved(work.answer.ceiling());
        let (answer, game) =
            work.finish(puzzle, order, &plan, checkpoint.as_mut(), run.context())?;
        let (None, Some(next)) = (&game, answer.bound()) else { return Ok(game) };
        proved(next);
        if next > ceiling {
            return Ok(None);
        }
        monitor.check()?;
        work = round(Find::within(next))?;
    }
}
