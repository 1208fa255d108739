//! The commands of the jumping frog game.

mod args;
mod counts;
mod draw;
mod games;
mod play;
mod verify;

pub(crate) use args::{rule_parser, rules_without};
pub(crate) use counts::{Count, Perft, by_depth_answer};
pub(crate) use draw::Draw;
pub(crate) use games::{Longest, Shortest, Solve, won};
pub(crate) use play::Play;
pub(crate) use verify::Verify;
