//! Proving positions lost, by flood fill and constraint propagation.

mod deduction;
mod rule;
mod survey;

pub(crate) use deduction::{Deduction, Premises};
pub use rule::{Rule, Rules};
pub(crate) use survey::Survey;
