//! The `solve`, `shortest` and `longest` commands, each of which looks for one game.

use std::rc::Rc;

use anyhow::{Result, ensure};
use clap::Args;
use frogbit::paint::{self, Game, Method, Options};
use frogbit::shards::Share;
use frogbit::{Outcome, Report, Shard};

use super::args::{JobArgs, Setup, method_parser};
use crate::answer::{Answer, Status};
use crate::long_run::{LongRunArgs, long_run, shard_answer};
use crate::out::{PictureArgs, PictureFile};

#[derive(Args)]
pub(crate) struct Solve {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Deepening, Method::Beam, Method::Greedy, Method::Restarts, Method::Sat]))]
    method: Method,
    #[command(flatten)]
    picture: PictureArgs,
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
    picture: PictureArgs,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

#[derive(Args)]
pub(crate) struct Longest {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = method_parser(&[Method::Dfs, Method::Sweep]))]
    method: Method,
    /// Use the sweep, save to this file as it goes, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<std::path::PathBuf>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    job: JobArgs,
}

const NO_GAME: &str = "no game leaves every cell painted";

/// A position, and where the picture of its game is to go.
struct GameOutput {
    setup: Setup,
    picture_file: PictureFile,
}

impl Solve {
    pub(crate) fn run(self) -> Result<Answer> {
        let output = GameOutput::new(&self.job, &self.picture)?;
        let cpu = output.setup.position.cpu();
        let report = self.job.run(
            &output.setup,
            Options { method: self.method, ..Options::default() },
            paint::solve,
        )?;
        let answer = match report.outcome {
            Outcome::Solved { game, .. } => output.show(game, "").0,
            Outcome::Unsolvable => Answer::unsolvable(NO_GAME),
            Outcome::Stopped { reason } => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, cpu))
    }
}

impl Shortest {
    pub(crate) fn run(self) -> Result<Answer> {
        let output = GameOutput::new(&self.job, &self.picture)?;
        let (played, ceiling) =
            (output.setup.after.len(), self.max_length.map(|moves| moves as usize));
        ensure!(
            ceiling.is_none_or(|moves| moves >= played),
            "--max-length is less than the {played} moves of --after"
        );
        let max_length = ceiling.map(|moves| moves - played);
        let options = Options {
            method: self.method,
            max_length,
            long_run: self.long_run.get()?,
            ..Options::default()
        };
        let report = self.job.run(&output.setup, options, paint::shortest)?;
        Ok(match (self.long_run.shard, self.max_length) {
            (Some(shard), Some(max_length)) => {
                output.share(report, (shard, self.method), max_length)
            }
            (_, Some(moves)) => output.best(
                report,
                "shortest",
                "at least",
                &format!("no game of at most {moves} moves wins"),
            ),
            _ => output.best(report, "shortest", "at least", NO_GAME),
        })
    }
}

impl Longest {
    pub(crate) fn run(self) -> Result<Answer> {
        let output = GameOutput::new(&self.job, &self.picture)?;
        let long_run = long_run(self.checkpoint, None)?;
        let report = self.job.run(
            &output.setup,
            Options { method: self.method, long_run, ..Options::default() },
            paint::longest,
        )?;
        Ok(output.best(report, "longest", "at most", NO_GAME))
    }
}

impl GameOutput {
    fn new(job: &JobArgs, picture: &PictureArgs) -> Result<Self> {
        let setup = job.load()?;
        let picture_file = picture
            .prepare(|format| frogbit_draw::paint::check(setup.start.board().size(), format))?;
        Ok(Self { setup, picture_file })
    }

    /// The answer of a search for the `extreme` game, whose bound lies on this `side`.
    fn best(self, report: Report<Outcome<Game>>, extreme: &str, side: &str, none: &str) -> Answer {
        let (bound, cpu) =
            (report.bound.map(|bound| bound + self.setup.after.len()), self.setup.position.cpu());
        let open = format!("the {extreme} has {side} {} moves", bound.unwrap_or(0));
        let answer = match report.outcome {
            Outcome::Solved { game, proven: true } => {
                self.show(game, &format!(", proven {extreme}")).0.with("proven", true)
            }
            Outcome::Solved { game, .. } => {
                let answer =
                    self.show(game, &format!(", not proven; {open}")).0.with("proven", false);
                match report.cut_short {
                    Some(reason) => answer.cut_short(reason),
                    None => answer,
                }
            }
            Outcome::Unsolvable => Answer::unsolvable(none),
            Outcome::Stopped { reason } => {
                Answer::stopped(reason).summary(open).with("proven", false)
            }
        };
        answer.with("bound", bound).cost(report.stats, cpu)
    }

    /// The answer of one shard of a proof. It claims neither `proven` nor `unsolvable`.
    fn share(
        self,
        report: Report<Outcome<Game>>,
        (shard, method): (Shard, Method),
        max_length: u32,
    ) -> Answer {
        let (board, cpu) = (self.setup.start.clone(), self.setup.position.cpu());
        let by = if method == Method::Sweep { " by sweep" } else { "" };
        let job = self.setup.job(&format!("shortest within {max_length} moves{by}"));
        let share = match report.outcome {
            Outcome::Solved { game, .. } => {
                Ok(self.show(game, "")).map(|(answer, game)| (answer, Some(Game::clone(&game))))
            }
            Outcome::Unsolvable => Ok((
                Answer::new(Status::Complete)
                    .summary(format!("no game of at most {max_length} moves in this share")),
                None,
            )),
            Outcome::Stopped { reason } => Err(reason),
        };
        let share =
            share.map(|(answer, moves)| (answer, Share::Shortest { board, max_length, moves }));
        shard_answer(shard, job, share).with("proven", false).cost(report.stats, cpu)
    }

    /// The answer for a game that goes on from the position, once the checker has replayed it, and
    /// the whole game.
    fn show(self, game: Game, remark: &str) -> (Answer, Rc<Game>) {
        let (Setup { start, after, .. }, mut moves) = (self.setup, Vec::from(game));
        moves.splice(0..0, after.iter().copied());
        let game = Rc::new(Game::from(moves));
        if let Err(flaw) = start.verify(&game) {
            panic!("the search gave a game that does not win: {flaw}");
        }
        let drawn = game.clone();
        (
            self.picture_file.add(won(game.clone(), remark), move |format| {
                frogbit_draw::paint::game(&start, &drawn, format)
            }),
            game,
        )
    }
}

/// The answer for a whole game that has been checked.
pub(crate) fn won(game: Rc<Game>, remark: &str) -> Answer {
    Answer::new(Status::Solved)
        .summary(format!("solved in {} moves{remark}", game.len()))
        .with("moves", game.clone())
        .with("length", game.len())
        .line(game)
}
