//! A search engine for single-player puzzles. It knows no puzzle.
//!
//! A puzzle implements [`Puzzle`], and a move ordering implements [`Heuristic`]. The algorithms
//! here start no thread; `frogbit-parallel` lends them some. Link `frogbit` to use them.

pub mod best_first;
pub mod branch_and_bound;
pub mod breadth_first;
mod count;
pub mod dfs;
mod graph;
mod hash;
pub mod kernel;
mod key_set;
pub mod layered;
mod limits;
mod outcome;
#[allow(unsafe_code)]
mod prefetch;
mod problem;
pub mod puzzle;
mod question;
mod sieve;
pub mod space;
#[allow(unsafe_code)]
mod table;

pub use count::{Count, big_of};
pub use graph::Graph;
pub use hash::{Rng, hash_words, quick_hash};
pub(crate) use hash::{beam_hash, exact_hash};
pub use limits::*;
pub use num_bigint::BigUint;
pub use outcome::{Outcome, Report, Stats, Stop, Total};
pub use prefetch::{cold_path, prefetch};
pub use problem::*;
pub use puzzle::{Children, Cost, MAX_COST, Puzzle, Ranks, Score};
pub use question::{Answer, Question};
pub use table::Table;
