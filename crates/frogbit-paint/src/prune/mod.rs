//! Proving positions lost, by flood fill and constraint propagation.

mod guarded;
mod propagator;
mod pruner;
mod rule;

pub(crate) use guarded::Guarded;
pub(crate) use propagator::{Constraints, Moves, Propagator};
pub(crate) use pruner::{Pruner, blocking_cells};
pub use rule::{Rule, Rules};
