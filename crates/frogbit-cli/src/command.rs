//! The list of commands.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::answer::{Answer, Status};
use crate::{bench, lab, leaper, merge, paint, pond, race, swap};

/// Solves IBM's jumping frog game, a knight's tours and routes, the frog swap and pond hopping.
///
/// In the jumping frog game, the frog steps to a white neighbour, which turns blue. The next cell in that line must not be
/// blue, and turns red. You win when no cell is white. The moves are the letters A to H, clockwise from the right.
#[derive(Parser)]
#[command(
    name = "frogbit",
    version,
    after_help = "Examples:\n  frogbit solve 10 --start 4,4\n  frogbit solve 20 | frogbit verify 20\n\n\
        Exit status: 0 an answer, 1 a definite no, 2 bad input, 3 stopped with no answer, 130 Ctrl-C."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Win the jumping frog game, or prove that it cannot be won
    #[command(
        after_help = "Examples:\n  frogbit solve 10 --start 4,4\n  frogbit solve 6x8 --after ADAD --method dfs"
    )]
    Solve(paint::Solve),
    /// Find a shortest win, reporting each better game as it comes
    #[command(
        after_help = "Examples:\n  frogbit shortest 10 --start 4,4 --time 1s\n  frogbit shortest 7 --method deepening"
    )]
    Shortest(paint::Shortest),
    /// Find a longest win
    #[command(after_help = "Example:\n  frogbit longest 6")]
    Longest(paint::Longest),
    /// Count the winning games
    #[command(after_help = "Examples:\n  frogbit count 7\n  frogbit count 36x5 --start 11,3")]
    Count(paint::Count),
    /// Count the legal lines of play of each length, won or not, as a test of speed
    #[command(after_help = "Example:\n  frogbit perft 10 --start 4,4 --depth 12 --divide")]
    Perft(paint::Perft),
    /// Check a game
    #[command(
        after_help = "Examples:\n  frogbit verify 4 --moves ABHCDBEFDGH\n  frogbit solve 20 | frogbit verify 20"
    )]
    Verify(paint::Verify),
    /// Draw a game, in the terminal or as a picture
    #[command(
        after_help = "Examples:\n  frogbit draw 4 --moves ABHCDBEFDGH\n  frogbit solve 20 | frogbit draw 20 --out game.gif"
    )]
    Draw(paint::Draw),
    /// Play the game in the terminal
    #[command(after_help = "Example:\n  frogbit play 6 --start 2,2")]
    Play(paint::Play),
    /// Join the --json results of a search that was split by --shard
    #[command(after_help = "Example:\n  frogbit merge shard-*.json")]
    Merge(merge::Merge),
    /// Compare heuristics, rules and methods, or tune weights
    #[command(
        after_help = "Examples:\n  frogbit lab\n  frogbit lab --suite mid-games --heuristic warnsdorff --heuristic pohl --out run.json"
    )]
    Lab(lab::Lab),
    /// Race other solvers against frogbit, and check their answers
    #[command(
        after_help = "Examples:\n  frogbit race --rival mine=./solver\n  frogbit race --rival mine=./solver --suite large-mid-games --threads 1"
    )]
    Race(race::Race),
    /// Find routes and tours of a knight or another leaper, or solve a Hidato
    #[command(
        subcommand,
        after_help = "Examples:\n  frogbit leaper tour 8 --closed\n  frogbit leaper loop --first 5"
    )]
    Leaper(leaper::Command),
    /// Make red and blue frogs change places in the fewest moves
    #[command(
        after_help = "Examples:\n  frogbit swap 3 3\n  frogbit swap 3 3 --gaps 2 --jump-own --count"
    )]
    Swap(swap::Command),
    /// Count, list or sample the ways to hop across a pond
    #[command(
        after_help = "Examples:\n  frogbit pond 10 --distribution\n  frogbit pond 10 --hops 2,3 --list"
    )]
    Pond(pond::Command),
    /// Time a fixed set of searches, and print their nodes and speed
    #[command(after_help = "Example:\n  frogbit bench --cpu portable --threads 1")]
    Bench(bench::Bench),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  frogbit completions bash")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub(crate) fn run(self, json: bool) -> Result<Answer> {
        let has_method =
            matches!(self, Self::Solve(_) | Self::Shortest(_) | Self::Longest(_) | Self::Count(_));
        Ok(self.answer(json)?.with_advice(has_method))
    }

    fn answer(self, json: bool) -> Result<Answer> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Shortest(command) => command.run(),
            Self::Longest(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Draw(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Lab(command) => command.run(),
            Self::Race(command) => command.run(json),
            Self::Leaper(command) => command.run(json),
            Self::Swap(command) => command.run(),
            Self::Pond(command) => command.run(json),
            Self::Bench(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "frogbit", &mut script);
                let script = String::from_utf8(script)?;
                Ok(Answer::new(Status::Complete)
                    .line(script.trim_end().to_owned())
                    .with("script", script))
            }
        }
    }
}
