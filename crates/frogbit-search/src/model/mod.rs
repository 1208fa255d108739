//! What a search is given, and what it returns.

mod cost;
mod heuristic;
mod line;
mod named;
mod order;
mod outcome;
mod own_rules;
mod problem;
mod puzzle;
mod question;

pub(crate) use cost::cost_left;
pub use cost::{Cost, MAX_COST, One, checked_cost, cost_after, has_unit_costs};
pub use heuristic::{
    FixedOrder, Heuristic, Pohl, RandomOrder, RandomTies, Roth, Standard, Step, Warnsdorff,
};
#[doc(hidden)]
pub use line::Line;
pub use named::{Ordering, UnknownHeuristic};
#[doc(hidden)]
pub use order::{AnyOrder, Order, Purpose, Ranked};
pub(crate) use order::{Node, Rank};
pub use outcome::{Outcome, Report, Stats, Stop, Total};
pub use own_rules::{OwnRules, RulesName};
pub use problem::{Form, Problem, PuzzleVisitor, StateView, View, Visitor};
pub(crate) use puzzle::{Child, batch_width, hash_state, same_state, state_bytes};
pub use puzzle::{Children, Puzzle};
pub use question::{Answer, Question};
