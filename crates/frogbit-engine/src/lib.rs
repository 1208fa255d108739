//! The search engine behind `frogbit`, with all that the author of a puzzle needs. `frogbit`
//! re-exports everything here.

#![forbid(unsafe_code)]

mod attempt;
mod beam;
mod best_first;
mod breadth_first;
mod deepening;
mod depth_first;
mod distances;
mod exhaustive;
mod exploration;
mod explore;
mod find;
pub mod frontier;
mod key;
mod lanes;
mod maximise;
mod pacing;
#[cfg(feature = "paths")]
pub mod paths;
mod query;
mod run;
mod search;
mod shortest;
mod solutions;
mod strategy;
mod turns;
mod widening;

pub use attempt::{Attempt, Undecided};
pub use distances::Distances;
pub use exploration::Exploration;
pub use find::Shortest;
pub use frogbit_board as board;
pub use frogbit_board::{Cell, Cpu, GeometryError, GridError, MissingCpu, Size, ranks};
pub use frogbit_parallel::checkpoint::{self, CheckpointError};
pub use frogbit_parallel::{Halt, LongRun, Shard};
pub use frogbit_search::{
    BigUint, Cancel, Children, Cost, Heuristic, Limits, MAX_COST, OnProgress, Outcome, Problem,
    Progress, Puzzle, Ranks, Report, Score, Settings, Standard, StateView, Stats, Step, Stop,
    Total, View, Warnsdorff,
};
pub use key::{KeyPart, PackedKey, key};
pub use lanes::{In, InLanes, LanePuzzle};
pub use run::Run;
pub use search::Search;
pub use solutions::Solutions;
pub use strategy::{Strategy, UnknownStrategy};

/// The built-in heuristics that suit any puzzle.
pub mod heuristics {
    pub use frogbit_search::{
        FixedOrder, NamedOrder, Pohl, RandomOrder, RandomTies, Roth, Standard, UnknownHeuristic,
        Warnsdorff,
    };
}

/// What a [`Problem`] hands to the searches.
pub mod kernel {
    pub use crate::lanes::{LaneStep, MoveList, Outlet, Source, StepMemory};
    pub use frogbit_search::Graph;
    pub use frogbit_search::kernel::{Candidate, Kernel};
    pub use frogbit_search::layered::count_games;
    pub use frogbit_search::puzzle::{
        Columns, Descent, Expansion, Keeps, Kept, Keys, Line, Plies, PlyRoot, RankedChildren,
        RankedMoves, Shape, Successor, Successors,
    };
}

/// Checking that the shards of a [`LongRun`] make a whole.
pub mod long_run {
    pub use frogbit_parallel::{BadShard, MergeError, Shards};
}

/// For a solver of your own, which keeps to the limits of a [`Run`] and answers for its puzzle.
pub mod solver {
    pub use crate::maximise::Maximising;
    pub use crate::widening::{Effort, Incumbent, Widening};
    pub use frogbit_search::layered::Threads;
    pub use frogbit_search::puzzle::Objective;
    pub use frogbit_search::{
        Allowance, Answer, Count, Monitor, OwnRules, Question, Reservation, Rng, RulesName,
        hash_words,
    };
}
