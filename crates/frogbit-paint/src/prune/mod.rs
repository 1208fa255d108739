//! Proving positions lost, by flood fill and constraint propagation.

mod guarded;
mod propagator;
mod pruner;
mod recycled;
mod rule;

pub(crate) use guarded::Guarded;
pub(crate) use propagator::{Constraints, Moves, Propagator};
pub(crate) use pruner::{Pruner, blocking_cells};
pub(crate) use recycled::{FreeLists, Recycled};
pub use rule::{Rule, Rules};
