//! Proving positions lost, by flood fill and constraint propagation.

mod propagator;
mod pruner;
mod rule;

pub(crate) use propagator::{Constraints, Propagator};
pub(crate) use pruner::Pruner;
pub use rule::{Rule, Rules};
