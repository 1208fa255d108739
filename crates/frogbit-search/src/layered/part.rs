//! Some candidates for the next layer of a beam: one share of a round, or those that have survived so far.

use std::ops::Range;

use super::history::History;
use super::seen::Seen;
use crate::kernel::{AnyStates, Batch, Kernel, Node, Parents, Request, Sifting, States};
use crate::limits::NodeCounter;
use crate::puzzle::Shape;
use crate::sieve::places_of;
use crate::{Monitor, Reservation, Stop};

/// The children of a batch should take about so many bytes, so that they stay in cache until most are dropped.
const BATCH_BYTES: usize = 1 << 16;

/// Survivors are copied from so many candidates at a time.
const RUN: usize = 1 << 12;

/// What a beam holds of each candidate of a layer, beside its node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    /// Its move, which is played again if it survives.
    Moves,
    /// Its position. That is cheaper where a good share of the children survive.
    Positions,
}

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
    pub(super) holding: Holding,
}

#[repr(align(128))]
pub(super) struct Part<'k> {
    /// The children that may join the next layer, and their positions or moves.
    pub(super) candidates: Vec<Node>,
    pub(super) states: States<'k>,
    /// Which of them are about to be adopted by the survivors.
    pub(super) picked: Vec<bool>,
    /// The first of the best children at which a game may end.
    pub(super) end: Option<Node>,
    /// The children that were made, and those of them that were admitted.
    pub(super) made: u64,
    pub(super) admitted: u64,
    pub(super) result: Result<(), Stop>,
    /// The places of the parents that it is to expand, or of the survivors that it is to make.
    pub(super) share: Range<usize>,
    shape: Shape,
    counter: NodeCounter,
    key: Vec<u64>,
    /// The most candidates and positions that it has held. Its vectors keep that much memory.
    most_candidates: usize,
    most_positions: usize,
    memory: Reservation,
}

impl<'k> Part<'k> {
    pub(super) fn new(kernel: &'k Kernel, monitor: &Monitor) -> Self {
        let shape = kernel.shape();
        Self {
            candidates: Vec::new(),
            states: kernel.states(),
            picked: Vec::new(),
            end: None,
            made: 0,
            admitted: 0,
            result: Ok(()),
            share: 0..0,
            shape,
            counter: NodeCounter::new(monitor, shape.nodes_for_a_check()),
            key: Vec::new(),
            most_candidates: 0,
            most_positions: 0,
            memory: monitor.reserve(),
        }
    }

    /// Empties it, and gives it a `share` of some work.
    pub(super) fn assign(&mut self, share: Range<usize>) {
        self.candidates.clear();
        self.states.truncate(0);
        self.states.clear_moves();
        (self.share, self.end, self.made, self.admitted) = (share, None, 0, 0);
    }

    /// Makes the children of its parents, and keeps those that may yet join the next layer.
    pub(super) fn expand(&mut self, round: &Round<'_, 'k>) -> Result<(), Stop> {
        let fitting = BATCH_BYTES / (round.fan_out * self.shape.listed_bytes);
        let (widest, mut held) = (fitting.clamp(1, self.shape.batch_width()), 0);
        while !self.share.is_empty() {
            if self.counter.is_due() {
                self.counter.check().and_then(|()| self.make_room(0, 0))?;
            }
            let (first, earlier) = (self.share.start, self.candidates.len());
            self.share.start += self.share.len().min(self.counter.affordable(widest));
            let parents = Parents::Layer(
                round.layer,
                first,
                &round.losses[first..self.share.start],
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
            self.most_positions = self.most_positions.max(expanded.states);
            self.most_candidates = self.most_candidates.max(self.candidates.len());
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
            held = if round.holding == Holding::Moves {
                self.states.keep_moves(kept);
                0
            } else if 2 * kept.len() < expanded.states - held {
                self.states.compact(held, kept);
                held + kept.len()
            } else {
                expanded.states
            };
        }
        self.make_room(0, 0)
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

    /// Adds the candidates that are picked in `other`, with what they hold.
    pub(super) fn adopt(&mut self, other: &Self, holding: Holding) -> Result<(), Stop> {
        for (nodes, picked) in other.candidates.chunks(RUN).zip(other.picked.chunks(RUN)) {
            if nodes.len() == RUN {
                self.counter.monitor().check()?;
            }
            let mut places = places_of(picked.iter().copied());
            for place in &mut places {
                let node = nodes[*place as usize];
                self.candidates.push(Node { place: self.candidates.len() as u32, ..node });
                *place = node.place;
            }
            match holding {
                Holding::Moves => self.states.extend_moves(&*other.states, &places),
                Holding::Positions => self.states.extend_from(&*other.states, &places),
            }
        }
        Ok(())
    }

    /// Makes the positions of its share of the `survivors`, which hold only their moves from the positions of `layer`.
    pub(super) fn replay(
        &mut self,
        survivors: &Self,
        layer: &dyn AnyStates<'k>,
    ) -> Result<(), Stop> {
        self.make_room(0, self.share.len())?;
        for batch in survivors.candidates[self.share.clone()].chunks(self.shape.batch_width()) {
            if self.counter.is_due() {
                self.counter.check()?;
            }
            self.states.replay(batch, layer, &*survivors.states, self.counter.monitor())?;
            self.counter.add(batch.len() as u64);
        }
        Ok(())
    }

    /// Takes the memory for so many `candidates` and `positions`, or for the most that it has held if that is more.
    pub(super) fn make_room(&mut self, candidates: usize, positions: usize) -> Result<(), Stop> {
        self.most_candidates = self.most_candidates.max(candidates);
        self.most_positions = self.most_positions.max(positions);
        let candidate_bytes = size_of::<Node>() + size_of::<bool>() + self.shape.move_bytes;
        self.memory.resize(
            self.most_candidates * candidate_bytes + self.most_positions * self.shape.listed_bytes,
        )
    }
}

/// Whether games must avoid their own positions, and the one that leads to `node` does not.
fn comes_back(node: &Node, states: &dyn AnyStates, history: &History, key: &mut Vec<u64>) -> bool {
    history.has_trail() && {
        states.key(node.place, key);
        history.has_passed(node.parent, key)
    }
}
