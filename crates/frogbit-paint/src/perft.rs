//! Perft: the number of games of each length.

use frogbit_board::{Direction, Rules};
use frogbit_parallel::{Run, Settings};
use frogbit_search::{Report, Total};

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
    run.report(by_depth(&run, position, depth))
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
        let counts = by_depth(&run, &child, depth - 1)?;
        divided.by_move.push((mv, counts[counts.len() - 1]));
        divided.by_depth[1..].iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        Ok(())
    });
    run.report(result.map(|()| divided))
}

fn by_depth(run: &Run, position: &Position, depth: u16) -> Total<Vec<u64>> {
    run.perft(&position.in_play(depth.into()).1.with_rules(Rules::NONE), depth)
}
