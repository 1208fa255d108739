//! Runs the engine's algorithms on rayon, in the caller's pool, behind the [`Search`] builder.

pub mod checkpoint;
mod deepening;
mod exhaustive;
pub mod file;
mod find;
mod lock;
mod long_run;
#[allow(unsafe_code)]
mod pool;
mod run;
mod scratch;
mod search;
mod shard;
mod solutions;
mod split;

pub use find::{Shortest, Strategy};
pub use long_run::{Halt, LongRun};
pub use run::{Run, Settings};
pub use search::Search;
pub use shard::{BadShard, Shard};
pub use solutions::Solutions;
