//! Limits on time, nodes, memory and disk, and the counts that they are checked against.

mod allowance;
mod budget;
#[cfg(all(feature = "system-memory", target_os = "linux"))]
mod cgroup;
mod memory;
mod monitor;
mod node_counter;
mod scratch;
#[cfg_attr(not(any(unix, windows)), path = "no_scratch_file.rs")]
mod scratch_file;
mod settings;
#[allow(unsafe_code)]
mod system;

pub use allowance::Allowance;
pub use memory::Reservation;
pub use monitor::{Monitor, Noted};
pub(crate) use node_counter::NodeCounter;
pub use scratch::{Scratch, Spilled};
pub use settings::{Cancel, Limits, OnProgress, Progress, Settings};
pub(crate) use system::prefer_huge_pages;
