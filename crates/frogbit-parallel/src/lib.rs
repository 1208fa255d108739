//! Runs the engine's algorithms on rayon, in the caller's pool, behind the [`Search`] builder.

#![forbid(unsafe_code)]

pub mod checkpoint;
mod deepening;
mod exhaustive;
pub mod file;
mod find;
mod lock;
mod long_run;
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
