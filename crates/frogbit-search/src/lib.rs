//! A search engine for single-player puzzles. It knows no puzzle and no CPU.
//!
//! A puzzle implements [`Puzzle`], and a move ordering implements [`Heuristic`]. The algorithms
//! here run on one thread; `frogbit-parallel` spreads them over many. Link `frogbit` to use them.

#[doc(hidden)]
pub mod best_first;
mod count;
#[doc(hidden)]
pub mod dfs;
mod hash;
mod key_set;
pub mod layered;
mod limits;
mod outcome;
#[allow(unsafe_code)]
mod prefetch;
mod problem;
mod puzzle;
#[allow(unsafe_code)]
mod table;

pub use count::Count;
pub use hash::{Rng, exact_hash, hash_words, quick_hash};
pub use limits::*;
pub use num_bigint::BigUint;
pub use outcome::{Outcome, Report, Stats, Stop, Total};
pub use problem::*;
pub use puzzle::*;
#[doc(hidden)]
pub use table::Table;

/// Tells the compiler that the branch which calls it is seldom taken, as `std` does from Rust 1.95 on.
#[doc(hidden)]
#[cold]
#[inline]
pub fn cold_path() {}
