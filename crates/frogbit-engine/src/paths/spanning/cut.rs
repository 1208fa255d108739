//! Finding where a graph falls apart, or would without one node (Hopcroft and Tarjan's algorithm).
//!
//! A cycle through all the nodes stays connected without any one of them, so such a graph has none.

use super::network::{Network, Use};

const UNSEEN: u32 = u32::MAX;

/// No edge that is left joins `side` to the other nodes, of which there are some, unless it ends at the `joint`.
pub(super) struct Cut {
    pub(super) joint: Option<u32>,
    pub(super) side: Vec<u32>,
}

impl Cut {
    /// A cut whose side does not hold the last node. One with no joint is preferred.
    pub(super) fn of(network: &Network) -> Option<Self> {
        let (nodes, root) = (network.nodes(), network.nodes().checked_sub(1)? as u32);
        // The nodes in the order of a depth-first search, and the place of each there.
        let (mut order, mut places) = (vec![root], vec![UNSEEN; nodes]);
        places[root as usize] = 0;
        // Each node of the present path has the earliest place that an edge from its subtree leads to.
        let (mut stack, mut cut) = (vec![(root, 0, network.exits(root).iter())], None);
        while let Some((_, earliest, exits)) = stack.last_mut() {
            if let Some(&exit) = exits.find(|&&exit| network.use_of(exit) != Use::Dropped) {
                let to = network.head(exit);
                *earliest = places[to as usize].min(*earliest);
                if places[to as usize] == UNSEEN {
                    places[to as usize] = order.len() as u32;
                    stack.push((to, order.len() as u32, network.exits(to).iter()));
                    order.push(to);
                }
            } else if let (Some((node, below, _)), Some((parent, earliest, _))) =
                (stack.pop(), stack.last_mut())
            {
                *earliest = below.min(*earliest);
                let subtree = &order[places[node as usize] as usize..];
                if cut.is_none() && below >= places[*parent as usize] && subtree.len() + 1 < nodes {
                    cut = Some(Self { joint: Some(*parent), side: subtree.to_vec() });
                }
            }
        }
        let unseen: Vec<_> = (0..root).filter(|&node| places[node as usize] == UNSEEN).collect();
        if unseen.is_empty() { cut } else { Some(Self { joint: None, side: unseen }) }
    }

    /// The edges that would cross it, which have all been dropped.
    pub(super) fn border(&self, network: &Network) -> Vec<u32> {
        let mut is_beyond = vec![true; network.nodes()];
        self.side.iter().chain(&self.joint).for_each(|&node| is_beyond[node as usize] = false);
        let exits = self.side.iter().flat_map(|&node| network.exits(node));
        exits.filter(|&&exit| is_beyond[network.head(exit) as usize]).map(|exit| exit / 2).collect()
    }
}
