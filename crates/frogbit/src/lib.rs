#![doc = include_str!("../guide.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "shards")]
pub mod shards;

pub use frogbit_engine::*;
pub use frogbit_leaper as leaper;
pub use frogbit_paint as paint;
pub use frogbit_pond as pond;
pub use frogbit_swap as swap;
