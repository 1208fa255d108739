//! Searching layer by layer. [`Layer`] is the one merge, which the beam, the count of games and
//! the frontier sweep all use.

mod beam;
mod blocks;
mod duplicates;
mod entries;
mod format;
mod games;
mod history;
mod layer;
mod merge;
mod merging;
mod part;
mod partition;
mod rounds;
mod seen;
mod spill;
mod step;
mod store;
mod survivors;
#[cfg(test)]
mod tests;
mod threads;
mod trees;
mod unfinished;
mod ways;
mod worker;

pub use beam::{Beam, LayerWork, Layered, Pace, search};
pub use entries::Entries;
pub use format::{Format, Merged, Scatter};
pub use games::count_games;
pub use layer::{Layer, MAX_PARTITIONS, Successors};
pub use merge::Merge;
pub use store::{Codec, Verbatim};
pub use threads::{OneThread, Spares, Threads};
pub use unfinished::{Declined, Unfinished};
