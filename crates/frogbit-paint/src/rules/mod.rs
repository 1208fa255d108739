//! The rules of the game, its positions and their text. Nothing here searches.

mod board;
mod game;
mod notation;
mod position;
mod text;
mod verify;

pub(crate) use board::grid;
pub use board::{Board, Colour, Foul, Plane};
pub use game::Game;
pub(crate) use game::{Exits, follow};
pub use position::Position;
pub use text::ParseError;
pub use verify::{Flaw, IllegalMove};
