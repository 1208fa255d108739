//! Leapers (the Fiddler on the Proof, 1 May 2026): frogs that jump between cell centres by given
//! jumps and their reflections.

#![forbid(unsafe_code)]

mod board;
mod clauses;
mod clue;
mod clues;
mod count;
mod cover;
mod cycles;
mod error;
mod frontier;
mod graph;
mod leaper;
mod least_side;
mod loops;
mod nodes;
mod notation;
mod obstacle;
mod path;
mod problem;
mod reach;
mod read;
mod routes;
mod solve;
mod tours;
mod verify;
mod view;

pub use board::{Board, Colours};
pub use clue::Clue;
pub use count::{CountError, Method, count, count_by, count_long};
pub use error::Error;
pub use leaper::Leaper;
pub use least_side::least_connected_side;
pub use loops::{Loop, NoLoop, least_loops};
pub use notation::Notation;
pub use obstacle::Obstacle;
pub use reach::Pieces;
pub use read::Written;
pub use routes::{DistanceGrid, Routes};
pub use solve::{tour, tour_by_sat};
pub use tours::{Rule, Tours};
pub use verify::Flaw;
pub use view::TourView;
