//! Fixed work on the bonus board, by which builds and machines are compared.

use std::fmt;

use frogbit_engine::board::{Cell, Cpu, Size};
use frogbit_engine::{LongRun, Run, Settings, Stats, Stop, Strategy, Warnsdorff};

use crate::{Game, Position, perft};

/// The nodes that [`Job::Deepening`] makes.
const DEEPENING_NODES: u64 = 20_000_000;

/// One benchmark. On one thread its node count is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Perft to depth 15: raw move generation.
    Perft,
    /// Iterative deepening in Warnsdorff order to a fixed number of nodes: the real search.
    Deepening,
    /// The depth-first count of the mid-game.
    Count,
}

/// Why a benchmark has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It was cancelled, or met a limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Its answer was wrong, so its speed means nothing.
    #[error("the {0} benchmark gave the wrong answer, {1}")]
    Wrong(Job, String),
}

/// The bonus board: 10x10 from 4,4.
pub fn bonus() -> Position {
    Size::square(10).and_then(|size| Position::new(size, Cell::new(4, 4))).expect("a valid board")
}

/// The bonus after the first 20 moves of IBM's published game.
pub fn mid_game() -> Position {
    let moves: Game = "ADADADADCHCHCHCAGAGF".parse().expect("valid letters");
    bonus().after(&moves).expect("legal moves")
}

impl Job {
    /// Every benchmark.
    pub const ALL: [Self; 3] = [Self::Perft, Self::Deepening, Self::Count];

    /// Runs it on `cpu`, or on the best instruction set if that is missing, and checks its answer.
    pub fn run(self, cpu: Cpu, settings: &Settings) -> Result<Stats, Failure> {
        let position = if self == Self::Count { mid_game() } else { bonus() };
        let position = position.clone().with_cpu(cpu).unwrap_or(position);
        let run = Run::start(settings);
        let (answer, expected, stats) = match self {
            Self::Perft => {
                let report = perft(&position, 15, settings);
                (report.outcome?[15].to_string(), "161153460", report.stats)
            }
            Self::Deepening => {
                run.slice(DEEPENING_NODES).find(&position, &Warnsdorff, Strategy::Deepening, None);
                run.monitor().check()?;
                let report = run.report(());
                (report.bound.unwrap_or(0).to_string(), "51", report.stats)
            }
            Self::Count => {
                let counted = run.count_long(&position, (&LongRun::default(), &""));
                (
                    counted.expect("only a checkpoint can fail")?.to_string(),
                    "32784",
                    run.report(()).stats,
                )
            }
        };
        if answer == expected { Ok(stats) } else { Err(Failure::Wrong(self, answer)) }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["perft", "deepening", "count"][*self as usize])
    }
}
