//! Depth-first search.
//!
//! One stack folds a value up the tree, with a table and an order. A search that has neither needs no
//! value for each position, and runs on a plain stack instead. Both move a *batch* of positions down
//! at a time, so that a puzzle can fill its vector lanes and the table can prefetch. At any width
//! the positions of one depth are met in the order of their moves, so the first goal is the same.

mod count;
mod find;
mod fold;
mod longest;
mod path;
mod payoff;
mod perft;
mod plain;
mod simple_paths;
mod stack;
mod task;
mod traversal;
mod waiting;
mod width;

pub use count::CountGames;
pub use find::Find;
pub use longest::Longest;
pub use perft::Perft;
pub use simple_paths::{Gate, SimplePaths};
pub use task::{Root, Task};
pub use traversal::{Answer, Batching, Duplicates, Event, Plan, Traversal};
pub use waiting::Split;
