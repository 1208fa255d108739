//! The frog swap (NRICH, "Frogs"): red frogs and blue frogs change places.
//!
//! A frog slides forward into a gap, or jumps forward over one frog of the other colour into a gap.

#![forbid(unsafe_code)]

mod line;
mod problem;
mod puzzle;
mod solve;
mod swap;

pub use puzzle::SwapView;
pub use solve::{count, solve, solve_after, table};
pub use swap::{Error, Flaw, Move, Spot, Swap};
