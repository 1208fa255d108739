//! The tasks that every solver is given, and the check of an answer.

use anyhow::{Context, Result, ensure};
use frogbit::paint::{Game, Position};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    Perft {
        depth: u16,
        games: u64,
    },
    Count(u64),
    /// The length of a shortest game, which must be proven.
    Shortest(usize),
    Solve,
    /// The same for the 15-puzzle of the library's example.
    Fifteen(usize),
}

pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) task: Task,
    pub(crate) side: usize,
    pub(crate) start: usize,
    pub(crate) after: &'static str,
}

const fn case(name: &'static str, task: Task, side: usize, start: usize) -> Case {
    Case { name, task, side, start, after: "" }
}

pub(crate) const CASES: [Case; 9] = [
    case("perft 15, bonus", Task::Perft { depth: 15, games: 161_153_460 }, 10, 4),
    case("count 6", Task::Count(16_646), 6, 0),
    case("count 7", Task::Count(459_536), 7, 0),
    Case { after: "ADADADADCHCHCHCAGAGF", ..case("count, mid-game", Task::Count(32_784), 10, 4) },
    case("shortest 7", Task::Shortest(28), 7, 0),
    case("shortest 8", Task::Shortest(37), 8, 0),
    case("solve, bonus", Task::Solve, 10, 4),
    case("solve 20", Task::Solve, 20, 0),
    case("15-puzzle", Task::Fifteen(45), 4, 0),
];

/// The keys of a solver's JSON that are read. Each but `status` may be missing.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub(crate) status: String,
    pub(crate) moves: Option<String>,
    pub(crate) length: Option<usize>,
    pub(crate) proven: Option<bool>,
    pub(crate) count: Option<String>,
    pub(crate) by_depth: Option<Vec<u64>>,
    pub(crate) nodes: Option<u64>,
    pub(crate) seconds: Option<f64>,
}

impl Case {
    /// The arguments for a rival, which are those of the `frogbit` command.
    pub(crate) fn arguments(&self) -> Option<Vec<String>> {
        let task = match self.task {
            Task::Perft { depth, .. } => format!("perft {} --depth {depth}", self.side),
            Task::Count(_) => format!("count {}", self.side),
            Task::Shortest(_) => format!("shortest {}", self.side),
            Task::Solve => format!("solve {}", self.side),
            Task::Fifteen(_) => return None,
        };
        let after =
            if self.after.is_empty() { String::new() } else { format!(" --after {}", self.after) };
        Some(
            format!("{task} --start {0},{0}{after} --json", self.start)
                .split(' ')
                .map(String::from)
                .collect(),
        )
    }

    fn blank(&self) -> Result<Position> {
        Ok(Position::new(
            self.side.to_string().parse()?,
            frogbit::Cell::new(self.start as u32, self.start as u32),
        )?)
    }

    pub(crate) fn position(&self) -> Result<Position> {
        Ok(self.blank()?.after(&self.after.parse::<Game>()?)?)
    }

    pub(crate) fn check(&self, reply: &Reply) -> Result<()> {
        let length = || -> Result<usize> {
            let game: Game = reply.moves.as_deref().context("no moves")?.parse()?;
            self.blank()?.verify(&game)?;
            Ok(game.len())
        };
        let is_right = match self.task {
            Task::Perft { depth, games } => {
                reply.by_depth.as_ref().and_then(|counts| counts.get(usize::from(depth)))
                    == Some(&games)
            }
            Task::Count(count) => reply.count == Some(count.to_string()),
            Task::Shortest(least) => length()? == least,
            Task::Solve => length()? > 0,
            Task::Fifteen(least) => reply.length == Some(least),
        };
        ensure!(is_right, "wrong answer");
        ensure!(
            !matches!(self.task, Task::Shortest(_)) || reply.proven == Some(true),
            "not proven"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_or_unproven_answer_is_caught() {
        let shortest = case("", Task::Shortest(11), 4, 0);
        let reply = |moves: &str, proven| Reply {
            moves: Some(moves.into()),
            proven: Some(proven),
            ..Reply::default()
        };
        let replies =
            [reply("ABHCDBEFDGH", true), reply("ABHCDBEFDGH", false), reply("ABHCDBEFDGA", true)];
        assert_eq!(replies.map(|reply| shortest.check(&reply).is_ok()), [true, false, false]);
        assert!(
            CASES[1].check(&Reply { count: Some("16645".into()), ..Reply::default() }).is_err()
        );
    }
}
