//! The one depth-first search. A [`Question`] turns it into solving, counting or perft.
//!
//! The walk moves a *batch* of positions down at a time, so that a puzzle can fill its vector lanes
//! and the table can prefetch. With a batch of one it is the textbook search. At any width the
//! positions of one depth are met in the order of their moves, so the first goal is the same.

mod count;
mod find;
mod longest;
mod path;
mod perft;
mod question;
mod task;
mod walker;

pub use count::Count;
pub use find::Find;
pub use longest::Longest;
pub use perft::Perft;
pub use question::Question;
pub use task::{Root, Task};
pub use walker::{Event, Plan, Recall, Walker};
