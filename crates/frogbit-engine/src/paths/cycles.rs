//! Refusing a cycle as it forms, as a theory of the SAT solver.

use batsat::{Lit, TheoryArg, Var, lbool};

const NONE: u32 = u32::MAX;

/// The pieces of path that the links so far make.
pub(super) struct Cycles {
    /// By variable: the nodes that it links, if any.
    links: Vec<Option<[u32; 2]>>,
    /// For a node at the end of a piece, the node at its other end.
    far_ends: Vec<u32>,
    /// For each node, up to two links with the nodes that they lead to.
    neighbours: Vec<[(u32, Lit); 2]>,
    /// For each link that was made: its nodes, and the far ends that they had.
    made: Vec<[u32; 4]>,
    /// The solver's literals that have been seen, and for each of its levels that and `made` before it.
    seen: usize,
    levels: Vec<(usize, usize)>,
    /// For each node, the links that it may take.
    offers: Vec<Vec<(u32, Lit)>>,
    reason: Vec<Lit>,
}

impl Cycles {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            links: Vec::new(),
            far_ends: (0..nodes as u32).collect(),
            neighbours: vec![[(NONE, Lit::UNDEF); 2]; nodes],
            made: Vec::new(),
            seen: 0,
            levels: Vec::new(),
            offers: vec![Vec::new(); nodes],
            reason: Vec::new(),
        }
    }

    pub(super) fn watch(&mut self, link: Lit, nodes: [u32; 2]) {
        self.links.resize(link.var().idx() as usize, None);
        self.links.push(Some(nodes));
        self.offers[nodes[0] as usize].push((nodes[1], link));
        self.offers[nodes[1] as usize].push((nodes[0], link));
    }

    pub(super) fn nodes(&self) -> usize {
        self.far_ends.len()
    }

    /// Each link, with its nodes.
    pub(super) fn links(&self) -> impl Iterator<Item = (Lit, [u32; 2])> {
        let link = |(variable, nodes): (u32, &Option<_>)| {
            Some((Lit::new(Var::unsafe_from_idx(variable), true), (*nodes)?))
        };
        (0..).zip(&self.links).filter_map(link)
    }

    /// Allows the cycles that pass through `node`.
    pub(super) fn exempt(&mut self, node: u32) {
        for (other, link) in std::mem::take(&mut self.offers[node as usize]) {
            self.links[link.var().idx() as usize] = None;
            self.offers[other as usize].retain(|&(to, _)| to != node);
        }
    }

    /// Sets `reason` to the links that lead from one node of `closing` to the other.
    fn explain(&mut self, closing: Lit) {
        let [first, last] = self.links[closing.var().idx() as usize].expect("a link");
        for mut step in self.neighbours[first as usize] {
            self.reason.clear();
            while let (node, link) = step
                && node != NONE
            {
                self.reason.push(link);
                if node == last {
                    return;
                }
                let [one, other] = self.neighbours[node as usize];
                step = if one.1 == link { other } else { one };
            }
        }
    }

    /// Takes in the new links.
    pub(super) fn check(&mut self, solver: &mut TheoryArg) {
        while let Some(&link) = solver.model().get(self.seen) {
            if let Some(&Some([one, other])) =
                self.links.get(link.var().idx() as usize).filter(|_| link.sign())
            {
                let far = [one, other].map(|node| self.far_ends[node as usize]);
                if far[0] == other {
                    self.explain(link);
                    let clause: Vec<_> =
                        self.reason.iter().chain([&link]).map(|&link| !link).collect();
                    return solver.raise_conflict(&clause, false);
                }
                (self.far_ends[far[0] as usize], self.far_ends[far[1] as usize]) = (far[1], far[0]);
                for (node, to) in [(one, other), (other, one)] {
                    let neighbours = &mut self.neighbours[node as usize];
                    assert!(
                        neighbours[1].0 == NONE,
                        "the clauses must give a node at most two links"
                    );
                    *neighbours = [(to, link), neighbours[0]];
                }
                self.made.push([one, other, far[0], far[1]]);
                for &(to, closing) in &self.offers[far[0] as usize] {
                    if to == far[1] && solver.value(closing.var()) == lbool::UNDEF {
                        solver.propagate(!closing);
                    }
                }
            }
            self.seen += 1;
        }
    }

    pub(super) fn create_level(&mut self) {
        self.levels.push((self.seen, self.made.len()));
    }

    pub(super) fn pop_levels(&mut self, count: usize) {
        let Some((seen, made)) = self.levels.drain(self.levels.len() - count..).next() else {
            return;
        };
        self.seen = seen;
        for [one, other, far_one, far_other] in self.made.drain(made..).rev() {
            for (node, far) in [(one, far_one), (other, far_other)] {
                let neighbours = &mut self.neighbours[node as usize];
                *neighbours = [neighbours[1], (NONE, Lit::UNDEF)];
                self.far_ends[far as usize] = node;
            }
        }
    }

    pub(super) fn levels(&self) -> usize {
        self.levels.len()
    }

    /// The links for which one was `refused`.
    pub(super) fn reason(&mut self, refused: Lit) -> &[Lit] {
        self.explain(refused);
        &self.reason
    }
}
