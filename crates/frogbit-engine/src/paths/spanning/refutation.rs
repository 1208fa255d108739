//! The arguments that need no search, with the numbers that make each plain.

use frogbit_search::{Monitor, Stop};

use super::cut::Cut;
use super::flow::Flow;
use super::network::{Network, Use};

/// What the flow and the searches for components keep.
const NODE_BYTES: usize = 160;
const EDGE_BYTES: usize = 48;

/// How all the nodes of a graph are to be visited.
///
/// ```
/// use frogbit_engine::paths::{Refutation, Span};
/// use frogbit_engine::{Run, Settings};
///
/// // Each of three houses has a road to each of two shops.
/// let roads = [[0, 3], [0, 4], [1, 3], [1, 4], [2, 3], [2, 4]];
/// let run = Run::start(&Settings::default());
/// let crowded = Refutation::Crowded { nodes: vec![0, 1, 2], needed: 6, offered: 4 };
/// assert_eq!(Span::Cycle.refutation(5, &roads, run.monitor())?, Some(crowded));
/// assert_eq!(Span::Path(&[0]).refutation(5, &roads, run.monitor())?, None);
/// # Ok::<(), frogbit_engine::Stop>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span<'a> {
    /// By one cycle.
    Cycle,
    /// By one path, which has each of these nodes as an end. They must differ, and be at most two.
    Path(&'a [usize]),
}

/// A proof that no one path or cycle visits every node. [`Span`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refutation {
    /// Some nodes need more links than their neighbours can take (Hall's condition).
    Crowded {
        /// Those nodes, ascending.
        nodes: Vec<usize>,
        /// Two for each, less one for each end of a path that may be among them.
        needed: usize,
        /// The sum over all nodes of their links to those, counting at most two, or one at a fixed end.
        offered: usize,
    },
    /// Some nodes are cut off from the others, or joined to them only through one node. A path cannot end among them then.
    Cut {
        /// Those nodes, ascending.
        nodes: Vec<usize>,
        /// The one way to them, if there is one.
        joint: Option<usize>,
        /// How many links were set aside first, since to take one would leave some nodes too few.
        unusable: usize,
    },
}

impl Span<'_> {
    /// Looks for a quick proof that no such path or cycle runs along the `links` among so many `nodes`. It needs no search,
    /// and `None` proves nothing.
    pub fn refutation(
        self,
        nodes: usize,
        links: &[[usize; 2]],
        monitor: &Monitor,
    ) -> Result<Option<Refutation>, Stop> {
        if self.is_trivial(nodes) {
            return Ok(None);
        }
        let mut memory = monitor.reserve();
        memory.resize(nodes * NODE_BYTES + (nodes + links.len()) * EDGE_BYTES)?;
        let links = Vec::from_iter(
            links
                .iter()
                .filter(|[one, other]| one != other)
                .map(|link| link.map(|node| node as u32)),
        );
        let mut network = self.network(nodes, &links);
        let mut flow = Flow::new(&network);
        if let Self::Path(ends) = self {
            for (node, edge) in (0..nodes).zip(links.len()..) {
                if ends.contains(&node) || ends.len() == 2 {
                    network.uses[edge] =
                        if ends.contains(&node) { Use::Taken } else { Use::Dropped };
                    flow.settle(&network, edge as u32);
                }
            }
        }
        if let Some(cut) = Cut::of(&network) {
            return Ok(Some(self.cut(cut, nodes, 0)));
        }
        for node in 0..network.nodes() {
            // One flood may cover the whole graph.
            if node % (1 + (1 << 16) / nodes) == 0 {
                monitor.check()?;
            }
            if !flow.fill(&network, node as u32) {
                return Ok(Some(self.crowded(&flow, nodes, &links)));
            }
            flow.conclude(&network, true);
        }
        let mut unusable = 0;
        for deduction in
            flow.deductions(&network).into_iter().filter(|deduction| !deduction.is_taken)
        {
            network.uses[deduction.edge as usize] = Use::Dropped;
            unusable += usize::from((deduction.edge as usize) < links.len());
        }
        Ok(Cut::of(&network).map(|cut| self.cut(cut, nodes, unusable)))
    }

    /// Whether it visits so many `nodes` with no link at all.
    pub(in crate::paths) fn is_trivial(self, nodes: usize) -> bool {
        if let Self::Path(ends) = self {
            let are_distinct =
                matches!(ends, [] | [_]) || matches!(ends, [one, other] if one != other);
            assert!(
                are_distinct && ends.iter().all(|&end| end < nodes),
                "a path has at most two ends, which are different nodes"
            );
        }
        nodes <= usize::from(self != Self::Cycle)
    }

    /// The edges are the `links`, and then for a path one from each node to the hub.
    pub(super) fn network(self, nodes: usize, links: &[[u32; 2]]) -> Network {
        let hubs = usize::from(self != Self::Cycle);
        let spokes = (0..hubs * nodes).map(|node| [node as u32, nodes as u32]);
        Network::new(nodes + hubs, links.iter().copied().chain(spokes))
    }

    fn cut(self, Cut { joint, side }: Cut, nodes: usize, unusable: usize) -> Refutation {
        let mut is_cut_off = vec![false; nodes];
        side.iter().for_each(|&node| is_cut_off[node as usize] = true);
        // Without the hub, the nodes fall apart with no joint.
        let joint = joint.map(|joint| joint as usize).filter(|&joint| joint < nodes);
        // Either side makes the argument, unless one holds a path's ends, and the smaller is the easier to see.
        let wanted = 2 * side.len() < nodes || joint.is_some() && self != Self::Cycle;
        let nodes =
            (0..nodes).filter(|&node| is_cut_off[node] == wanted && Some(node) != joint).collect();
        Refutation::Cut { nodes, joint, unusable }
    }

    fn crowded(self, flow: &Flow, nodes: usize, links: &[[u32; 2]]) -> Refutation {
        let (ends, free_ends) = match self {
            Self::Cycle => (&[][..], 0),
            Self::Path(ends) => (ends, 2 - ends.len()),
        };
        let (mut is_crowded, mut degrees) = (vec![false; nodes + 1], vec![0; nodes]);
        flow.crowded().for_each(|node| is_crowded[node as usize] = true);
        for &[one, other] in links {
            degrees[one as usize] += usize::from(is_crowded[other as usize]);
            degrees[other as usize] += usize::from(is_crowded[one as usize]);
        }
        let takes = |node: usize| 2 - usize::from(ends.contains(&node));
        let crowded = Vec::from_iter((0..nodes).filter(|&node| is_crowded[node]));
        let may_end = crowded.iter().filter(|node| !ends.contains(node)).count();
        Refutation::Crowded {
            needed: crowded.iter().map(|&node| takes(node)).sum::<usize>() - free_ends.min(may_end),
            offered: (0..nodes).map(|node| takes(node).min(degrees[node])).sum(),
            nodes: crowded,
        }
    }
}
