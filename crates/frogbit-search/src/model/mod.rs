//! What a search is given, and what it returns.

mod heuristic;
mod named;
mod order;
mod outcome;
mod problem;
mod puzzle;

pub use heuristic::{FixedOrder, Heuristic, Pohl, RandomOrder, RandomTies, Roth, Step, Warnsdorff};
pub use named::{Ordering, UnknownHeuristic};
#[doc(hidden)]
pub use order::{AnyOrder, Order, Ranked};
pub(crate) use order::{Node, Rank};
pub use outcome::{Outcome, Report, Stats, Stop, Total};
pub use problem::{Form, Problem, StateView, View, Visitor};
pub(crate) use puzzle::{Child, batch_width, hash_state, same_state, state_bytes};
pub use puzzle::{Children, Puzzle};
