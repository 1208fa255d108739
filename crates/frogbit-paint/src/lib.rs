//! IBM's jumping frog game (Ponder This, June 2025).
//!
//! The frog steps to a white neighbour, which turns blue, and the cell beyond turns red. The cell
//! beyond must not be blue. The game is won when no cell is white.
//!
//! [`solve`], [`shortest`], [`longest`] and [`count`] choose among the engine's strategies and the
//! game's own methods. A [`Position`] can also be given to the engine's `Search` directly.

#![forbid(unsafe_code)]

pub mod bench;
mod clauses;
mod decide;
mod exact;
mod frontier;
mod heuristic;
mod kernel;
mod longest;
mod options;
mod patches;
mod perft;
mod problem;
mod prune;
mod repair;
mod rules;
mod shortest;
mod solve;
mod spiral;

pub use exact::count;
pub use frogbit_engine::board::{Direction, Directions};
pub use heuristic::{Compact, Named};
pub use kernel::Width;
#[cfg(feature = "eight-lanes")]
pub use kernel::on_one_lane_and_eight;
pub use longest::longest;
pub use options::{Error, Method, Options};
pub use perft::{Divided, divide, perft, perft_long};
pub use prune::{Rule, Rules};
pub use rules::{
    Board, Colour, Flaw, Foul, Game, IllegalMove, ParseError, Plane, Position, PositionView,
};
pub use shortest::{shortest, watch_shortest};
pub use solve::solve;
