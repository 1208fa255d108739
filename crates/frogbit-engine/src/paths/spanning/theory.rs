//! The flow and the test for a cut, applied again as the SAT solver takes and drops edges.

use batsat::{Lit, TheoryArg};

use super::Span;
use super::cut::Cut;
use super::flow::{Deduction, Flow, Half};
use super::network::{Network, Use};

/// A thorough check reads every edge, so at most one check for so many edges may pass without it.
const EDGES_FOR_A_PAUSE: usize = 128;
/// In a graph of more edges than this, even a conflict does not end the pause. Its checks are dearer, and it has more decisions.
const SMALL_EDGES: usize = 1 << 10;

pub(in crate::paths) struct Spanning {
    network: Network,
    /// The last flow that was full. It stays so when the solver goes back, since that only opens edges.
    flow: Flow,
    /// The choice of each edge, and by variable the edge, if any.
    choices: Vec<Lit>,
    edges: Vec<Option<u32>>,
    /// The edges that are not open, in the order in which they were settled.
    settled: Vec<u32>,
    /// For each edge that the flow has settled, how to show why.
    causes: Vec<Option<Cause>>,
    reason: Vec<Lit>,
    /// How many of the solver's literals have been seen.
    seen: usize,
    levels: Vec<Level>,
    /// The checks since the last thorough one, and how many may pass. That grows until this theory finds a conflict.
    calls: usize,
    pause: usize,
}

/// The lengths that were reached before one of the solver's levels.
struct Level {
    seen: usize,
    settled: usize,
}

/// With only so many edges `settled`, a flood from the `witness` shows why another follows.
#[derive(Clone, Copy)]
struct Cause {
    settled: usize,
    witness: Half,
}

impl Spanning {
    /// There is one of `choices` for each of the `links`, and then for a path one for each node, which says that it is an end.
    /// The `span` must have no [refutation](Span::refutation), so that every conflict has a literal.
    pub(in crate::paths) fn new(
        span: Span,
        nodes: usize,
        links: &[[u32; 2]],
        choices: Vec<Lit>,
    ) -> Self {
        let network = span.network(nodes, links);
        let variable = |choice: &Lit| choice.var().idx() as usize;
        let mut edges = vec![None; choices.iter().map(variable).max().map_or(0, |last| last + 1)];
        choices.iter().zip(0..).for_each(|(choice, edge)| edges[variable(choice)] = Some(edge));
        Self {
            flow: Flow::new(&network),
            causes: vec![None; choices.len()],
            network,
            choices,
            edges,
            settled: Vec::new(),
            reason: Vec::new(),
            seen: 0,
            levels: Vec::new(),
            calls: 0,
            pause: 0,
        }
    }

    /// The choices of the edges at each node.
    pub(in crate::paths) fn choices_by_node(&self) -> Vec<Vec<Lit>> {
        let at = |node| {
            self.network.exits(node).iter().map(|&exit| self.choices[exit as usize / 2]).collect()
        };
        (0..self.network.nodes() as u32).map(at).collect()
    }

    fn edge(&self, literal: Lit) -> Option<u32> {
        *self.edges.get(literal.var().idx() as usize)?
    }

    /// The literal that holds of an edge that is not open.
    fn literal(&self, edge: u32) -> Lit {
        self.choices[edge as usize] ^ (self.network.uses[edge as usize] == Use::Dropped)
    }

    /// Takes in the solver's new literals.
    fn follow(&mut self, solver: &TheoryArg) {
        for &literal in &solver.model()[self.seen..] {
            if let Some(edge) = self.edge(literal) {
                self.network.uses[edge as usize] =
                    if literal.sign() { Use::Taken } else { Use::Dropped };
                self.flow.settle(&self.network, edge);
                self.settled.push(edge);
            }
        }
        self.seen = solver.model().len();
    }

    /// Mends the flow. It deduces edges and looks for a cut now and then, and always if it `is_thorough`.
    pub(in crate::paths) fn check(&mut self, solver: &mut TheoryArg, is_thorough: bool) {
        self.follow(solver);
        self.calls += 1;
        let is_full =
            (0..self.network.nodes() as u32).all(|node| self.flow.fill(&self.network, node));
        self.flow.conclude(&self.network, is_full);
        if !is_full {
            self.refuse(self.flow.border(&self.network), solver);
        } else if is_thorough || self.calls > self.pause + (self.choices.len() / SMALL_EDGES).pow(2)
        {
            self.deduce(solver);
            self.follow(solver);
            if let Some(cut) = Cut::of(&self.network) {
                self.refuse(cut.border(&self.network).into_iter(), solver);
            }
            self.calls = 0;
            self.pause = (self.pause + 1).min(self.choices.len() / EDGES_FOR_A_PAUSE);
        }
        if !solver.is_ok() {
            self.pause = 0;
        }
    }

    /// Says that these `edges` cannot all be as they are.
    fn refuse(&self, edges: impl Iterator<Item = u32>, solver: &mut TheoryArg) {
        solver.raise_conflict(&Vec::from_iter(edges.map(|edge| !self.literal(edge))), false);
    }

    /// Tells the solver of the edges that every full flow takes, or that none does.
    fn deduce(&mut self, solver: &mut TheoryArg) {
        for Deduction { edge, is_taken, witness } in self.flow.deductions(&self.network) {
            self.causes[edge as usize] = Some(Cause { settled: self.settled.len(), witness });
            solver.propagate(self.choices[edge as usize] ^ !is_taken);
        }
    }

    /// The literals from which it deduced one that is `implied`, if it was this theory that did. Few are ever asked for, so they
    /// are found only now. The flow has changed since, but every full flow floods the same halves.
    pub(in crate::paths) fn reason(&mut self, implied: Lit) -> Option<&[Lit]> {
        let Cause { settled, witness } = self.causes[self.edge(implied)? as usize]?;
        let reopen =
            |&edge: &u32| std::mem::replace(&mut self.network.uses[edge as usize], Use::Open);
        let later = Vec::from_iter(self.settled[settled..].iter().map(reopen));
        self.flow.flood(&self.network, witness);
        self.reason = self.flow.border(&self.network).map(|edge| self.literal(edge)).collect();
        for (&edge, usage) in self.settled[settled..].iter().zip(later) {
            self.network.uses[edge as usize] = usage;
        }
        Some(&self.reason)
    }

    pub(in crate::paths) fn create_level(&mut self) {
        self.levels.push(Level { seen: self.seen, settled: self.settled.len() });
    }

    pub(in crate::paths) fn pop_levels(&mut self, count: usize) {
        let Some(level) = self.levels.drain(self.levels.len() - count..).next() else { return };
        for edge in self.settled.drain(level.settled..) {
            (self.network.uses[edge as usize], self.causes[edge as usize]) = (Use::Open, None);
        }
        self.seen = level.seen;
    }
}
