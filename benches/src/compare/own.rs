//! frogbit and the plain array solver, as contestants.

use anyhow::Result;
use frogbit::leaper::{self, Leaper, Tours};
use frogbit::paint::{self, Game, Method, Options};
use frogbit::{Cpu, Outcome, Report, Settings};
use frogbit_reference::Plain;

use crate::case::{Case, Reply, Task, TourCount};

/// The tree searches, which are what the other contestants have too.
pub(crate) fn frogbit(case: &Case, cpu: Cpu, threads: usize) -> Result<Option<Reply>> {
    if let Task::Own(puzzle, _) = case.task {
        return puzzle.frogbit(Some(cpu), threads);
    }
    let settings = Settings { threads: Some(threads), ..Settings::default() };
    if let Task::Tours(TourCount { size, jumps, closed, .. }) = case.task {
        let tours = Tours::new(&Leaper::new(jumps.iter().copied())?, size.parse()?)?;
        // The sweep takes the best instruction set by itself.
        return Ok((cpu == Cpu::best()).then(|| {
            let report = leaper::count(&if closed { tours.closed() } else { tours }, &settings);
            Reply { count: report.outcome.ok().map(|count| count.to_string()), ..Reply::default() }
        }));
    }
    let position = case.position()?.with_cpu(cpu)?;
    let by = |method| Options { method, settings: settings.clone(), ..Options::default() };
    let game = |outcome: Outcome<Game>| Reply {
        proven: Some(matches!(outcome, Outcome::Solved { proven: true, .. })),
        moves: outcome.game().map(|game| format!("{}{game}", case.after)),
        ..Reply::default()
    };
    fn counted<T>(report: Report<T>, reply: impl FnOnce(T) -> Reply) -> Option<Reply> {
        Some(Reply { nodes: Some(report.stats.nodes), ..reply(report.outcome) })
    }
    Ok(match case.task {
        Task::Perft { depth, .. } => counted(paint::perft(&position, depth, &settings), |total| {
            Reply { by_depth: total.ok(), ..Reply::default() }
        }),
        Task::Count(_) => counted(paint::count(&position, &by(Method::Dfs))?, |total| Reply {
            count: total.ok().map(|count| count.to_string()),
            ..Reply::default()
        }),
        Task::Shortest(_) => counted(paint::shortest(&position, &by(Method::Deepening))?, game),
        Task::Solve => counted(paint::solve(&position, &by(Method::Auto))?, game),
        Task::Own(..) | Task::Tours(_) => None,
    })
}

pub(crate) fn plain(case: &Case) -> Option<Reply> {
    if !case.is_paint() {
        return None;
    }
    let mut plain = Plain::new(case.side, case.side, case.start, case.start);
    case.after.bytes().for_each(|letter| assert!(plain.play(usize::from(letter - b'A'))));
    let census = match case.task {
        Task::Perft { depth, .. } => plain.census(depth.into()),
        Task::Count(_) => plain.census(plain.white()),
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
