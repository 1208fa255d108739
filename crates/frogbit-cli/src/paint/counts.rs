//! `count` and `perft`.

use anyhow::Result;
use clap::Args;
use frogbit::paint::{self, Divided, Method, Options};

use super::args::{JobArgs, PositionArgs, method_parser};
use crate::answer::{Answer, Status};
use crate::search::SearchArgs;

#[derive(Args)]
pub(crate) struct Count {
    /// How to count
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Sweep]))]
    method: Method,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    position: PositionArgs,
    /// The number of moves, after any --after moves
    #[arg(long, value_name = "D")]
    depth: u16,
    /// Also give the count for each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Count {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.job.load()?;
        let report = self.job.run(
            &setup,
            Options { method: self.method, ..Options::default() },
            paint::count,
        )?;
        Ok(Answer::count(report.outcome).cost(report.stats, setup.position.cpu()))
    }
}

impl Perft {
    pub(crate) fn run(self) -> Result<Answer> {
        let position = self.position.load()?.position.with_cpu(self.search.cpu()?)?;
        let (outcome, stats) = self.search.run(0, |settings| {
            if self.divide {
                let report = paint::divide(&position, self.depth, &settings);
                return (report.outcome, report.stats);
            }
            let report = paint::perft(&position, self.depth, &settings);
            (report.outcome.map(|by_depth| Divided { by_depth, by_move: Vec::new() }), report.stats)
        })?;
        let answer = match outcome {
            Ok(Divided { by_depth, by_move }) if self.divide => {
                let lines = by_move.iter().map(|(mv, games)| format!("{mv} {games}"));
                let divide: serde_json::Map<_, _> =
                    by_move.iter().map(|(mv, games)| (mv.to_string(), (*games).into())).collect();
                by_depth_answer(lines.fold(Answer::new(Status::Complete), Answer::line), by_depth)
                    .with("divide", divide)
            }
            Ok(Divided { by_depth, .. }) => {
                by_depth_answer(Answer::new(Status::Complete), by_depth)
            }
            Err(reason) => Answer::stopped(reason),
        };
        Ok(answer.cost(stats, position.cpu()))
    }
}

/// Adds the number of games of the full depth, and in JSON of each depth.
pub(crate) fn by_depth_answer(answer: Answer, by_depth: Vec<u64>) -> Answer {
    let games = by_depth.last().copied().unwrap_or(0);
    answer.line(games).with_text("count", games).with("by_depth", by_depth)
}
