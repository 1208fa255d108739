//! `solve`, `shortest` and `longest`.

use std::rc::Rc;

use anyhow::Result;
use clap::Args;
use frogbit::paint::{self, Game, Method, Options};
use frogbit::{Outcome, Report, Stop};

use super::args::{JobArgs, Setup, method_parser};
use crate::answer::{Answer, Status, advice};

#[derive(Args)]
pub(crate) struct Solve {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Deepening, Method::Beam, Method::Greedy, Method::Restarts]))]
    method: Method,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Args)]
pub(crate) struct Shortest {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Deepening, Method::Beam, Method::Sweep]))]
    method: Method,
    /// Look only for games of at most this many moves in all
    #[arg(long, value_name = "L")]
    max_length: Option<u32>,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Args)]
pub(crate) struct Longest {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Sweep]))]
    method: Method,
    #[command(flatten)]
    job: JobArgs,
}

const NO_GAME: &str = "no game leaves every cell painted";

impl Solve {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.job.load()?;
        let report = self.job.run(
            &setup,
            Options { method: self.method, ..Options::default() },
            paint::solve,
        )?;
        let answer = match report.outcome {
            Outcome::Solved { game, .. } => won(&setup, game, ""),
            Outcome::Unsolvable => Answer::unsolvable(NO_GAME),
            Outcome::Stopped { reason } => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, setup.position.cpu()))
    }
}

impl Shortest {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.job.load()?;
        let (played, ceiling) = (setup.after.len(), self.max_length.map(|moves| moves as usize));
        anyhow::ensure!(
            ceiling.is_none_or(|moves| moves >= played),
            "--max-length is less than the {played} moves of --after"
        );
        let options = Options {
            method: self.method,
            max_length: ceiling.map(|moves| moves - played),
            ..Options::default()
        };
        let report = self.job.run(&setup, options, paint::shortest)?;
        let none = ceiling
            .map_or(NO_GAME.into(), |moves| format!("no game of at most {moves} moves wins"));
        Ok(best(&setup, report, "shortest", "at least", &none))
    }
}

impl Longest {
    pub(crate) fn run(self) -> Result<Answer> {
        let setup = self.job.load()?;
        let report = self.job.run(
            &setup,
            Options { method: self.method, ..Options::default() },
            paint::longest,
        )?;
        Ok(best(&setup, report, "longest", "at most", NO_GAME))
    }
}

/// The answer of a search for the `extreme` game.
fn best(
    setup: &Setup,
    report: Report<Outcome<Game>>,
    extreme: &str,
    side: &str,
    none: &str,
) -> Answer {
    let bound = report.bound.map(|bound| bound + setup.after.len());
    let open = format!("the {extreme} has {side} {} moves", bound.unwrap_or(0));
    let answer = match report.outcome {
        Outcome::Solved { game, proven: true } => {
            won(setup, game, &format!(", proven {extreme}")).with("proven", true)
        }
        Outcome::Solved { game, .. } => {
            won(setup, game, &format!(", not proven; {open}{}", advice(Stop::Time)))
                .with("proven", false)
        }
        Outcome::Unsolvable => Answer::unsolvable(none),
        Outcome::Stopped { reason } => Answer::stopped(reason).summary(open).with("proven", false),
    };
    answer.with("bound", bound).cost(report.stats, setup.position.cpu())
}

/// The answer for a game that goes on from `setup`, once the checker has replayed it.
fn won(setup: &Setup, game: Game, remark: &str) -> Answer {
    let mut moves = Vec::from(game);
    moves.splice(0..0, setup.after.iter().copied());
    let game = Rc::new(Game::from(moves));
    if let Err(flaw) = setup.start.verify(&game) {
        panic!("the search gave a game that does not win: {flaw}");
    }
    Answer::new(Status::Solved)
        .summary(format!("solved in {} moves{remark}", game.len()))
        .with_text("moves", game.clone())
        .with("length", game.len())
        .line(game)
}
