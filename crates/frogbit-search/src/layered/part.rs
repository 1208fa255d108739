//! One thread's share of a layer.

use std::ops::Range;

use crate::problem::Node;
use crate::puzzle::{Child, batch_width, cost_left, hash_state};
use crate::{
    AnyOrder, Children, Monitor, NodeCounter, Puzzle, Reservation, Stop, cost_after, has_unit_costs,
};

#[repr(align(128))]
pub(super) struct Part<P: Puzzle> {
    /// The children that may join the next layer.
    pub(super) candidates: Vec<Node<P>>,
    /// For each that is the first of its equals, if they do join it: their place among the picks.
    pub(super) picks: Vec<Option<u32>>,
    /// The parent, move, multiplicity and total cost of each winning move.
    pub(super) goals: Vec<(u32, P::Move, u32, u64)>,
    parents: Range<usize>,
    children: Children<P>,
    result: Result<(), Stop>,
    counter: NodeCounter,
    /// The most candidates that it has held. Its vectors keep that much memory.
    most: usize,
    memory: Reservation,
}

impl<P: Puzzle> Part<P> {
    pub(super) fn new(puzzle: &P, monitor: &Monitor) -> Self {
        Self {
            candidates: Vec::new(),
            picks: Vec::new(),
            goals: Vec::new(),
            parents: 0..0,
            children: Children::new(),
            result: Ok(()),
            counter: NodeCounter::new(monitor, puzzle),
            most: 0,
            memory: monitor.reserve(),
        }
    }

    pub(super) fn assign(&mut self, parents: Range<usize>) {
        self.candidates.clear();
        self.picks.clear();
        self.parents = parents;
    }

    pub(super) fn result(&self) -> Result<(), Stop> {
        self.result
    }

    /// Makes the children that could still win within `moves_left` moves of their parents.
    pub(super) fn expand(
        &mut self,
        puzzle: &P,
        order: AnyOrder<P>,
        (layer, costs): (&[P::State], &[u64]),
        moves_left: usize,
    ) {
        while !self.parents.is_empty() && self.result.is_ok() {
            if self.counter.is_due() {
                self.result = self.counter.check().and_then(|()| self.charge(puzzle));
                continue;
            }
            let first = self.parents.start;
            self.parents.start +=
                self.parents.len().min(self.counter.affordable(batch_width(puzzle)));
            puzzle.expand(&layer[first..self.parents.start], &mut self.children);
            self.counter.add(std::mem::take(&mut self.children.made));
            let ranked = self.candidates.len();
            for Child { state, mv, parent, bound } in self.children.list.drain(..) {
                let parent = first as u32 + parent;
                let before = &layer[parent as usize];
                let (ways, is_goal) = (puzzle.multiplicity(before, mv), puzzle.is_goal(&state));
                let (left, cost) = (
                    cost_left(puzzle, is_goal, bound),
                    cost_after(puzzle, costs[parent as usize], before, mv),
                );
                let needed = if has_unit_costs(puzzle) { left } else { (!is_goal).into() };
                if ways == 0 || needed >= moves_left as u64 {
                    continue;
                }
                if is_goal {
                    self.goals.push((parent, mv, ways, cost));
                } else {
                    let hash = hash_state(puzzle, &state);

                    self.candidates.push(Node {
                        state,
                        mv: Some(mv),
                        parent,
                        ways,
                        hash,
                        cost,
                        rank: ((cost + left) as i64, 0),
                    });
                }
            }
            order.inspect(|order| order.rank(puzzle, layer, 0, &mut self.candidates[ranked..]));
        }
        self.result = self.result.and_then(|()| self.charge(puzzle));
        self.picks.resize(self.candidates.len(), None);
    }

    fn charge(&mut self, puzzle: &P) -> Result<(), Stop> {
        self.most = self.most.max(self.candidates.len());
        self.memory.resize(
            self.most * (size_of::<(Node<P>, Option<u32>)>() + puzzle.heap_bytes())
                + size_of_val(&self.goals[..]),
        )
    }
}
