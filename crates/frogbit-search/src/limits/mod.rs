//! Limits on time, nodes and memory, and the counts that they are checked against.

mod budget;
mod memory;
mod monitor;
mod node_counter;
mod settings;

pub use memory::Reservation;
pub use monitor::Monitor;
#[doc(hidden)]
pub use node_counter::NodeCounter;
pub use settings::{Cancel, Limits, OnProgress, Progress, Settings};
