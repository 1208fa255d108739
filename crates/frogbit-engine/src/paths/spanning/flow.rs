//! Giving every node two edges, as a maximum flow.
//!
//! Each node has two *halves*, a sender and a receiver, and each arc can carry one unit from the sender at its tail to the
//! receiver at its head. A cycle through all the nodes, with both arcs of each of its edges, lets every half send or receive
//! exactly two units. So if no flow does that, there is no such cycle. An arc that no full flow uses is on no such cycle, and
//! one that they all use is on every one. The strong components of the residual graph show those, as in Régin's filter for
//! the constraint that values all differ.

use super::network::{Network, Use};

/// Half `2 * n` is the sender of node `n`, and `2 * n + 1` is its receiver.
pub(super) type Half = u32;

const NONE: u32 = u32::MAX;

pub(super) struct Flow {
    /// For each arc, whether it carries a unit. Those of a taken edge do, and those of a dropped one do not.
    carries: Vec<bool>,
    /// For each half, the units that it has yet to send or receive.
    lacks: Vec<i8>,
    /// The arcs that have changed since the flow was last concluded, in that order.
    changes: Vec<u32>,
    /// The halves that the last flood reached, and for each half the arc by which it did, or `NONE`.
    reached: Vec<Half>,
    entries: Vec<u32>,
    /// For each half, its strong component.
    components: Vec<u32>,
}

/// An open edge that every full flow takes, or that none does.
#[derive(Clone, Copy)]
pub(super) struct Deduction {
    pub(super) edge: u32,
    pub(super) is_taken: bool,
    /// A flood from this half shows why.
    pub(super) witness: Half,
}

impl Flow {
    /// No flow yet.
    pub(super) fn new(network: &Network) -> Self {
        let halves = 2 * network.nodes();
        Self {
            carries: vec![false; 2 * network.uses.len()],
            lacks: vec![2; halves],
            changes: Vec::new(),
            reached: Vec::new(),
            entries: vec![NONE; halves],
            components: vec![NONE; halves],
        }
    }

    fn set(&mut self, network: &Network, arc: u32, carries: bool) {
        if self.carries[arc as usize] != carries {
            self.flip(network, arc);
            self.changes.push(arc);
        }
    }

    fn flip(&mut self, network: &Network, arc: u32) {
        self.carries[arc as usize] ^= true;
        let more = if self.carries[arc as usize] { 1 } else { -1 };
        self.lacks[2 * network.tail(arc) as usize] -= more;
        self.lacks[2 * network.head(arc) as usize + 1] -= more;
    }

    /// Keeps the changes since the last call if the flow `is_full`, and else takes them back.
    pub(super) fn conclude(&mut self, network: &Network, is_full: bool) {
        while let Some(arc) = self.changes.pop().filter(|_| !is_full) {
            self.flip(network, arc);
        }
        self.changes.clear();
    }

    /// Follows an `edge` that is no longer open. No node may have more than two that are taken.
    pub(super) fn settle(&mut self, network: &Network, edge: u32) {
        for arc in [2 * edge, 2 * edge + 1] {
            self.set(network, arc, network.use_of(arc) == Use::Taken);
            for half in [2 * network.tail(arc), 2 * network.head(arc) + 1] {
                if self.lacks[half as usize] < 0 {
                    let mut arcs = network.exits(half / 2).iter().map(|exit| exit ^ (half & 1));
                    let spare = arcs.find(|&arc| {
                        self.carries[arc as usize] && network.use_of(arc) == Use::Open
                    });
                    self.set(network, spare.expect("a node takes at most two edges"), false);
                }
            }
        }
    }

    /// The arc and the half to which `exit` of its node leads from `half` in the residual graph, or from which it comes if
    /// this goes `backwards`. A sender can use an idle arc, and a receiver can refuse a busy one.
    #[inline]
    fn step(
        &self,
        network: &Network,
        half: Half,
        exit: u32,
        backwards: bool,
    ) -> Option<(u32, Half)> {
        let (side, arc) = (half & 1, exit ^ (half & 1));
        let is_residual = self.carries[arc as usize] == ((side == 1) != backwards);
        (is_residual && network.use_of(arc) == Use::Open)
            .then(|| (arc, 2 * network.head(exit) + 1 - side))
    }

    /// Floods the residual graph from `first`, until it finds a receiver that lacks a unit.
    pub(super) fn flood(&mut self, network: &Network, first: Half) -> Option<Half> {
        self.reached.drain(..).for_each(|half| self.entries[half as usize] = NONE);
        self.reached.push(first);
        self.entries[first as usize] = 0;
        let mut next = 0;
        while let Some(&half) = self.reached.get(next) {
            for &exit in network.exits(half / 2) {
                if let Some((arc, to)) = self.step(network, half, exit, false)
                    && !self.has_reached(to)
                {
                    self.entries[to as usize] = arc;
                    self.reached.push(to);
                    if to & 1 == 1 && self.lacks[to as usize] > 0 {
                        return Some(to);
                    }
                }
            }
            next += 1;
        }
        None
    }

    #[inline]
    fn has_reached(&self, half: Half) -> bool {
        self.entries[half as usize] != NONE
    }

    /// Lets `node` send its two units, and says whether it could. If not, the last flood shows why.
    #[inline]
    pub(super) fn fill(&mut self, network: &Network, node: u32) -> bool {
        while self.lacks[2 * node as usize] > 0 {
            let Some(mut half) = self.flood(network, 2 * node) else { return false };
            while half != 2 * node {
                let (arc, is_receiver) = (self.entries[half as usize], half & 1 == 1);
                self.set(network, arc, is_receiver);
                half = if is_receiver { 2 * network.tail(arc) } else { 2 * network.head(arc) + 1 };
            }
        }
        true
    }

    /// The edges that were dropped or taken, and that would have let the last flood go further if they were open.
    pub(super) fn border<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = u32> + 'a {
        self.reached.iter().flat_map(move |&half| {
            let (side, blocking) =
                (half & 1, if half & 1 == 0 { Use::Dropped } else { Use::Taken });
            let blocks = move |&&exit: &&u32| {
                network.use_of(exit) == blocking
                    && !self.has_reached(2 * network.head(exit) + 1 - side)
            };
            network.exits(half / 2).iter().filter(blocks).map(|exit| exit / 2)
        })
    }

    /// After a failure to fill: nodes that need more edges between them than their neighbours can take. They are those of
    /// which the flood reached only the sender.
    pub(super) fn crowded(&self) -> impl Iterator<Item = u32> {
        let is_crowded = |&&half: &&Half| half & 1 == 0 && !self.has_reached(half + 1);
        self.reached.iter().filter(is_crowded).map(|half| half / 2)
    }

    /// What follows from a full flow.
    pub(super) fn deductions(&mut self, network: &Network) -> Vec<Deduction> {
        self.find_components(network);
        let deduction = |edge: u32| {
            let arc = 2 * edge;
            let (sender, receiver) = (2 * network.tail(arc), 2 * network.head(arc) + 1);
            let is_fixed = self.components[sender as usize] != self.components[receiver as usize];
            let is_taken = self.carries[arc as usize];
            // The arc could change only along a residual cycle, which would have to come back from the witness.
            // Its other arc has one too. The one that lies further downstream tends to flood less, and so to give a shorter reason.
            let witnesses = [sender / 2, receiver / 2].map(|node| 2 * node + u32::from(!is_taken));
            let witness = std::cmp::max_by_key(witnesses[0], witnesses[1], |&half| {
                self.components[half as usize]
            });
            (is_fixed && network.use_of(arc) == Use::Open).then_some(Deduction {
                edge,
                is_taken,
                witness,
            })
        };
        (0..network.uses.len() as u32).filter_map(deduction).collect()
    }

    /// Numbers the strong components of the residual graph, so that its arcs lead to no lower number (Kosaraju's algorithm).
    fn find_components(&mut self, network: &Network) {
        let halves = self.components.len();
        let (mut is_seen, mut finished, mut stack) =
            (vec![false; halves], Vec::with_capacity(halves), Vec::new());
        for first in 0..halves as Half {
            if !std::mem::replace(&mut is_seen[first as usize], true) {
                stack.push((first, network.exits(first / 2).iter()));
            }
            while let Some((half, exits)) = stack.last_mut() {
                let mut steps = exits.filter_map(|&exit| self.step(network, *half, exit, false));
                match steps.find(|&(_, to)| !std::mem::replace(&mut is_seen[to as usize], true)) {
                    Some((_, to)) => stack.push((to, network.exits(to / 2).iter())),
                    None => finished.extend(stack.pop().map(|(half, _)| half)),
                }
            }
        }
        self.components.fill(NONE);
        let mut open = Vec::new();
        for (first, number) in finished.into_iter().rev().zip(0..) {
            if self.components[first as usize] == NONE {
                self.components[first as usize] = number;
                open.push(first);
            }
            while let Some(half) = open.pop() {
                for &exit in network.exits(half / 2) {
                    if let Some((_, from)) = self.step(network, half, exit, true)
                        && self.components[from as usize] == NONE
                    {
                        self.components[from as usize] = number;
                        open.push(from);
                    }
                }
            }
        }
    }
}
