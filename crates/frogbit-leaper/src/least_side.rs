//! The smallest square board on which a leaper can get from any cell to any other.

use frogbit_engine::{Report, Run, Settings, Size, Total};

use crate::graph::Graph;
use crate::{Error, Leaper, Obstacle, Pieces};

/// The least side, from `smallest` and 2 up, of a square board on which every cell can be reached,
/// or why no board is connected.
pub fn least_connected_side(
    leaper: &Leaper,
    smallest: u32,
    settings: &Settings,
) -> Result<Report<Total<Result<u32, Obstacle>>>, Error> {
    let run = Run::start(settings).alone();
    if let Some(obstacle) = Obstacle::on_every_board(leaper) {
        return Ok(run.report(Ok(Err(obstacle))));
    }
    // The centre needs room for at least one jump.
    let mut side =
        leaper.jumps().iter().map(|&(_, long)| 2 * long).min().unwrap_or(2).max(smallest);
    loop {
        let graph = Graph::checked(leaper, Size::square(side)?.into())?;
        match run.monitor().check().and_then(|()| Pieces::first_len(&graph, run.monitor())) {
            Ok(reached) if reached < graph.board.len() => side += 1,
            connected => return Ok(run.report(connected.map(|_| Ok(side)))),
        }
    }
}
