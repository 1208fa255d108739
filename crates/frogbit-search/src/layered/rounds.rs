//! The rounds in which a beam expands a layer.
//!
//! After each, only the best candidates so far survive, and the worst of those is a cutoff for the next. So memory follows the
//! width and not the number of moves. The rounds depend on no thread, and so nor does the game.

use std::ops::Range;

use crate::Stop;

/// A layer is one round if its parents have at most so many children each. Otherwise the first round makes about so many for each
/// place of the next layer, but no fewer than the least.
const FAN_OUT_OF_ONE_ROUND: usize = 4;
const CANDIDATES_FOR_A_PLACE: usize = 2;
const LEAST_ROUND: usize = 1 << 10;
/// Each later one multiplies the parents so far by at least this. At worst, where a parent's rank says nothing of its children's,
/// about so many pass the cutoff for each place. The best parents come first, so usually far fewer do, and the round is longer.
const GROWTH: usize = 4;

pub(super) struct Rounds {
    /// The parents of the present round, and of the whole layer.
    pub(super) parents: Range<usize>,
    len: usize,
    /// How many parents a first round takes.
    pub(super) first: usize,
    width: usize,
    fan_out: usize,
}

impl Rounds {
    /// For a layer of `len` parents, which have about `fan_out` children each, in a beam of this `width`.
    pub(super) fn new(len: usize, width: usize, fan_out: usize) -> Self {
        let for_a_place = if fan_out <= FAN_OUT_OF_ONE_ROUND {
            FAN_OUT_OF_ONE_ROUND
        } else {
            CANDIDATES_FOR_A_PLACE
        };
        let first = width.saturating_mul(for_a_place).max(LEAST_ROUND).div_ceil(fan_out);
        Self { parents: 0..first.min(len), len, first, width, fan_out }
    }

    /// Shortens the present round to about so many `nodes`.
    pub(super) fn limit(&mut self, nodes: u64) -> Result<(), Stop> {
        let affordable = nodes.div_ceil(self.fan_out as u64).min(self.parents.len() as u64);
        self.parents.end = self.parents.start + affordable as usize;
        if nodes == 0 { Err(Stop::Nodes) } else { Ok(()) }
    }

    /// Goes on to the next round, given how many children `passed` the cutoff in this one.
    pub(super) fn advance(&mut self, passed: usize) {
        let done = self.parents.end;
        let affordable =
            self.parents.len().saturating_mul(self.width.saturating_mul(GROWTH) / passed.max(1));
        self.parents = done..done.saturating_add(affordable.max((GROWTH - 1) * done)).min(self.len);
    }
}
