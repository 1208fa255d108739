//! The search engine behind `frogbit`, with all that the author of a puzzle needs. `frogbit`
//! re-exports everything here.

#![forbid(unsafe_code)]

mod beam;
mod best_first;
mod deepening;
mod depth_first;
mod distances;
mod exhaustive;
mod find;
pub mod frontier;
mod lanes;
#[cfg(feature = "paths")]
pub mod paths;
/// What a [`Problem`] hands to the searches.
pub mod kernel {
    pub use frogbit_search::kernel::{Candidate, Kernel};
    pub use frogbit_search::puzzle::{Expansion, Line, Plies, PlyRoot, Shape};
}
mod query;
mod run;
mod search;
mod shortest;
mod solutions;
mod strategy;
mod turns;

pub use distances::Distances;
pub use find::Shortest;
pub use frogbit_board as board;
pub use frogbit_board::{Cell, Cpu, GeometryError, GridError, MissingCpu, Size, numbered_lines};
pub use frogbit_parallel::checkpoint::{self, CheckpointError};
pub use frogbit_parallel::{BadShard, Halt, LongRun, MergeError, Shard, Shards};
pub use frogbit_search::layered::Threads;
pub use frogbit_search::{
    Answer, BigUint, Cancel, Children, Cost, Count, FixedOrder, Heuristic, Limits, MAX_COST,
    Monitor, OnProgress, Ordering, Outcome, OwnRules, Pohl, Problem, Progress, Puzzle, Question,
    RandomOrder, RandomTies, Report, Reservation, Rng, Roth, RulesName, Settings, Standard,
    StateView, Stats, Step, Stop, Total, UnknownHeuristic, View, Warnsdorff, hash_words,
};
pub use lanes::{In, InLanes, LanePuzzle};
pub use run::Run;
pub use search::Search;
pub use solutions::Solutions;
pub use strategy::{Strategy, UnknownStrategy};
