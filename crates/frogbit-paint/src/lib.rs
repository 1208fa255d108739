//! IBM's jumping frog game (Ponder This, June 2025).
//!
//! The frog steps to a white neighbour, which turns blue, and the cell beyond turns red. The cell
//! beyond must not be blue. The game is won when no cell is white.
//!
//! [`solve`], [`shortest`], [`longest`] and [`count`] choose among the engine's strategies and the
//! game's own methods. A [`Position`] can also be given to the engine's `Search` directly.

#![forbid(unsafe_code)]

pub mod bench;
mod bitboard;
mod exact;
mod game;
mod heuristic;
mod notation;
mod options;
mod perft;
mod position;
mod shortest;
mod solve;
mod strips;
mod sweep;
mod text;
mod verify;

pub use bitboard::Sight;
pub use exact::{count, longest};
pub use frogbit_board::{Board, Colour, Direction, Directions, Foul, Rule, Rules};
pub use game::Game;
pub use heuristic::{Compact, Named};
pub use options::{Error, Method, Options};
pub use perft::{Divided, divide, perft, perft_long};
pub use position::Position;
pub use shortest::shortest;
pub use solve::solve;
pub use text::ParseError;
pub use verify::{Flaw, IllegalMove};
