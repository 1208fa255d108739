#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "shards")]
pub mod shards;

pub use frogbit_engine::*;
#[cfg(feature = "leaper")]
pub use frogbit_leaper as leaper;
#[cfg(feature = "paint")]
pub use frogbit_paint as paint;
#[cfg(feature = "pond")]
pub use frogbit_pond as pond;
#[cfg(feature = "swap")]
pub use frogbit_swap as swap;
