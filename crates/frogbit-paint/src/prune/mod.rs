//! Proving positions lost, by flood fill and constraint propagation.

mod guarded;
mod propagator;
mod pruner;
mod recycled;
mod rule;

pub(crate) use guarded::{Guarded, Timed};
pub(crate) use propagator::{Constraints, Moves, Propagator, Waste};
pub(crate) use pruner::{Pruner, find_blocking_cells};
pub(crate) use recycled::{FreeLists, Recycled};
pub use rule::{Rule, Rules};
