//! Costs and several starts, held against `pathfinding` and plain recursion on random graphs.

use std::ops::Deref;

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::kernel::Kernel;
use frogbit_engine::solver::{Monitor, Rng};
use frogbit_engine::{
    Cost, Heuristic, MAX_COST, Outcome, Problem, Puzzle, Report, Search, StateView, Stop, Strategy,
};
use pathfinding::prelude::dijkstra_all;

use crate::{Stairs, on_threads};

/// A move is the place of an arc in its node's list. The last node is the goal.
#[derive(Default)]
struct Roads {
    arcs: Vec<Vec<(usize, u64)>>,
    starts: Vec<usize>,
    bounds: Vec<Option<u32>>,
}

/// A game: its start's place, its moves and its cost.
type Route = (usize, Vec<usize>, u64);

impl Roads {
    /// A third of the arcs are free. The bounds are admissible, but not consistent.
    fn random(seed: u64, nodes: usize) -> Self {
        let mut rng = Rng::new(seed);
        let mut arcs_from = |_| {
            (0..rng.below(5))
                .map(|_| (rng.below(nodes), rng.below(9).saturating_sub(2) as u64))
                .collect()
        };
        let mut roads = Self { arcs: (0..nodes).map(&mut arcs_from).collect(), ..Self::default() };
        roads.starts = (0..=rng.below(3)).map(|_| rng.below(nodes)).collect();
        let bound = |node| {
            roads.distances(&[node])[nodes - 1].map(|left| rng.below(left as usize + 1) as u32)
        };
        roads.bounds = (0..nodes).map(bound).collect();
        roads
    }

    fn distances(&self, starts: &[usize]) -> Vec<Option<u64>> {
        let onward = |&node: &usize| {
            self.arcs.get(node).cloned().unwrap_or(starts.iter().map(|&start| (start, 0)).collect())
        };
        let reached = dijkstra_all(&usize::MAX, onward);
        (0..self.arcs.len()).map(|node| reached.get(&node).map(|&(_, cost)| cost)).collect()
    }

    /// Every game that repeats no node.
    fn routes(&self) -> Vec<Route> {
        let mut open: Vec<_> = self
            .starts
            .iter()
            .zip(0..)
            .map(|(&node, start)| (vec![node], (start, vec![], 0)))
            .collect();
        let mut routes = Vec::new();
        while let Some((path, (start, moves, cost))) = open.pop() {
            let at = path[path.len() - 1];
            if self.is_goal(&at) {
                routes.push((start, moves, cost));
                continue;
            }
            for (mv, &(to, toll)) in
                self.arcs[at].iter().enumerate().filter(|(_, (to, _))| !path.contains(to))
            {
                open.push((
                    [&path[..], &[to]].concat(),
                    (start, [&moves[..], &[mv]].concat(), cost + toll),
                ));
            }
        }
        routes
    }

    /// The cost of the reported game, which is played to check it.
    fn checked_cost(&self, report: &Report<Outcome<Vec<usize>>>) -> Option<u64> {
        assert!(!matches!(report.outcome, Outcome::Stopped { .. }), "{report:?}");
        let game = report.outcome.game()?;
        let step = |(at, cost): (usize, u64), &mv: &usize| {
            (self.arcs[at][mv].0, cost + self.arcs[at][mv].1)
        };
        let (end, cost) = game.iter().fold((self.starts[report.start.unwrap()], 0), step);
        assert!(self.is_goal(&end));
        assert_eq!(report.cost, Some(cost));
        Some(cost)
    }
}

impl Puzzle for Roads {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }
    fn is_goal(&self, &node: &usize) -> bool {
        node + 1 == self.arcs.len()
    }
    fn moves(&self, &node: &usize, visit: impl FnMut(usize)) {
        (0..self.arcs[node].len()).for_each(visit);
    }
    fn play(&self, &node: &usize, arc: usize) -> usize {
        self.arcs[node][arc].0
    }
    fn key(&self, &node: &usize) -> impl AsRef<[u64]> {
        [node as u64]
    }
    fn cost(&self, &node: &usize, arc: usize) -> impl Cost {
        self.arcs[node][arc].1
    }
    fn bound(&self, &node: &usize) -> Option<u32> {
        self.bounds.get(node).copied().unwrap_or(Some(0))
    }
}

#[test]
fn best_first_searches_agree_with_pathfinding() {
    for seed in 0..200 {
        let roads = Roads::random(seed, 2 + seed as usize);
        let (search, distances) = (Search::new(&roads), roads.distances(&roads.starts));
        let least = distances[distances.len() - 1];
        for report in [search.shortest(), search.find(Strategy::AStar)] {
            assert_eq!(roads.checked_cost(&report), least);
            assert!(
                least.is_none() || matches!(report.outcome, Outcome::Solved { proven: true, .. })
            );
        }
        for report in
            [search.solve(), search.find(Strategy::BestFirst), search.find(Strategy::DepthFirst)]
        {
            assert_eq!(roads.checked_cost(&report).is_some(), least.is_some());
        }
        let weighted = search.find(Strategy::WeightedAStar { percent: 250 });
        assert_eq!(roads.checked_cost(&weighted).is_some(), least.is_some());
        if let Some(least) = least {
            assert!(
                weighted.guarantee().unwrap() <= 2.5 && weighted.bound.unwrap() as u64 <= least
            );
        }
        let table = search.distances().outcome.unwrap();
        assert_eq!(
            (0..distances.len()).map(|node| table.get(&node)).collect::<Vec<_>>(),
            distances
        );
    }
}

#[test]
fn only_a_cheapest_game_is_proven_whatever_the_limit_on_moves() {
    let strategies = [
        Strategy::AStar,
        Strategy::Deepening,
        Strategy::BreadthFirst,
        Strategy::BestFirst,
        Strategy::DepthFirst,
    ];
    for seed in 0..150 {
        let roads = Roads::random(seed, 3 + seed as usize % 12);
        let routes = roads.routes();
        for most in [0, 1, 2, 4, usize::MAX] {
            let least = routes
                .iter()
                .filter(|(_, moves, _)| moves.len() <= most)
                .map(|route| route.2)
                .min();
            let search = Search::new(&roads).max_length(most);
            assert_eq!(roads.checked_cost(&search.shortest()), least);
            for strategy in strategies {
                let report = search.find(strategy);
                let (cost, is_exact) =
                    (roads.checked_cost(&report), strategies[..2].contains(&strategy));
                assert_eq!(cost.is_some(), least.is_some(), "{strategy} on {seed}");
                assert!(report.outcome.game().is_none_or(|game| game.len() <= most));
                if is_exact || matches!(report.outcome, Outcome::Solved { proven: true, .. }) {
                    assert_eq!(cost, least, "{strategy} on {seed}");
                }
            }
        }
    }
}

#[test]
fn counts_take_every_start_and_every_free_cycle() {
    for seed in 0..150 {
        let roads = Roads::random(seed, 3 + seed as usize % 12);
        let (routes, search) = (roads.routes(), || Search::new(&roads));
        let least = routes.iter().map(|route| route.2).min();
        assert_eq!(
            on_threads(1 + seed as usize % 3, || search().count().outcome),
            Ok(routes.len().into())
        );
        assert_eq!(search().solutions().count(), routes.len());
        let cheapest = routes.iter().filter(|route| Some(route.2) == least).count();
        assert_eq!(search().count_shortest().outcome.unwrap().count, cheapest.into());
    }
}

#[test]
fn counts_keep_to_the_limit_on_moves() {
    for seed in 0..150 {
        let roads = Roads::random(seed, 3 + seed as usize % 12);
        let routes = roads.routes();
        for most in [0, 1, 2, 3, 5, 20] {
            let fitting = routes.iter().filter(|(_, moves, _)| moves.len() <= most);
            let costs = Vec::from_iter(fitting.map(|route| route.2));
            let (least, search) = (costs.iter().min(), Search::new(&roads).max_length(most));
            assert_eq!(search.count().outcome, Ok(costs.len().into()), "{most} on {seed}");
            let report = search.count_shortest();
            let cheapest = costs.iter().filter(|&cost| Some(cost) == least).count();
            assert_eq!(report.cost.as_ref(), least, "{most} on {seed}");
            assert_eq!(report.outcome.unwrap().count, cheapest.into(), "{most} on {seed}");
        }
    }
}

#[test]
fn an_overflow_or_a_missing_start_is_an_error() {
    let arcs = vec![vec![(1, MAX_COST - 1)], vec![(2, 1)], vec![]];
    let dear = Roads { arcs: arcs.clone(), starts: vec![0], ..Roads::default() };
    for (roads, reason) in
        [(dear, Stop::CostOverflow), (Roads { arcs, ..Roads::default() }, Stop::NoStart)]
    {
        let search = Search::new(&roads);
        for strategy in [
            Strategy::AStar,
            Strategy::BestFirst,
            Strategy::Deepening,
            Strategy::DepthFirst,
            Strategy::BreadthFirst,
        ] {
            assert_eq!(search.find(strategy).outcome, Outcome::Stopped { reason }, "{strategy}");
        }
        assert_eq!(search.shortest().outcome, Outcome::Stopped { reason });
        assert_eq!(search.distances().outcome.err(), Some(reason));
    }
    assert_eq!(Search::new(&Roads::default()).count().outcome, Err(Stop::NoStart));
}

#[test]
fn distances_keep_to_a_limit_on_moves() {
    for seed in 0..150 {
        let roads = Roads::random(seed, 3 + seed as usize % 20);
        let nodes = 0..roads.arcs.len();
        let mut least: Vec<_> =
            nodes.clone().map(|node| roads.starts.contains(&node).then_some(0)).collect();
        for most in 0..6 {
            let table = Search::new(&roads).max_length(most).distances().outcome.unwrap();
            assert!(nodes.clone().map(|node| table.get(&node)).eq(least.clone()), "{seed}, {most}");
            for (arcs, cost) in roads.arcs.iter().zip(least.clone()) {
                for &(to, toll) in arcs {
                    least[to] = least[to].into_iter().chain(cost.map(|cost| cost + toll)).min();
                }
            }
        }
    }
    let endless = Stairs { height: u64::MAX, stride: 3 };
    let table = Search::new(&endless).max_length(2).distances().outcome.unwrap();
    assert_eq!((table.len(), table.get(&6), table.get(&7)), (7, Some(2), None));
}

#[test]
fn a_game_that_undercuts_the_bound_is_never_proven() {
    // The second road is the cheaper, and the bound hides it.
    let arcs = vec![vec![(2, 5), (1, 1)], vec![(2, 1)], vec![]];
    let roads = Roads { arcs, starts: vec![0], bounds: vec![Some(6), Some(9), Some(0)] };
    let search = Search::new(&roads);
    let weighted = Strategy::WeightedAStar { percent: 150 };
    let found =
        [Strategy::AStar, Strategy::Deepening, weighted].map(|strategy| search.find(strategy));
    for report in found.into_iter().chain([search.shortest()]) {
        assert_eq!(report.outcome, Outcome::Solved { game: vec![0], proven: false });
        assert_eq!((report.bound, report.cut_short), (None, Some(Stop::FalseBound)));
    }
    assert_eq!(search.count_shortest().outcome, Err(Stop::FalseBound));
}

/// Roads whose kernel has a longer key than the puzzle on which A* runs.
struct TwoWidths(Padded);

struct Padded(Roads);

impl Puzzle for Padded {
    type State = usize;
    type Move = <Roads as Puzzle>::Move;

    fn start(&self) -> usize {
        self.0.start()
    }
    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }
    fn moves(&self, node: &usize, visit: impl FnMut(Self::Move)) {
        self.0.moves(node, visit);
    }
    fn play(&self, node: &usize, mv: Self::Move) -> usize {
        self.0.play(node, mv)
    }
    fn cost(&self, node: &usize, mv: Self::Move) -> impl Cost {
        self.0.cost(node, mv)
    }
    fn key(&self, &node: &usize) -> impl AsRef<[u64]> {
        [node as u64, 0]
    }
}

impl Problem for TwoWidths {
    type Move = <Roads as Puzzle>::Move;
    type Game = Vec<Self::Move>;
    type View<'a> = StateView<'a, Padded>;

    fn kernel<'a>(
        &'a self,
        _: impl Heuristic<Self> + 'a,
        monitor: &Monitor,
    ) -> Result<Kernel<'a>, Stop> {
        self.0.kernel(FixedOrder, monitor)
    }
    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = Self::Move>> + Sync {
        &self.0.0
    }
}

#[test]
fn zeros_at_the_end_of_a_key_hide_no_game() {
    let arcs = vec![vec![(2, 2), (1, 1)], vec![(2, 1)], vec![]];
    let roads = Roads { arcs, starts: vec![0], bounds: vec![Some(0); 3] };
    assert_eq!(
        Search::new(&TwoWidths(Padded(roads))).count_shortest().outcome.unwrap().count,
        2u8.into()
    );
}
