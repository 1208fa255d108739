//! One thread's share of a layer.

use std::ops::Range;

use crate::model::{Child, batch_width, hash_state};
use crate::{Children, Monitor, NodeCounter, Order, Puzzle, Reservation, Stop};

/// A child that may join the next layer.
pub(super) struct Candidate<P: Puzzle> {
    pub(super) state: P::State,
    pub(super) mv: P::Move,
    pub(super) parent: u32,
    pub(super) ways: u32,
    pub(super) hash: u64,
    pub(super) rank: (i64, u32),
    /// If it is the first of its equals and they join the next layer, their place among the picks.
    pub(super) pick: Option<u32>,
}

#[repr(align(128))]
pub(super) struct Part<P: Puzzle> {
    pub(super) candidates: Vec<Candidate<P>>,
    /// The parent, move and multiplicity of each winning move.
    pub(super) goals: Vec<(u32, P::Move, u32)>,
    parents: Range<usize>,
    children: Children<P>,
    result: Result<(), Stop>,
    counter: NodeCounter,
    memory: Reservation,
}

impl<P: Puzzle> Part<P> {
    pub(super) fn new(puzzle: &P, monitor: &Monitor) -> Self {
        Self {
            candidates: Vec::new(),
            goals: Vec::new(),
            parents: 0..0,
            children: Children::new(),
            result: Ok(()),
            counter: NodeCounter::new(monitor, puzzle),
            memory: monitor.reserve(),
        }
    }

    pub(super) fn assign(&mut self, parents: Range<usize>) {
        self.candidates.clear();
        self.parents = parents;
    }

    pub(super) fn result(&self) -> Result<(), Stop> {
        self.result
    }

    /// Makes the children that could still win within `moves_left` moves of their parents.
    pub(super) fn expand(
        &mut self,
        puzzle: &P,
        order: &impl Order<P>,
        layer: &[P::State],
        moves_left: usize,
    ) {
        while !self.parents.is_empty() && self.result.is_ok() {
            if self.counter.is_due() {
                let bytes =
                    self.candidates.len() * (size_of::<Candidate<P>>() + puzzle.heap_bytes());
                self.result = self.counter.check().and_then(|()| self.memory.resize(bytes));
                continue;
            }
            let first = self.parents.start;
            self.parents.start +=
                self.parents.len().min(self.counter.affordable(batch_width(puzzle)));
            puzzle.expand(&layer[first..self.parents.start], &mut self.children);
            self.counter.add(std::mem::take(&mut self.children.made));
            for Child { state, mv, parent, bound } in self.children.list.drain(..) {
                let parent = first as u32 + parent;
                let before = &layer[parent as usize];
                let (ways, is_goal) = (puzzle.multiplicity(before, mv), puzzle.is_goal(&state));
                let needed = if is_goal { 0 } else { bound.max(1) as usize };
                if ways == 0 || needed >= moves_left {
                    continue;
                }
                if is_goal {
                    self.goals.push((parent, mv, ways));
                } else {
                    let hash = hash_state(puzzle, &state);
                    let rank = order.rank(puzzle, before, mv, &state, hash);
                    self.candidates.push(Candidate {
                        state,
                        mv,
                        parent,
                        ways,
                        hash,
                        rank,
                        pick: None,
                    });
                }
            }
        }
    }
}
