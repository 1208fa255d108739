//! A task that every rival is given, and the check of a reply.

use std::ffi::OsString;
use std::path::Path;

use frogbit::Cell;
use frogbit::leaper::Tours;
use frogbit::paint::{Game, Position};
use serde::{Deserialize, Serialize};

use crate::suites::{self, Suite};
use crate::{Error, Instance, Row, Status};

/// What a reply may take beside its game.
const SPARE_OUTPUT: usize = 1 << 20;
/// The most moves that are passed as an argument. Windows' shell takes a line of 8,191 letters.
const MOST_MOVES_AFTER: usize = 4000;

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Any game or tour, or a proof that there is none.
    Solve,
    /// A shortest game, which must be proven.
    Shortest,
    /// The number of wins or tours.
    Count,
    /// The number of games of this many moves.
    Perft(u16),
}

/// The keys of a rival's JSON that are read. Each but `status` may be missing.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reply {
    /// `unsolvable` claims that there is no game. Any other word will do for an answer.
    pub status: String,
    /// The whole game, as letters.
    pub moves: Option<String>,
    /// A tour.
    pub cells: Option<Vec<Cell>>,
    /// Whether the game is proven shortest.
    pub proven: Option<bool>,
    /// A count, in decimal.
    pub count: Option<String>,
    /// The numbers of games of 0, 1, ... moves.
    pub by_depth: Option<Vec<u64>>,
    /// The nodes that were made.
    pub nodes: Option<u64>,
    /// The time without start-up.
    pub seconds: Option<f64>,
}

enum Subject {
    /// The jumping frog game, from a first position after some moves.
    Paint(Position, Game),
    Tours(Tours),
    /// A puzzle that the protocol cannot state.
    Other,
}

/// A task on one position.
pub struct Case {
    /// What it is called.
    pub name: String,
    /// What is asked.
    pub task: Task,
    subject: Subject,
    /// The count, the counts of a perft with spaces between them, or the length of a shortest game.
    known: Option<String>,
}

impl Case {
    /// `task` on each instance of `suite`.
    pub fn of_suite(suite: Suite, task: Task) -> Result<Vec<Self>, Error> {
        match suite {
            Suite::Paint(all) => Ok(all.into_iter().map(|one| Self::paint(one, task)).collect()),
            Suite::Tours(all) if matches!(task, Task::Solve | Task::Count) => {
                Ok(all.into_iter().map(|one| Self::of_tours(one.name, one.problem, task)).collect())
            }
            Suite::Tours(_) => Err(Error::Task),
        }
    }

    /// An instance whose name is its line in a suite file is given by its moves, unless they are too
    /// many. Any other is given as a board.
    pub(super) fn paint(Instance { name, problem, .. }: Instance<Position>, task: Task) -> Self {
        let line = suites::read_line(&name).ok().filter(|(first, after)| {
            after.len() <= MOST_MOVES_AFTER
                && first.after(after).is_ok_and(|position| position.board() == problem.board())
        });
        let (first, after) = line.unwrap_or((problem, Game::default()));
        Self { name, task, subject: Subject::Paint(first, after), known: None }
    }

    pub(super) fn of_tours(name: String, tours: Tours, task: Task) -> Self {
        Self { name, task, subject: Subject::Tours(tours), known: None }
    }

    /// A case with no arguments, which rivals know by its name and answer with `count`.
    pub fn other(name: &str, count: impl ToString) -> Self {
        Self {
            name: name.into(),
            task: Task::Count,
            subject: Subject::Other,
            known: Some(count.to_string()),
        }
    }

    pub(super) fn called(self, name: &str, known: Option<&str>) -> Self {
        Self { name: name.into(), known: known.map(String::from), ..self }
    }

    /// For the jumping frog game: the position, and the moves that a reply must begin with.
    pub fn position(&self) -> Option<(Position, &Game)> {
        let Subject::Paint(first, after) = &self.subject else { return None };
        Some((first.after(after).ok()?, after))
    }

    /// For leapers: the tours.
    pub fn tours(&self) -> Option<&Tours> {
        if let Subject::Tours(tours) = &self.subject { Some(tours) } else { None }
    }

    /// The arguments of the `frogbit` command. A board that they name is written in `folder`.
    pub(super) fn arguments(&self, folder: &Path) -> std::io::Result<Vec<OsString>> {
        let (mut line, board) = match &self.subject {
            Subject::Paint(first, after) => paint_line(self.task, first, after),
            Subject::Tours(tours) => tours_line(self.task, tours),
            Subject::Other => (String::new(), None),
        };
        let path = folder.join("board.txt");
        if let Some(board) = &board {
            std::fs::write(&path, board)?;
            line += " --board";
        }
        Ok(line.split_whitespace().map(OsString::from).chain(board.map(|_| path.into())).collect())
    }

    pub(super) fn most_output(&self) -> usize {
        SPARE_OUTPUT
            + match &self.subject {
                Subject::Paint(first, _) => 4 * first.board().size().area(),
                Subject::Tours(tours) => 64 * tours.size().area(),
                Subject::Other => 0,
            }
    }

    /// The known answer, as a run would claim it.
    pub(super) fn known(&self) -> Option<Row> {
        let (known, row) =
            (self.known.clone()?, Row { heuristic: "the record".into(), ..Row::default() });
        Some(match self.task {
            Task::Shortest => {
                Row { status: Status::Solved, length: known.parse().ok(), proven: true, ..row }
            }
            _ => Row { status: Status::Counted, count: Some(known), ..row },
        })
    }

    /// What `reply` claims, once its game has been replayed.
    pub(super) fn claim(&self, reply: &Reply) -> Result<Row, String> {
        let counted = |count| Row { status: Status::Counted, count: Some(count), ..Row::default() };
        let length = match (self.task, &self.subject) {
            (Task::Count, _) => {
                return decimal(reply.count.as_ref().ok_or("no count")?).map(counted);
            }
            (Task::Perft(depth), _) => {
                let games =
                    reply.by_depth.as_ref().filter(|games| games.len() == usize::from(depth) + 1);
                let games = games
                    .ok_or(format!("by_depth must have a count for each of 0 to {depth} moves"))?;
                return Ok(counted(Vec::from_iter(games.iter().map(u64::to_string)).join(" ")));
            }
            _ if reply.status == "unsolvable" => {
                return Ok(Row { status: Status::Unsolvable, ..Row::default() });
            }
            (_, Subject::Paint(first, after)) => {
                let game =
                    reply.moves.as_deref().ok_or("no moves")?.parse::<Game>().map_err(wrong)?;
                if !game.starts_with(after) {
                    return Err(wrong("it must begin with the --after moves"));
                }
                first.verify(&game).map_err(wrong)?;
                game.len()
            }
            (_, Subject::Tours(tours)) => {
                tours.verify(reply.cells.as_deref().ok_or("no cells")?).map_err(wrong)?;
                tours.jumps()
            }
            (_, Subject::Other) => return Err("no count".into()),
        };
        let proven = self.task == Task::Shortest;
        let status =
            if proven && reply.proven != Some(true) { Status::Stopped } else { Status::Solved };
        Ok(Row { status, length: Some(length), proven, ..Row::default() })
    }
}

/// The arguments, and the board file if a size cannot give the position.
fn paint_line(task: Task, first: &Position, after: &Game) -> (String, Option<String>) {
    let (word, depth) = match task {
        Task::Solve => ("solve", String::new()),
        Task::Shortest => ("shortest", String::new()),
        Task::Count => ("count", String::new()),
        Task::Perft(depth) => ("perft", format!("--depth {depth}")),
    };
    let after = if after.is_empty() { String::new() } else { format!("--after {after}") };
    let (size, start) = (first.board().size(), first.board().frog());
    if !first.board().is_blank() {
        return (format!("{word} {depth} {after} --json"), Some(first.to_string()));
    }
    let sides = if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() };
    (format!("{word} {sides} {depth} --start {start} {after} --json"), None)
}

fn tours_line(task: Task, tours: &Tours) -> (String, Option<String>) {
    let (size, word) = (tours.size(), if task == Task::Count { "count" } else { "tour" });
    let board = (*tours.board() != size.into()).then(|| tours.board().to_text());
    let sides = if board.is_none() { size.to_string() } else { String::new() };
    let mut line = format!("leaper {word} {sides} --json");
    line.extend(tours.is_closed().then_some(" --closed"));
    line.extend(tours.leaper().jumps().iter().map(|(a, b)| format!(" --jump={a},{b}")));
    let ends = ["--start", "--end"].into_iter().zip(tours.ends());
    line.extend(ends.filter_map(|(option, cell)| Some(format!(" {option} {}", cell?))));
    (line, board)
}

/// `count` without leading zeros, if it is a whole number.
fn decimal(count: &str) -> Result<String, String> {
    if count.is_empty() || !count.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(format!("its count, \"{count:.40}\", is not a whole number in decimal"));
    }
    Ok(format!("{:0>1}", count.trim_start_matches('0')))
}

fn wrong(cause: impl std::fmt::Display) -> String {
    format!("wrong game: {cause}")
}
