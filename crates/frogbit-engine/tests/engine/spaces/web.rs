//! A random graph as a puzzle, with its distances by Dijkstra's algorithm.

use frogbit_engine::solver::Rng;
use frogbit_engine::{Cost, Puzzle, Ranks};
use pathfinding::prelude::dijkstra_all;

/// A walk along arcs with costs. Node 5 is a goal and node 6 is lost, which must not matter.
#[derive(Clone)]
pub(super) struct Web<const REVERSIBLE: bool> {
    pub(super) arcs: Vec<Vec<(u64, u64)>>,
    pub(super) starts: Vec<u64>,
    pub(super) ranks: Option<Ranks>,
}

impl<const REVERSIBLE: bool> Web<REVERSIBLE> {
    /// With so many `nodes`, so many `arcs` for each, and costs below `costs`.
    pub(super) fn random(seed: u64, nodes: usize, arcs: usize, costs: usize) -> Self {
        let (mut rng, mut from) = (Rng::new(seed), vec![Vec::new(); nodes]);
        for _ in 0..nodes * arcs {
            let (one, other, cost) = (rng.below(nodes), rng.below(nodes), rng.below(costs) as u64);
            from[one].push((other as u64, cost));
            from[other].extend(REVERSIBLE.then_some((one as u64, cost)));
        }
        let starts = (0..=rng.below(3)).map(|_| rng.below(nodes) as u64).collect();
        Self { arcs: from, starts, ranks: None }
    }

    pub(super) fn with_each_kind_of_rank(&self) -> [Self; 3] {
        let nodes = self.arcs.len() as u64;
        [None, Some(Ranks::Dense(nodes)), Some(Ranks::Sparse(nodes + 70))]
            .map(|ranks| Self { ranks, ..self.clone() })
    }

    /// The distance of each node, where an arc counts as `weigh` says.
    pub(super) fn by_dijkstra(&self, weigh: fn(u64) -> u64) -> Vec<Option<u64>> {
        let onward = |&node: &u64| match self.arcs.get(node as usize) {
            Some(arcs) => Vec::from_iter(arcs.iter().map(|&(to, cost)| (to, weigh(cost)))),
            None => self.starts.iter().map(|&start| (start, 0)).collect(),
        };
        let reached = dijkstra_all(&u64::MAX, onward);
        (0..self.arcs.len() as u64).map(|node| reached.get(&node).map(|&(_, cost)| cost)).collect()
    }
}

impl<const REVERSIBLE: bool> Puzzle for Web<REVERSIBLE> {
    type State = u64;
    type Move = (u64, u64);
    const REVERSIBLE: bool = REVERSIBLE;

    fn start(&self) -> u64 {
        self.starts[0]
    }
    fn starts(&self) -> impl IntoIterator<Item = u64> {
        self.starts.clone()
    }
    fn is_goal(&self, &node: &u64) -> bool {
        node == 5
    }
    fn bound(&self, &node: &u64) -> Option<u32> {
        (node != 6).then_some(0)
    }
    fn moves(&self, &node: &u64, visit: impl FnMut((u64, u64))) {
        self.arcs[node as usize].iter().copied().for_each(visit);
    }
    fn play(&self, _: &u64, (to, _): (u64, u64)) -> u64 {
        to
    }
    fn cost(&self, _: &u64, (_, cost): (u64, u64)) -> impl Cost {
        cost
    }
    fn key(&self, &node: &u64) -> impl AsRef<[u64]> {
        [node]
    }
    fn unpack(&self, key: &[u64]) -> Option<u64> {
        Some(key[0])
    }
    fn ranks(&self) -> Option<Ranks> {
        self.ranks
    }
    fn rank(&self, &node: &u64) -> u64 {
        node
    }
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

pub(super) fn at(distances: &[Option<u64>], distance: u64) -> Vec<u64> {
    (0..).zip(distances).filter(|&(_, &its)| its == Some(distance)).map(|(node, _)| node).collect()
}
