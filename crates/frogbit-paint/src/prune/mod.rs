//! Proving positions lost, by flood fill and constraint propagation.

mod floods;
mod guarded;
mod propagator;
mod pruner;
mod recycled;
mod rule;

pub(crate) use guarded::{Guarded, Timed, inherits, shared_by_one_lane};
pub(crate) use propagator::{Constraints, Moves, Propagator, Waste};
pub(crate) use pruner::{Brief, Pruner, Verdict};
pub(crate) use recycled::{FreeLists, Recycled, Recycling};
pub use rule::{Rule, Rules};
