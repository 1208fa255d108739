//! One thread's share of a layer.

use std::ops::Range;

use crate::kernel::{AnyStates, Batch, Kernel, Node, Parents, Request, States};
use crate::limits::NodeCounter;
use crate::puzzle::Shape;
use crate::{Monitor, Reservation, Stop};

#[repr(align(128))]
pub(super) struct Part<'k> {
    /// The children that may join the next layer, and their positions.
    pub(super) candidates: Vec<Node>,
    pub(super) states: States<'k>,
    /// For each that is the first of its equals, if they do join it: their place among the picks.
    pub(super) picks: Vec<Option<u32>>,
    /// Whether one of the candidates is a goal, which ends the search.
    pub(super) has_goal: bool,
    pub(super) result: Result<(), Stop>,
    parents: Range<usize>,
    shape: Shape,
    counter: NodeCounter,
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
            has_goal: false,
            result: Ok(()),
            parents: 0..0,
            shape,
            counter: NodeCounter::new(monitor, shape.nodes_for_a_check()),
            most: 0,
            memory: monitor.reserve(),
        }
    }

    pub(super) fn assign(&mut self, parents: Range<usize>) {
        self.candidates.clear();
        self.states.truncate(0);
        self.picks.clear();
        self.parents = parents;
    }

    /// Makes the children of its share of `layer`, whose positions were reached for these `costs`.
    pub(super) fn expand(
        &mut self,
        layer: &dyn AnyStates<'k>,
        costs: &[u64],
        request: &Request,
    ) -> Result<(), Stop> {
        while !self.parents.is_empty() {
            if self.counter.is_due() {
                self.counter.check().and_then(|()| self.charge())?;
            }
            let first = self.parents.start;
            let width = self.counter.affordable(self.shape.batch_width());
            self.parents.start += self.parents.len().min(width);
            let parents = Parents::Other(layer, first, &costs[first..self.parents.start]);
            let (batch, monitor) = (Batch { parents, first: first as u32 }, self.counter.monitor());
            let expanded =
                self.states.expand(batch, request, &mut self.candidates, &mut [], monitor)?;
            self.counter.add(expanded.made);
            self.has_goal |= expanded.has_goal;
            self.most = self.most.max(expanded.states);
        }
        self.charge()?;
        self.picks.resize(self.candidates.len(), None);
        Ok(())
    }

    fn charge(&mut self) -> Result<(), Stop> {
        self.memory.resize(self.most * (size_of::<(Node, Option<u32>)>() + self.shape.listed_bytes))
    }
}
