//! Searching layer by layer. [`Layer`] is the one merge, which the beam, breadth-first search and
//! the frontier sweep all use.

mod beam;
mod blocks;
mod duplicates;
mod key_set;
mod layer;
mod part;
mod threads;
mod worker;

#[doc(hidden)]
pub use beam::{Beam, Layered, search};
pub use layer::{Layer, MAX_PARTITIONS, Merge};
pub use threads::{OneThread, Threads};
