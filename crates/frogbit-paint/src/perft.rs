//! Perft: the number of games of each length.

use frogbit_engine::board::Direction;
use frogbit_engine::checkpoint::CheckpointError;
use frogbit_engine::{LongRun, Report, Run, Settings, Total};

use crate::Position;

/// A perft, with its last count split by first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divided {
    /// The number of games of 0, 1, ... moves.
    pub by_depth: Vec<u64>,
    /// For each first move, the number of games of the full depth.
    pub by_move: Vec<(Direction, u64)>,
}

/// The number of games of 0, 1, ... `depth` moves. Every position is made.
pub fn perft(position: &Position, depth: u16, settings: &Settings) -> Report<Total<Vec<u64>>> {
    let run = Run::start(settings);
    run.report(run.perft(&within(position, depth), depth))
}

/// [`perft`] in shards, or with a checkpoint.
pub fn perft_long(
    position: &Position,
    depth: u16,
    settings: &Settings,
    long: &LongRun,
) -> Result<Report<Total<Vec<u64>>>, CheckpointError> {
    let run = Run::start(settings);
    Ok(run.report(run.perft_long(&within(position, depth), depth, (long, &position.identity()))?))
}

/// [`perft`], with a count for each first move.
pub fn divide(position: &Position, depth: u16, settings: &Settings) -> Report<Total<Divided>> {
    let run = Run::start(settings);
    run.monitor().add_nodes(1);
    let mut divided = Divided { by_depth: vec![0; usize::from(depth) + 1], by_move: Vec::new() };
    divided.by_depth[0] = 1;
    let children =
        Direction::ALL.into_iter().filter_map(|mv| Some((mv, position.after(&[mv]).ok()?)));
    let result = children.filter(|_| depth > 0).try_for_each(|(mv, child)| {
        let counts = run.perft(&within(&child, depth - 1), depth - 1)?;
        divided.by_move.push((mv, counts[counts.len() - 1]));
        divided.by_depth[1..].iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        Ok(())
    });
    run.report(result.map(|()| divided))
}

/// All that can affect the next `depth` moves.
fn within(position: &Position, depth: u16) -> Position {
    position.in_play(depth.into()).1
}
