//! Shares a search among threads, machines and runs: root splitting on rayon, shards and
//! checkpoints. Link `frogbit`, which re-exports what users need.

pub mod checkpoint;
#[doc(hidden)]
pub mod file;
#[allow(unsafe_code)]
mod helpers;
mod lock;
mod long_run;
mod merge;
mod pool;
mod saved;
mod shard;
mod split;
mod unsupported;
mod work;

pub use long_run::{Halt, LongRun};
pub use merge::{MergeError, Shards};
#[doc(hidden)]
pub use pool::Pool;
#[doc(hidden)]
pub use shard::Tree;
pub use shard::{BadShard, Shard};
#[doc(hidden)]
pub use split::{Searched, depth_first};
#[doc(hidden)]
pub use work::Work;
