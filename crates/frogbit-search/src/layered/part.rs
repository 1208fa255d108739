//! Some candidates for the next layer of a beam: one share of a round, or those that have survived so far.

use std::ops::Range;

use super::history::History;
use super::seen::Seen;
use crate::kernel::{AnyStates, Batch, Kernel, Node, Parents, Request, Sifting, States};
use crate::limits::NodeCounter;
use crate::puzzle::Shape;
use crate::{Monitor, Reservation, Stop};

/// The children of a batch should take about so many bytes, so that they stay in cache until most are dropped.
const BATCH_BYTES: usize = 1 << 17;

/// What the threads share while they expand some of a layer.
pub(super) struct Round<'a, 'k> {
    /// The positions of the layer, and the loss with which each was reached.
    pub(super) layer: &'a dyn AnyStates<'k>,
    pub(super) losses: &'a [u64],
    pub(super) history: &'a History,
    pub(super) seen: Option<&'a Seen>,
    pub(super) request: Request,
    pub(super) sifting: Sifting,
    /// About how many children a parent has.
    pub(super) fan_out: usize,
    pub(super) stops_anywhere: bool,
}

#[repr(align(128))]
pub(super) struct Part<'k> {
    /// The children that may join the next layer, and their positions.
    pub(super) candidates: Vec<Node>,
    pub(super) states: States<'k>,
    /// For each that is the first of its equals, if they do join it: their place among the picks.
    pub(super) picks: Vec<Option<u32>>,
    /// The first of the best children at which a game may end.
    pub(super) end: Option<Node>,
    /// The children that were made, and those of them that were admitted.
    pub(super) made: u64,
    pub(super) admitted: u64,
    pub(super) result: Result<(), Stop>,
    parents: Range<usize>,
    shape: Shape,
    counter: NodeCounter,
    key: Vec<u64>,
    /// The most positions that it has held. Its vectors keep that much memory.
    most: usize,
    memory: Reservation,
}

impl<'k> Part<'k> {
    pub(super) fn new(kernel: &'k Kernel, monitor: &Monitor) -> Self {
        let shape = kernel.shape();
        Self {
            candidates: Vec::new(),
            states: kernel.states(),
            picks: Vec::new(),
            end: None,
            made: 0,
            admitted: 0,
            result: Ok(()),
            parents: 0..0,
            shape,
            counter: NodeCounter::new(monitor, shape.nodes_for_a_check()),
            key: Vec::new(),
            most: 0,
            memory: monitor.reserve(),
        }
    }

    /// Empties it, and gives it some `parents` to expand.
    pub(super) fn assign(&mut self, parents: Range<usize>) {
        self.candidates.clear();
        self.states.truncate(0);
        self.picks.clear();
        (self.parents, self.end, self.made, self.admitted) = (parents, None, 0, 0);
    }

    /// Makes the children of its parents, and keeps those that may yet join the next layer.
    pub(super) fn expand(&mut self, round: &Round<'_, 'k>) -> Result<(), Stop> {
        let fitting = BATCH_BYTES / (round.fan_out * self.shape.listed_bytes);
        let (widest, mut held) = (fitting.clamp(1, self.shape.batch_width()), 0);
        while !self.parents.is_empty() {
            if self.counter.is_due() {
                self.counter.check().and_then(|()| self.make_room(0))?;
            }
            let (first, earlier) = (self.parents.start, self.candidates.len());
            self.parents.start += self.parents.len().min(self.counter.affordable(widest));
            let parents = Parents::Layer(
                round.layer,
                first,
                &round.losses[first..self.parents.start],
                round.sifting,
            );
            let (batch, monitor) = (Batch { parents, first: first as u32 }, self.counter.monitor());
            let expanded = self.states.expand(
                batch,
                &round.request,
                &mut self.candidates,
                &mut [],
                monitor,
            )?;
            self.counter.add(expanded.made);
            self.made += expanded.made;
            self.admitted += expanded.admitted;
            self.most = self.most.max(expanded.states);
            if expanded.has_goal || round.stops_anywhere {
                self.note_ends(earlier, round);
            }
            if round.history.has_trail() {
                let Self { candidates, states, key, .. } = self;
                candidates
                    .extract_if(earlier.., |node| comes_back(node, &**states, round.history, key))
                    .for_each(drop);
            }
            if let Some(seen) = round.seen {
                seen.sift(&mut self.candidates, earlier, &*self.states, &mut self.key);
            }
            let kept = &mut self.candidates[earlier..];
            held = if 2 * kept.len() < expanded.states - held {
                self.states.compact(held, kept);
                held + kept.len()
            } else {
                expanded.states
            };
        }
        self.make_room(0)
    }

    /// Notes the best of the candidates from `first` on at which a game may end, and drops those that were kept only for that.
    fn note_ends(&mut self, first: usize, round: &Round) {
        let Self { candidates, states, key, end, .. } = self;
        for node in &candidates[first..] {
            if (node.is_goal || round.stops_anywhere)
                && end.is_none_or(|best| node.cost < best.cost)
                && !comes_back(node, &**states, round.history, key)
            {
                *end = Some(*node);
            }
        }
        candidates
            .extract_if(first.., |node| {
                node.is_goal || round.sifting.cutoff.is_some_and(|cutoff| node.score > cutoff)
            })
            .for_each(drop);
    }

    /// Takes the memory for the most positions that it has held, or for `len` if that is more.
    pub(super) fn make_room(&mut self, len: usize) -> Result<(), Stop> {
        self.most = self.most.max(len);
        self.memory.resize(self.most * (size_of::<(Node, Option<u32>)>() + self.shape.listed_bytes))
    }
}

/// Whether games must avoid their own positions, and the one that leads to `node` does not.
fn comes_back(node: &Node, states: &dyn AnyStates, history: &History, key: &mut Vec<u64>) -> bool {
    history.has_trail() && {
        states.key(node.place, key);
        history.has_passed(node.parent, key)
    }
}
