//! Exploring: in memory, on disk and from a checkpoint.

use frogbit_engine::{CheckpointError, Exploration, Ranks, Search, Stop};

use super::prefetching::Homing;
use super::web::{Web, at};
use crate::on_threads;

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
