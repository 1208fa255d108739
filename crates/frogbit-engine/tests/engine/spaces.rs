//! Exploring and tables of distances, by rank and by hash, held against Dijkstra's algorithm.

use std::collections::BTreeSet;

use frogbit_engine::board::Lanes;
use frogbit_engine::ranks::Digits;
use frogbit_engine::solver::Rng;
use frogbit_engine::{
    CheckpointError, Cost, Cpu, Distances, Exploration, InLanes, LanePuzzle, Outcome, Puzzle,
    Ranks, Search, Stop, Strategy,
};
use pathfinding::prelude::dijkstra_all;

use crate::on_threads;

/// A walk along arcs with costs. Node 5 is a goal and node 6 is lost, which must not matter.
#[derive(Clone)]
struct Web<const REVERSIBLE: bool> {
    arcs: Vec<Vec<(u64, u64)>>,
    starts: Vec<u64>,
    ranks: Option<Ranks>,
}

impl<const REVERSIBLE: bool> Web<REVERSIBLE> {
    /// With so many `nodes`, so many `arcs` for each, and costs below `costs`.
    fn random(seed: u64, nodes: usize, arcs: usize, costs: usize) -> Self {
        let (mut rng, mut from) = (Rng::new(seed), vec![Vec::new(); nodes]);
        for _ in 0..nodes * arcs {
            let (one, other, cost) = (rng.below(nodes), rng.below(nodes), rng.below(costs) as u64);
            from[one].push((other as u64, cost));
            from[other].extend(REVERSIBLE.then_some((one as u64, cost)));
        }
        let starts = (0..=rng.below(3)).map(|_| rng.below(nodes) as u64).collect();
        Self { arcs: from, starts, ranks: None }
    }

    fn with_each_kind_of_rank(&self) -> [Self; 3] {
        let nodes = self.arcs.len() as u64;
        [None, Some(Ranks::Dense(nodes)), Some(Ranks::Sparse(nodes + 70))]
            .map(|ranks| Self { ranks, ..self.clone() })
    }

    /// The distance of each node, where an arc counts as `weigh` says.
    fn by_dijkstra(&self, weigh: fn(u64) -> u64) -> Vec<Option<u64>> {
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

fn at(distances: &[Option<u64>], distance: u64) -> Vec<u64> {
    (0..).zip(distances).filter(|&(_, &its)| its == Some(distance)).map(|(node, _)| node).collect()
}

/// Checks the layers that it has, and returns their number.
fn check_layers(exploration: &Exploration<u64>, distances: &[Option<u64>]) -> u64 {
    let layers = exploration.counts().len() as u64;
    assert_eq!(
        exploration.counts(),
        Vec::from_iter((0..layers).map(|layer| at(distances, layer).len() as u64))
    );
    let mut farthest = Vec::from_iter(exploration.farthest());
    farthest.sort_unstable();
    assert_eq!(farthest, layers.checked_sub(1).map_or(Vec::new(), |last| at(distances, last)));
    layers
}

fn explores<const REVERSIBLE: bool>(web: Web<REVERSIBLE>, threads: usize) {
    let distances = web.by_dijkstra(|_| 1);
    let (layers, total) =
        (1 + distances.iter().max().unwrap().unwrap(), distances.iter().flatten().count() as u64);
    for web in web.with_each_kind_of_rank() {
        let mut shown = Vec::new();
        let whole = on_threads(threads, || {
            Search::new(&web).watch_explore(|distance, count| shown.push((distance, count)))
        });
        assert_eq!(
            (check_layers(&whole.outcome, &distances), whole.outcome.total()),
            (layers, Ok(total))
        );
        assert!(shown.into_iter().eq(whole.outcome.counts().iter().copied().enumerate()));
        assert_eq!(
            check_layers(&Search::new(&web).max_length(2).explore().outcome, &distances),
            layers.min(3)
        );

        let stopped = on_threads(threads, || {
            Search::new(&web).node_limit(whole.stats.nodes / 2).explore().outcome
        });
        let has_all = check_layers(&stopped, &distances) == layers;
        assert!(stopped.total() == Err(Stop::Nodes) || has_all && total < 1000);
    }
}

#[test]
fn exploring_finds_each_layer_and_keeps_them_at_a_stop() {
    for seed in 0..60 {
        let (nodes, arcs) = (1 + 13 * seed as usize, 1 + seed as usize % 3);
        explores(Web::<false>::random(seed, nodes, arcs, 1), 1);
        explores(Web::<true>::random(seed, nodes, arcs, 1), 1);
    }
    explores(Web::<false>::random(0, 70_000, 4, 1), 3);
    explores(Web::<true>::random(0, 70_000, 2, 1), 3);
}

fn explores_on_disk<const REVERSIBLE: bool>(web: Web<REVERSIBLE>) {
    let (folder, distances) = (tempfile::tempdir().unwrap(), web.by_dijkstra(|_| 1));
    let within = |scratch: &str| {
        Search::new(&web).memory_limit(100_000).scratch(folder.path().join(scratch))
    };
    let whole = on_threads(3, || within("").explore());
    check_layers(&whole.outcome, &distances);
    assert_eq!(whole.outcome.total(), Ok(distances.iter().flatten().count() as u64));
    let stops = [
        (within("").node_limit(whole.stats.nodes / 2), Stop::Nodes),
        (within("missing"), Stop::Scratch),
    ];
    for (search, stop) in stops {
        let stopped = search.explore().outcome;
        assert!(check_layers(&stopped, &distances) > 3 && stopped.total() == Err(stop));
    }
}

#[test]
fn exploring_goes_on_past_the_memory_limit() {
    explores_on_disk(Web::<false>::random(0, 30_000, 3, 1));
    explores_on_disk(Web::<true>::random(0, 30_000, 2, 1));
}

/// Stops again and again, ever later, under each of some `memories` in turn.
fn explores_in_instalments<const REVERSIBLE: bool>(web: &Web<REVERSIBLE>, memories: &[usize]) {
    let (folder, distances) = (tempfile::tempdir().unwrap(), web.by_dijkstra(|_| 1));
    let (path, whole) = (folder.path().join("checkpoint"), Search::new(web).explore());
    let instalment = |number: usize| {
        let search = Search::new(web).memory_limit(memories[number % memories.len()]).threads(1);
        let mut shown = Vec::new();
        let search = search.node_limit(whole.stats.nodes / 32 * (1 + number as u64));
        let report = search.explore_long(&path, "a web", |_, count| shown.push(count)).unwrap();
        check_layers(&report.outcome, &distances);
        assert_eq!(shown, report.outcome.counts());
        report
    };
    let last = (0..32).position(|number| instalment(number).outcome.total().is_ok()).unwrap();
    let again = instalment(0);
    assert_eq!(
        (again.outcome.counts(), again.stats.nodes),
        (whole.outcome.counts(), web.starts.len() as u64)
    );
    // No instalment could have finished on its own.
    assert!((3..16).contains(&last), "{last}");
    let foreign = Search::new(web).explore_long(&path, "another web", |_, _| {});
    assert!(matches!(foreign, Err(CheckpointError::Foreign(_))));
}

#[test]
fn an_exploration_goes_on_from_its_checkpoint() {
    let (one_way, two_way) =
        (Web::<false>::random(1, 20_000, 2, 1), Web::<true>::random(1, 20_000, 1, 1));
    for memories in [&[1 << 26][..], &[100_000, 1 << 26], &[1 << 26, 1 << 26, 1 << 26, 100_000]] {
        explores_in_instalments(&one_way, memories);
        explores_in_instalments(&two_way, memories);
    }
    explores_in_instalments(&one_way.with_each_kind_of_rank()[2], &[1 << 26]);
    explores_in_instalments(&two_way.with_each_kind_of_rank()[1], &[1 << 26]);
}

#[test]
fn a_puzzle_that_cannot_be_unpacked_neither_spills_nor_is_saved() {
    let web = Web::<true>::random(0, 30_000, 2, 1);
    let table = Search::new(&web).distances().outcome.unwrap();
    let (homing, folder) = (Homing::<false>(&web, &table, 0), tempfile::tempdir().unwrap());
    assert_eq!(
        Search::new(&homing).memory_limit(100_000).explore().outcome.total(),
        Err(Stop::Memory)
    );
    let saved = Search::new(&homing).explore_long(folder.path().join("checkpoint"), "", |_, _| {});
    assert!(matches!(saved, Err(CheckpointError::Unpackable)));
}

/// Returns whether a ranked table held the distances.
fn has_distances<const REVERSIBLE: bool>(web: Web<REVERSIBLE>, threads: usize) -> bool {
    let distances = web.by_dijkstra(|cost| cost);
    let greatest = distances.iter().max().unwrap().unwrap();
    let reached = BTreeSet::from_iter(
        (0..).zip(&distances).filter_map(|(node, &distance)| Some((node, distance?))),
    );
    for web in web.with_each_kind_of_rank() {
        let table = on_threads(threads, || Search::new(&web).distances().outcome.unwrap());
        assert_eq!(table.bytes().is_some(), web.ranks.is_some() && greatest < 255);
        let lent = table.bytes().map(|bytes| Distances::from_bytes(&web, bytes).unwrap());
        for table in lent.iter().chain([&table]) {
            assert_eq!((table.len(), &table.iter().collect()), (reached.len(), &reached));
            assert_eq!(
                BTreeSet::from_iter(table.farthest()),
                at(&distances, greatest).into_iter().map(|node| (node, greatest)).collect()
            );
            for (node, &distance) in (0..40).zip(&distances) {
                assert_eq!(table.get(&node), distance);
                assert!(
                    web.ranks.is_none()
                        || table.at_rank(node)
                            == distance.map_or(255, |distance| distance.min(255))
                );
                if REVERSIBLE {
                    let game = table.game_from(&node);
                    assert_eq!(
                        game.as_ref().map(|game| game.iter().map(|&(_, cost)| cost).sum()),
                        distance
                    );
                    let play = |at: u64, mv: (u64, u64)| {
                        web.arcs[at as usize].contains(&mv).then_some(mv.0)
                    };
                    assert!(game.is_none_or(|game| {
                        web.starts.contains(&game.into_iter().try_fold(node, play).unwrap())
                    }));
                }
            }
        }
        assert!(Distances::from_bytes(&web, &[]).is_none());
    }
    greatest < 255
}

#[test]
fn tables_have_the_least_costs_free_moves_included() {
    let mut fit = Vec::new();
    for seed in 0..60 {
        let (nodes, costs) = (1 + 7 * seed as usize, [1, 2, 4, 90, 300][seed as usize % 5]);
        fit.push(has_distances(Web::<false>::random(seed, nodes, 2, costs), 1));
        fit.push(has_distances(Web::<true>::random(seed, nodes, 2, costs), 1));
    }
    assert!(fit.contains(&false) && has_distances(Web::<false>::random(0, 100_000, 3, 3), 3));
}

/// So many dials with so many marks, of which a move turns one by a mark either way.
#[derive(Clone, Copy)]
struct Dials<const DIALS: usize> {
    marks: u64,
    /// The base of the ranks, which is wrong unless it is the marks.
    base: u32,
    end: u64,
}

impl<const DIALS: usize> Dials<DIALS> {
    fn new(marks: u32) -> Self {
        Self { marks: marks.into(), base: marks, end: marks.pow(DIALS as u32).into() }
    }
}

impl<const DIALS: usize> LanePuzzle for Dials<DIALS> {
    type State = [u64; DIALS];
    const REVERSIBLE: bool = true;

    fn start(&self) -> [u64; DIALS] {
        [0; DIALS]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, dials: &[L; DIALS]) -> L {
        dials[0].splat(0)
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, dials: &[L; DIALS]) -> impl AsRef<[L]> {
        [dials[0].splat((1 << (2 * DIALS)) - 1)]
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, &(mut dials): &[L; DIALS], mv: L) -> [L; DIALS] {
        let turn = mv.splat(self.marks - 2).when(mv & 1) + 1;
        for (dial, number) in dials.iter_mut().zip(0..) {
            let sum = *dial + turn.unless(mv >> 1 ^ number);
            *dial = sum - sum.splat(self.marks).unless(sum.less_than(sum.splat(self.marks)));
        }
        dials
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, &dials: &[L; DIALS]) -> impl AsRef<[L]> {
        dials
    }
    fn ranks(&self) -> Option<Ranks> {
        Some(Ranks::Dense(self.end))
    }
    #[inline(always)]
    fn rank<L: Lanes>(&self, dials: &[L; DIALS]) -> L {
        Digits::new(self.base, DIALS).unwrap().rank(dials)
    }
    #[inline(always)]
    fn unrank<L: Lanes>(&self, rank: L) -> [L; DIALS] {
        let mut dials = [rank; DIALS];
        Digits::new(self.base, DIALS).unwrap().unrank(rank, &mut dials);
        dials
    }
}

#[test]
fn ranks_in_lanes_give_the_distances_of_the_dials() {
    let steps = |dials: [u64; 5]| dials.iter().map(|&mark| mark.min(5 - mark)).sum::<u64>();
    for cpu in Cpu::present() {
        let dials = InLanes::new(Dials::<5>::new(5)).with_cpu(cpu).unwrap();
        let table = Search::new(&dials).distances().outcome.unwrap();
        assert!(
            table.len() == 3125 && table.iter().all(|(dials, distance)| distance == steps(dials))
        );
        let near = Search::new(&dials).max_length(1).distances().outcome.unwrap();
        let exploration = Search::new(&dials).explore().outcome;
        assert_eq!(
            (near.len(), exploration.counts()[1], exploration.farthest().map(steps).sum()),
            (11, 10, 320u64)
        );
    }
}

#[test]
fn a_distance_too_great_for_a_byte_is_still_right() {
    for (marks, is_ranked) in [(509, true), (510, false)] {
        let dial = InLanes::new(Dials::<1>::new(marks));
        let table = Search::new(&dial).distances().outcome.unwrap();
        assert_eq!((table.bytes().is_some(), table.len()), (is_ranked, marks as usize));
        assert_eq!(
            table.farthest().next().map(|(_, distance)| distance),
            Some(u64::from(marks / 2))
        );
    }
}

#[test]
fn ranks_take_two_bits_to_explore_and_a_byte_for_distances() {
    let dials = InLanes::new(Dials::<2>::new(2000));
    let within = |bytes| Search::new(&dials).max_length(20).memory_limit(bytes);
    assert_eq!(
        [within(1_100_000), within(900_000)].map(|search| search.explore().outcome.total()),
        [Ok(841), Err(Stop::Memory)]
    );
    let lens = [within(4_300_000), within(3_900_000)]
        .map(|search| search.distances().outcome.map(|table| table.len()));
    assert_eq!(lens, [Ok(841), Err(Stop::Memory)]);
}

#[test]
#[should_panic(expected = "out of range")]
fn a_rank_out_of_range_is_caught() {
    let _ = Search::new(&InLanes::new(Dials::<2> { end: 24, ..Dials::new(5) })).explore();
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "share the rank")]
fn a_shared_rank_is_caught() {
    let _ = Search::new(&InLanes::new(Dials::<2> { base: 4, ..Dials::new(5) })).explore();
}

/// A walk from a node to the start of a web, with the web's table as its bound. One node in seven is lost.
struct Homing<'a, const PREFETCHES: bool>(&'a Web<true>, &'a Distances<'a, Web<true>>, u64);

impl<const PREFETCHES: bool> Puzzle for Homing<'_, PREFETCHES> {
    type State = u64;
    type Move = (u64, u64);
    const PREFETCHES: bool = PREFETCHES;

    fn start(&self) -> u64 {
        self.2
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.0.starts.contains(node)
    }
    fn moves(&self, node: &u64, visit: impl FnMut((u64, u64))) {
        self.0.moves(node, visit);
    }
    fn play(&self, _: &u64, (to, _): (u64, u64)) -> u64 {
        self.1.prefetch(to);
        to
    }
    fn key(&self, &node: &u64) -> impl AsRef<[u64]> {
        [node]
    }
    fn bound(&self, node: &u64) -> Option<u32> {
        self.1.get(node).filter(|_| node % 7 != 3).map(|distance| distance as u32)
    }
}

fn answers<P: Puzzle>(puzzle: &P) -> [(Outcome<Vec<P::Move>>, u64); 2] {
    [Strategy::Deepening, Strategy::AStar].map(|strategy| {
        let report = Search::new(puzzle).threads(1).table_bytes(0).max_length(8).find(strategy);
        (report.outcome, report.stats.nodes)
    })
}

#[test]
fn prefetching_changes_no_game_and_no_node() {
    let [_, web, _] = Web::<true>::random(1, 500, 2, 2).with_each_kind_of_rank();
    let table = Search::new(&web).distances().outcome.unwrap();
    for node in 0..60 {
        let (plain, prefetching) =
            (Homing::<false>(&web, &table, node), Homing::<true>(&web, &table, node));
        assert_eq!(answers(&plain), answers(&prefetching));
    }
}

/// A walk of some dials back to 0, in lanes, with their table as its bound.
struct Resetting<'a, const PREFETCHES: bool>(&'a Dials<5>, &'a Distances<'a, InLanes<Dials<5>>>);

impl<const PREFETCHES: bool> LanePuzzle for Resetting<'_, PREFETCHES> {
    type State = [u64; 5];
    const PREFETCHES: bool = PREFETCHES;

    fn start(&self) -> [u64; 5] {
        [2, 3, 1, 4, 2]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, dials: &[L; 5]) -> L {
        self.0.rank(dials).equals(dials[0].splat(0))
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, dials: &[L; 5]) -> impl AsRef<[L]> {
        self.0.moves(dials)
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, dials: &[L; 5], mv: L) -> [L; 5] {
        let next = self.0.play(dials, mv);
        self.1.prefetch(self.0.rank(&next));
        next
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, &dials: &[L; 5]) -> impl AsRef<[L]> {
        dials
    }
    #[inline(always)]
    fn bound<L: Lanes>(&self, dials: &[L; 5]) -> L {
        self.1.at_rank(self.0.rank(dials))
    }
}

#[test]
fn prefetching_in_lanes_changes_no_game_and_no_node() {
    let dials = InLanes::new(Dials::<5>::new(5));
    let table = Search::new(&dials).distances().outcome.unwrap();
    let prefetching = answers(&InLanes::new(Resetting::<true>(dials.puzzle(), &table)));
    assert_eq!(answers(&InLanes::new(Resetting::<false>(dials.puzzle(), &table))), prefetching);
    assert_eq!(prefetching[0].0.game().map(Vec::len), Some(8));
}

/// A ring of so many nodes, in which node 1 has no moves.
fn ring_with_a_dead_end(nodes: u64) -> Web<true> {
    let arcs = |node| {
        if node == 1 {
            vec![]
        } else {
            vec![((node + 1) % nodes, 1), ((node + nodes - 1) % nodes, 1)]
        }
    };
    Web { arcs: (0..nodes).map(arcs).collect(), starts: vec![4], ranks: None }
}

#[test]
#[should_panic(expected = "`REVERSIBLE` says")]
fn a_reversible_puzzle_with_a_dead_end_is_refused() {
    let _ = Search::new(&ring_with_a_dead_end(9)).explore();
}

#[test]
fn a_backward_step_misses_no_dead_end() {
    // The start has a thousand neighbours. The last of them leads on to a node with no moves.
    let mut arcs = vec![Vec::from_iter((1..=1000).map(|node| (node, 1)))];
    arcs.extend(vec![vec![(0, 1)]; 1000]);
    arcs[1000].push((1001, 1));
    arcs.push(Vec::new());
    let star = Web::<true> { arcs, starts: vec![0], ranks: Some(Ranks::Dense(1002)) };
    assert_eq!(Search::new(&star).explore().outcome.counts(), [1, 1000, 1]);
}

#[test]
fn a_table_within_a_limit_on_moves_still_gives_a_game() {
    let arcs = vec![
        vec![(1, 5), (2, 1)],
        vec![(0, 5), (2, 1), (3, 1)],
        vec![(0, 1), (1, 1)],
        vec![(1, 1)],
    ];
    let web = Web::<true> { arcs, starts: vec![0], ranks: None };
    let table = Search::new(&web).max_length(2).distances().outcome.unwrap();
    assert_eq!((table.get(&3), table.game_from(&3)), (Some(6), Some(vec![(1, 1), (2, 1), (0, 1)])));
}
