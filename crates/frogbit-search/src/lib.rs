//! A search engine for single-player puzzles. It knows no puzzle and no CPU.
//!
//! A puzzle implements [`Puzzle`], and a move ordering implements [`Heuristic`]. The algorithms
//! here run on one thread; `frogbit-parallel` spreads them over many, behind its `Search` builder.

mod budget;
mod hash;
mod heuristic;
pub mod layers;
mod limits;
mod memory;
mod monitor;
mod named;
mod order;
mod outcome;
mod problem;
mod puzzle;
#[allow(unsafe_code)]
mod table;
mod tally;
pub mod walk;

pub use hash::{Rng, hash_words};
pub use heuristic::{FixedOrder, Heuristic, Pohl, RandomOrder, RandomTies, Roth, Step, Warnsdorff};
pub use limits::{Cancel, Limits, OnProgress, Progress};
pub use memory::Lease;
pub use monitor::{Meter, Monitor};
pub use named::{Ordering, UnknownHeuristic};
pub use num_bigint::BigUint;
pub use order::{Order, Ranked, Unordered};
pub use outcome::{Outcome, Report, Stats, Stop, Total};
pub use problem::{Form, Problem, Seen, View, Visitor};
pub use puzzle::{Children, Puzzle};
pub use table::Table;
pub use tally::Tally;
