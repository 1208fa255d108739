//! What is left of the limits on nodes and time.

use std::time::Duration;

/// The nodes and the time that a search may still spend, where there is a limit.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The nodes.
    pub nodes: Option<u64>,
    /// The time.
    pub time: Option<Duration>,
}

impl Allowance {
    /// Whether there is any limit.
    pub fn is_limited(self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    /// How much of it so many `nodes` in so much `time` take, by the limit that they come nearer to. All of it is 1.
    pub fn share(self, nodes: u64, time: Duration) -> f64 {
        let of_nodes = self.nodes.map_or(0.0, |all| nodes as f64 / all.max(1) as f64);
        of_nodes.max(
            self.time.map_or(0.0, |all| time.div_duration_f64(all.max(Duration::from_nanos(1)))),
        )
    }
}
