//! The one depth-first search. A [`Fold`] turns it into solving, counting or perft.
//!
//! The search moves a *batch* of positions down at a time, so that a puzzle can fill its vector lanes
//! and the table can prefetch. With a batch of one it is the textbook search. At any width the
//! positions of one depth are met in the order of their moves, so the first goal is the same.

mod count;
mod find;
mod fold;
mod longest;
mod path;
mod perft;
mod stack;
mod task;

pub use count::CountGames;
pub use find::Find;
pub use fold::Fold;
pub use longest::Longest;
pub use perft::Perft;
pub use stack::{Dfs, Duplicates, Event, Plan};
pub use task::{Root, Task};
