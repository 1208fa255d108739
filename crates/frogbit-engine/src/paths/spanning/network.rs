//! The graph in which one cycle must visit every node, and what is known of each edge.

/// What is known of an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Open,
    Taken,
    Dropped,
}

/// Each edge `e` is two *arcs*, one each way: `2 * e` and `2 * e + 1`.
pub(super) struct Network {
    /// For each arc, the node that it leads to.
    heads: Vec<u32>,
    /// The arcs, in the order of the nodes that they leave, and where those of each node begin.
    exits: Vec<u32>,
    firsts: Vec<u32>,
    pub(super) uses: Vec<Use>,
}

impl Network {
    /// No edge may join a node to itself.
    pub(super) fn new(nodes: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        let heads: Vec<_> = edges.flat_map(|[one, other]| [other, one]).collect();
        let mut firsts = vec![0; nodes + 1];
        heads.iter().for_each(|&node| firsts[node as usize] += 1);
        (1..=nodes).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut exits = vec![0; heads.len()];
        for arc in (0..heads.len()).rev() {
            let first = &mut firsts[heads[arc ^ 1] as usize];
            *first -= 1;
            exits[*first as usize] = arc as u32;
        }
        Self { uses: vec![Use::Open; heads.len() / 2], heads, exits, firsts }
    }

    pub(super) fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The arcs that leave `node`.
    #[inline]
    pub(super) fn exits(&self, node: u32) -> &[u32] {
        &self.exits[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn head(&self, arc: u32) -> u32 {
        self.heads[arc as usize]
    }

    #[inline]
    pub(super) fn tail(&self, arc: u32) -> u32 {
        self.head(arc ^ 1)
    }

    /// What is known of the edge of `arc`.
    #[inline]
    pub(super) fn use_of(&self, arc: u32) -> Use {
        self.uses[arc as usize / 2]
    }
}
