//! The tasks that every solver is given, and the check of an answer.

use anyhow::{Context, Result, ensure};
use frogbit::paint::{Game, Position};
use serde::{Deserialize, Serialize};

use crate::puzzles::Own;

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
    Tours(TourCount),
    /// Another puzzle, and its least cost or its count.
    Own(Own, u64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TourCount {
    pub(crate) size: &'static str,
    pub(crate) jumps: &'static [(u32, u32)],
    pub(crate) closed: bool,
    count: &'static str,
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

const fn own(name: &'static str, puzzle: Own, answer: u64) -> Case {
    case(name, Task::Own(puzzle, answer), 0, 0)
}

const fn tours(
    name: &'static str,
    size: &'static str,
    jumps: &'static [(u32, u32)],
    closed: bool,
    count: &'static str,
) -> Case {
    case(name, Task::Tours(TourCount { size, jumps, closed, count }), 0, 0)
}

/// From Korf's hundred instances (1985).
const KORF_9: &str = "3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0";

pub(crate) const CASES: [Case; 23] = [
    case("perft 15, bonus", Task::Perft { depth: 15, games: 161_153_460 }, 10, 4),
    case("count 6", Task::Count(16_646), 6, 0),
    case("count 7", Task::Count(459_536), 7, 0),
    Case { after: "ADADADADCHCHCHCAGAGF", ..case("count, mid-game", Task::Count(32_784), 10, 4) },
    case("shortest 7", Task::Shortest(28), 7, 0),
    case("shortest 8", Task::Shortest(37), 8, 0),
    case("solve, bonus", Task::Solve, 10, 4),
    case("solve 20", Task::Solve, 20, 0),
    own("15-puzzle, Korf 2", Own::Fifteen("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"), 55),
    own("15-puzzle, Korf 5", Own::Fifteen("4 7 14 13 10 3 9 12 11 5 6 15 1 2 8 0"), 56),
    own("15-puzzle, Korf 8", Own::Fifteen("12 11 15 3 8 0 4 2 6 13 9 5 14 1 10 7"), 50),
    own("15-puzzle, Korf 9", Own::Fifteen(KORF_9), 46),
    own("15-puzzle, near the goal", Own::Fifteen("1 2 3 10 9 5 6 7 4 8 11 15 12 13 14 0"), 18),
    own("A*, Korf 9", Own::FifteenByAStar(KORF_9), 46),
    own("A*, 1000x1000 grid", Own::Route { side: 1000, has_bound: true }, 5585),
    own("Dijkstra, 1000x1000 grid", Own::Route { side: 1000, has_bound: false }, 5585),
    own("A*, 6x6 grid", Own::Route { side: 6, has_bound: true }, 35),
    own("Dijkstra, 100x100 grid", Own::Route { side: 100, has_bound: false }, 567),
    // OEIS A079137, A140519, A003763 and A193054.
    tours("tours, knight 4x12", "4x12", &[(1, 2)], false, "72972656"),
    tours(
        "tours, king 9x9, closed",
        "9x9",
        &[(0, 1), (1, 1)],
        true,
        "4601667243759511495116347104",
    ),
    tours(
        "tours, rook 16x16, closed",
        "16x16",
        &[(0, 1)],
        true,
        "65882516522625836326159786165530572",
    ),
    tours("tours, knight 7x8, closed", "7x8", &[(1, 2)], true, "34524432316"),
    own("peg solitaire", Own::Pegs, 40_861_647_040_079_968),
];

/// The keys of a solver's JSON that are read. Each but `status` may be missing.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub(crate) status: String,
    pub(crate) moves: Option<String>,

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
            Task::Tours(TourCount { size, jumps, closed, .. }) => {
                let jumps = jumps.iter().map(|(a, b)| format!("--jump={a},{b}"));
                let words = ["leaper", "count", size, "--json"]
                    .into_iter()
                    .chain(closed.then_some("--closed"));
                return Some(words.map(String::from).chain(jumps).collect());
            }
            Task::Own(..) => return None,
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

    pub(crate) fn is_paint(&self) -> bool {
        !matches!(self.task, Task::Own(..) | Task::Tours(_))
    }

    pub(crate) fn own(&self) -> Option<Own> {
        if let Task::Own(puzzle, _) = self.task { Some(puzzle) } else { None }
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
            Task::Count(count) | Task::Own(_, count) => reply.count == Some(count.to_string()),
            Task::Tours(tours) => reply.count.as_deref() == Some(tours.count),
            Task::Shortest(least) => length()? == least,
            Task::Solve => length()? > 0,
        };
        ensure!(
            is_right,
            "wrong answer{}",
            reply.count.as_ref().map_or(String::new(), |count| format!(": {count}"))
        );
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
