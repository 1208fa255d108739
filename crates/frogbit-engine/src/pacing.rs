//! Choosing the width of a beam so that it ends near a limit on time or nodes, from what the beams before it have cost.

use std::time::Duration;

use frogbit_search::layered::LayerWork;
use frogbit_search::{Allowance, Monitor};

/// A wider beam may go deeper than the one before. This share of a beam's cost is held back for that.
const RESERVE: f64 = 0.03;
/// A beam may grow to so many times the width that it began with.
const MOST_GROWTH: f64 = 4.0;
/// How much the cost of a layer counts, against that of the one after it, in correcting the forecast.
const MEMORY: f64 = 0.7;

#[derive(Clone, Copy)]
struct LayerCost {
    width: usize,
    nodes: u64,
    time: Duration,
}

/// The record of one beam.
pub(crate) struct Profile {
    layers: Vec<LayerCost>,
    pub(crate) nodes: u64,
    /// The time into the run at which it began, and at which its last layer ended.
    began: Duration,
    ended: Duration,
    /// An estimate of the nodes of the whole tree, and of the lines of play that each position of the layer stands for
    /// (Knuth's estimator, by strata).
    pub(crate) tree: f64,
    lines: Option<f64>,
}

impl Profile {
    pub(crate) fn begin(monitor: &Monitor) -> Self {
        let now = monitor.stats().elapsed;
        Self { layers: Vec::new(), nodes: 0, began: now, ended: now, tree: 0.0, lines: None }
    }

    /// Notes the `work` of a layer that was chosen at this `width`.
    pub(crate) fn push(&mut self, work: LayerWork, width: usize, monitor: &Monitor) {
        let now = monitor.stats().elapsed;
        self.layers.push(LayerCost {
            width,
            nodes: work.made,
            time: now.saturating_sub(self.ended),
        });
        (self.nodes, self.ended) = (self.nodes + work.made, now);
        let each = self.lines.map_or(1.0, |lines| lines / work.parents as f64);
        self.tree += each * work.made as f64;
        self.lines = Some((each * work.admitted as f64).min(f64::MAX));
    }

    /// The greatest width of any layer.
    pub(crate) fn widest(&self) -> usize {
        self.layers.iter().map(|layer| layer.width).max().unwrap_or(0)
    }

    /// How much of `allowance` it has taken.
    pub(crate) fn share_of(&self, allowance: Allowance) -> f64 {
        allowance.share(self.nodes, self.ended - self.began)
    }
}

/// Chooses the width of each layer of a beam, so that it ends as an allowance does.
pub(crate) struct Pacer {
    allowance: Allowance,
    /// For each layer, the share of the allowance that it and the later ones should take for each unit of width.
    forecast: Vec<f64>,
    /// The recent layers' shares, as they were and as they were forecast.
    actual: f64,
    expected: f64,
    widest: usize,
}

impl Pacer {
    /// For a beam that is like the `earlier` one, and no wider than the `widest`.
    pub(crate) fn new(earlier: &Profile, allowance: Allowance, widest: usize) -> Self {
        let shares = earlier
            .layers
            .iter()
            .map(|layer| allowance.share(layer.nodes, layer.time) / layer.width as f64);
        let mut forecast = vec![RESERVE * shares.clone().sum::<f64>()];
        shares.rev().for_each(|share| forecast.push(forecast[forecast.len() - 1] + share));
        forecast.reverse();
        let widest = widest.min((MOST_GROWTH / forecast[0]) as usize).max(1);
        Self { allowance, forecast, actual: 0.0, expected: 0.0, widest }
    }

    pub(crate) fn first_width(&self) -> usize {
        ((1.0 / self.forecast[0]) as usize).clamp(1, self.widest)
    }

    /// The width to go on with, given the beam `so_far`.
    pub(crate) fn width(&mut self, so_far: &Profile) -> usize {
        let from = |layer: usize| self.forecast[layer.min(self.forecast.len() - 1)];
        let done = so_far.layers.len();
        if let Some(last) = so_far.layers.last() {
            self.actual = MEMORY * self.actual + self.allowance.share(last.nodes, last.time);
            self.expected =
                MEMORY * self.expected + (from(done - 1) - from(done)) * last.width as f64;
        }
        // The first layers are not yet full, and those past the forecast have none, so the correction is kept within bounds.
        let correction = (self.actual / self.expected.max(f64::MIN_POSITIVE)).clamp(0.4, 4.0);
        let left = 1.0 - so_far.share_of(self.allowance);
        ((left / (correction * from(done))) as usize).clamp(1, self.widest)
    }
}
