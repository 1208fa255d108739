//! The rules of the game, its positions and their text. Nothing here searches.

mod board;
mod facts;
mod game;
mod notation;
mod position;
mod replay;
mod text;
mod verify;
mod view;

pub(crate) use board::grid;
pub use board::{Board, Colour, Foul, Plane};
pub(crate) use facts::{Chunk, Facts, Frame, Symmetries};
pub use game::Game;
pub(crate) use game::{Exits, follow};
pub use position::Position;
pub(crate) use replay::Replay;
pub use text::ParseError;
pub use verify::{Flaw, IllegalMove};
pub use view::PositionView;
