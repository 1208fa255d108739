//! A search engine for single-player puzzles. It knows no puzzle and no CPU.
//!
//! A puzzle implements [`Puzzle`], and a move ordering implements [`Heuristic`]. The algorithms
//! here run on one thread; `frogbit-parallel` spreads them over many. Link `frogbit` to use them.

mod count;
#[doc(hidden)]
pub mod dfs;
mod hash;
pub mod layered;
mod limits;
mod model;
#[allow(unsafe_code)]
mod table;

pub use count::Count;
pub use hash::{Rng, hash_words};
pub use limits::*;
pub use model::*;
pub use num_bigint::BigUint;
#[doc(hidden)]
pub use table::Table;
