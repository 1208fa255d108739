//! The commands of the jumping frog game.

mod args;
mod counts;
mod games;
mod verify;

pub(crate) use counts::{Count, Perft};
pub(crate) use games::{Longest, Shortest, Solve};
pub(crate) use verify::Verify;
