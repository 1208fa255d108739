//! frogbit and the plain array solver, as contestants.

use anyhow::Result;
use frogbit::paint::{self, Colour, Game, Method, Options};
use frogbit::{Cpu, Outcome, Report, Settings, leaper};
use frogbit_lab::race::{Case, Reply, Task};
use frogbit_reference::Plain;

use crate::case::own;

fn counted<T>(report: Report<T>, reply: impl FnOnce(T) -> Reply) -> Option<Reply> {
    let nodes = Some(report.stats.nodes).filter(|_| report.stats.states == 0);
    Some(Reply { nodes, ..reply(report.outcome) })
}

fn total(total: Result<impl ToString, frogbit::Stop>) -> Reply {
    Reply { count: total.ok().map(|count| count.to_string()), ..Reply::default() }
}

/// By its best method, or else by the tree search that the other contestants have too.
pub(crate) fn frogbit(
    case: &Case,
    cpu: Cpu,
    threads: usize,
    is_best: bool,
) -> Result<Option<Reply>> {
    if let Some(puzzle) = own(case) {
        return if is_best { Ok(None) } else { puzzle.frogbit(Some(cpu), threads) };
    }
    let settings = Settings { threads: Some(threads), ..Settings::default() };
    let Some((position, after)) = case.position() else {
        let tours = case.tours().filter(|_| is_best);
        return Ok(tours.and_then(|tours| counted(leaper::count(tours, &settings), total)));
    };
    let position = position.with_cpu(cpu)?;
    let by = |method| Options {
        method: if is_best { Method::Auto } else { method },
        settings: settings.clone(),
        ..Options::default()
    };
    let game = |outcome: Outcome<Game>| Reply {
        status: if matches!(outcome, Outcome::Stopped { .. }) { "stopped" } else { "solved" }
            .into(),
        proven: Some(matches!(outcome, Outcome::Solved { proven: true, .. })),
        moves: outcome.game().map(|game| format!("{after}{game}")),
        ..Reply::default()
    };
    Ok(match case.task {
        Task::Perft(_) if is_best => None,
        Task::Perft(depth) => counted(paint::perft(&position, depth, &settings), |total| Reply {
            by_depth: total.ok(),
            ..Reply::default()
        }),
        Task::Count => counted(paint::count(&position, &by(Method::Dfs))?, total),
        Task::Shortest => counted(paint::shortest(&position, &by(Method::Deepening))?, game),
        Task::Solve => counted(paint::solve(&position, &by(Method::Dfs))?, game),
    })
}

pub(crate) fn plain(case: &Case) -> Option<Reply> {
    let (position, _) = case.position()?;
    let (board, size, frog) = (position.board(), position.board().size(), position.board().frog());
    let mut plain = Plain::new(
        size.rows() as usize,
        size.cols() as usize,
        frog.row as usize,
        frog.col as usize,
    );
    for cell in size.cells().filter(|&cell| board.colour(cell) != Some(Colour::White)) {
        plain.paint(cell.row as usize, cell.col as usize, board.colour(cell) == Some(Colour::Blue));
    }
    let census = match case.task {
        Task::Perft(depth) => plain.census(depth.into()),
        Task::Count => plain.census(plain.white()),
        _ => return None,
    };
    let (nodes, count) = (census.games.iter().sum(), census.count().to_string());
    Some(Reply {
        nodes: Some(nodes),
        count: Some(count),
        by_depth: Some(census.games),
        ..Reply::default()
    })
}
