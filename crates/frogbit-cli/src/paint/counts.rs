//! The `count` and `perft` commands, which count the wins and the lines of play.

use anyhow::Result;
use clap::Args;
use frogbit::paint::{self, Divided, Method, Options, Position};
use frogbit::shards::Share;

use super::args::{JobArgs, PositionArgs, method_parser};
use crate::answer::{Answer, Status};
use crate::long_run::{LongRunArgs, shard_answer};
use crate::search::SearchArgs;

#[derive(Args)]
pub(crate) struct Count {
    /// How to count
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Sweep]))]
    method: Method,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    position: PositionArgs,
    /// The number of moves, after any --after moves
    #[arg(long, value_name = "D")]
    depth: u16,
    /// Also give the count for each first move
    #[arg(long, conflicts_with_all = ["shard", "checkpoint"])]
    divide: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

impl Count {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.job.load()?;
        let options =
            Options { method: self.method, long_run: self.long_run.get()?, ..Options::default() };
        let report = self.job.run(&setup, options, paint::count)?;
        Ok(self
            .long_run
            .count_answer(
                || setup.job(if self.method == Method::Sweep { "count by sweep" } else { "count" }),
                report.outcome,
            )
            .cost(report.stats, setup.position.cpu()))
    }
}

impl Perft {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.position.load()?;
        let position = setup.position.clone().with_cpu(self.search.cpu()?)?;
        if self.divide {
            return self.divided(&position);
        }
        let long = self.long_run.get()?;
        let report = self
            .search
            .run(0, |settings| paint::perft_long(&position, self.depth, &settings, &long))??;
        let answer = match (self.long_run.shard, report.outcome) {
            (None, Ok(by_depth)) => by_depth_answer(Answer::new(Status::Complete), by_depth),
            (None, Err(reason)) => Answer::stopped(reason),
            (Some(shard), total) => {
                let share = |by_depth: Vec<u64>| {
                    (
                        Answer::new(Status::Complete).line(by_depth[by_depth.len() - 1]),
                        Share::Perft(by_depth),
                    )
                };
                shard_answer(
                    shard,
                    setup.job(&format!("perft to depth {}", self.depth)),
                    total.map(share),
                )
            }
        };
        Ok(answer.cost(report.stats, position.cpu()))
    }

    fn divided(&self, position: &Position) -> Result<Answer> {
        let report =
            self.search.run(0, |settings| paint::divide(position, self.depth, &settings))?;
        let answer =
            report.outcome.map_or_else(Answer::stopped, |Divided { by_depth, by_move }| {
                let lines = by_move.iter().map(|(mv, games)| format!("{mv} {games}"));
                let divide: serde_json::Map<_, _> =
                    by_move.iter().map(|(mv, games)| (mv.to_string(), (*games).into())).collect();
                by_depth_answer(lines.fold(Answer::new(Status::Complete), Answer::line), by_depth)
                    .with("divide", divide)
            });
        Ok(answer.cost(report.stats, position.cpu()))
    }
}

/// Adds the number of games of the full depth, and in JSON of each depth.
pub(crate) fn by_depth_answer(answer: Answer, by_depth: Vec<u64>) -> Answer {
    let games = by_depth.last().copied().unwrap_or(0);
    answer.line(games).with("count", games.to_string()).with("by_depth", by_depth)
}
