//! One path or cycle through every node, held against brute force and against planted solutions.

use frogbit_engine::paths::{Paths, Refutation, Span};
use frogbit_engine::solver::Rng;
use frogbit_engine::{Run, Settings};

#[derive(Debug)]
struct Graph {
    nodes: usize,
    links: Vec<[usize; 2]>,
    /// `None` for a cycle.
    ends: Option<Vec<usize>>,
}

impl Graph {
    /// Most links join a low node to a high one, or two of one block. That crowds the nodes, or nearly cuts them apart.
    fn random(rng: &mut Rng, nodes: usize, links: usize) -> Self {
        let (border, joins_blocks) = (nodes / 2, rng.below(2) == 0);
        let link = |_| loop {
            let link = [rng.below(nodes), rng.below(nodes)];
            if ((link[0] < border) != (link[1] < border)) == joins_blocks || rng.below(8) == 0 {
                break link;
            }
        };
        let links = (0..links).map(link).collect();
        let mut ends = Vec::from_iter((0..rng.below(3)).map(|_| rng.below(nodes)));
        ends.dedup();
        Self { nodes, links, ends: (rng.below(3) > 0).then_some(ends) }
    }

    fn span(&self) -> Span<'_> {
        self.ends.as_deref().map_or(Span::Cycle, Span::Path)
    }

    /// The links at `node`, each with its other node.
    fn links_at(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let links = self
            .links
            .iter()
            .enumerate()
            .filter(move |(_, link)| link.contains(&node) && link[0] != link[1]);
        links.map(move |(link, [one, other])| (link, one + other - node))
    }

    /// Whether a walk along the `allowed` links goes on from `path` to visit every node, as it should. `last` is its last link.
    fn can_finish(&self, path: &mut Vec<usize>, last: Option<usize>, allowed: &[bool]) -> bool {
        let (first, here) = (path[0], path[path.len() - 1]);
        let mut links =
            self.links_at(here).filter(|&(link, _)| allowed[link] && Some(link) != last);
        match &self.ends {
            _ if path.len() < self.nodes => links.any(|(link, next)| {
                !path.contains(&next) && {
                    path.push(next);
                    let can = self.can_finish(path, Some(link), allowed);
                    path.pop();
                    can
                }
            }),
            Some(ends) => ends.iter().all(|end| [first, here].contains(end)),
            None => links.any(|(_, next)| next == first),
        }
    }

    fn is_spanned_by(&self, allowed: &[bool]) -> bool {
        (0..self.nodes).any(|first| self.can_finish(&mut vec![first], None, allowed))
    }

    /// Whether the solver finds a solution, which is checked, and how many clauses it learnt. At most one link of each pair
    /// of `rivals` may hold.
    fn solve(&self, rivals: &[[usize; 2]]) -> (bool, u64) {
        let run = Run::start(&Settings::default());
        let mut paths = Paths::new(self.nodes, 2, &run);
        let links = Vec::from_iter(self.links.iter().map(|&[one, other]| paths.link(one, other)));
        let ends = paths.visit_all(self.span()).unwrap();
        rivals.iter().for_each(|pair| paths.any(pair.map(|link| !links[link])).unwrap());
        let is_solved = paths.solve(u64::MAX).unwrap();
        if is_solved {
            let held = Vec::from_iter(links.iter().map(|&link| paths.holds(link)));
            let len = self.nodes - usize::from(self.ends.is_some());
            assert!(
                held.iter().filter(|&&holds| holds).count() == len && self.is_spanned_by(&held),
                "{self:?}"
            );
            for (node, &end) in ends.iter().enumerate() {
                assert_eq!(
                    paths.holds(end),
                    self.links_at(node).filter(|&(link, _)| held[link]).count() < 2
                );
            }
        }
        (is_solved, run.report(()).stats.nodes)
    }

    /// Checks all that can be seen of a refutation in the graph itself, and names its kind.
    fn check(&self, refutation: &Refutation) -> usize {
        let fixed = self.ends.clone().unwrap_or_default();
        match refutation {
            Refutation::Crowded { nodes, needed, offered } => {
                let offers = |node: usize| {
                    let links = self.links_at(node).filter(|(_, other)| nodes.contains(other));
                    links.count().min(2 - usize::from(fixed.contains(&node)))
                };
                let elsewhere = fixed.iter().filter(|end| !nodes.contains(end)).count();
                let most_ends = self.ends.as_ref().map_or(0, |_| (2 - elsewhere).min(nodes.len()));
                assert_eq!(
                    (*needed, *offered),
                    (2 * nodes.len() - most_ends, (0..self.nodes).map(offers).sum())
                );
                assert!(needed > offered, "{self:?}");
                0
            }
            Refutation::Cut { nodes, joint, unusable } => {
                let leaves = |&(_, to): &(usize, usize)| !nodes.contains(&to) && Some(to) != *joint;
                let crossing = nodes.iter().flat_map(|&node| self.links_at(node)).filter(leaves);
                let others = self.nodes - nodes.len() - joint.iter().len();
                assert!(crossing.count() <= *unusable && !nodes.is_empty(), "{self:?}");
                assert!(others > 0 || self.ends.is_some() && joint.is_some(), "{self:?}");
                1 + usize::from(joint.is_some()) + 2 * usize::from(*unusable > 0)
            }
        }
    }
}

#[test]
fn small_graphs_agree_with_brute_force() {
    let (mut refuted, mut solved, mut searched) = ([0; 5], 0, 0);
    for seed in 0..6000 {
        let mut rng = Rng::new(seed);
        let nodes = 1 + rng.below(11);
        let links = nodes + rng.below(2 * nodes);
        let graph = Graph::random(&mut rng, nodes, links);
        let exists = graph.is_spanned_by(&vec![true; links]);
        assert_eq!(graph.solve(&[]).0, exists, "{graph:?}");
        match graph
            .span()
            .refutation(nodes, &graph.links, Run::start(&Settings::default()).monitor())
            .unwrap()
        {
            Some(refutation) => refuted[graph.check(&refutation)] += 1,
            None if exists => solved += 1,
            None => searched += 1,
        }
    }
    assert!(
        refuted.iter().all(|&count| count > 0) && solved > 1000 && searched > 10,
        "{refuted:?} {solved} {searched}"
    );
}

#[test]
fn a_planted_solution_survives_all_that_the_search_learns() {
    let mut learnt = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let nodes = 20 + rng.below(40);
        // It goes back and forth between the low nodes and the high ones, as most of the other links may.
        let order =
            Vec::from_iter((0..nodes).map(|place| place / 2 + place % 2 * nodes.div_ceil(2)));
        let decoys = nodes + rng.below(nodes);
        let mut graph = Graph::random(&mut rng, nodes, decoys);
        graph.links.extend(order.windows(2).map(|pair| [pair[0], pair[1]]));
        match &mut graph.ends {
            Some(ends) => *ends = [order[0], order[nodes - 1]][..ends.len()].to_vec(),
            None => graph.links.push([order[0], order[nodes - 1]]),
        }
        // These leave few other solutions, so that a false clause would lose the last.
        let rivals = Vec::from_iter(
            (0..2 * nodes).map(|_| [rng.below(decoys), rng.below(graph.links.len())]),
        );
        let (is_solved, clauses) = graph.solve(&rivals);
        assert!(is_solved, "{graph:?}");
        learnt += clauses;
    }
    assert!(learnt > 1000, "{learnt}");
}
