//! Shares a search among threads, machines and runs: root splitting on rayon, shards and
//! checkpoints. Link `frogbit`, which re-exports what users need.

pub mod checkpoint;
pub mod file;
#[allow(unsafe_code)]
mod helpers;
mod lock;
mod long_run;
mod merge;
mod older_formats;
mod pool;
mod saved;
mod shard;
mod split;
mod unsupported;
mod work;

pub use long_run::{Halt, LongRun};
pub use merge::{MergeError, Shards};
pub use pool::Pool;
pub use shard::{BadShard, Dealt, Shard, Tree};
pub use split::{TreeSearch, Work};
pub use work::LongSearch;
