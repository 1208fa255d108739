//! The engine on small puzzles that are nothing like the frog games.

mod breadth_first;
mod costs;
mod counts;
mod defaults;
mod frontier;
mod interrupts;
mod lanes;
mod scores;
mod spaces;
#[cfg(feature = "paths")]
mod spanning;
mod symmetry;
mod table;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::solver::Rng;
use frogbit_engine::{
    BigUint, Cancel, LongRun, Outcome, Puzzle, Run, Search, Settings, Shard, Step, Stop, Strategy,
};

/// A walk along the arcs of a graph, from node 0 to a goal.
struct Graph<const CYCLIC: bool> {
    arcs: Vec<Vec<u64>>,
    goals: Vec<u64>,
}

impl<const CYCLIC: bool> Graph<CYCLIC> {
    fn random(seed: u64, nodes: usize) -> Self {
        let mut rng = Rng::new(seed);
        let mut arcs_from = |from: u64| {
            (0..nodes as u64)
                .filter(|&to| {
                    (CYCLIC || to > from) && rng.below(nodes) < 3 + 3 * usize::from(!CYCLIC)
                })
                .collect()
        };
        Self {
            arcs: (0..nodes as u64).map(&mut arcs_from).collect(),
            goals: vec![nodes as u64 - 1],
        }
    }

    /// Every path without a repeat, by plain recursion.
    fn paths(&self, path: &mut Vec<u64>, found: &mut Vec<Vec<u64>>) {
        let at = path.last().copied().unwrap_or(0);
        if self.goals.contains(&at) {
            return found.push(path.clone());
        }
        for &to in &self.arcs[at as usize] {
            if to != 0 && !path.contains(&to) {
                path.push(to);
                self.paths(path, found);
                path.pop();
            }
        }
    }
}

impl<const CYCLIC: bool> Puzzle for Graph<CYCLIC> {
    type State = u64;
    type Move = u64;
    const REPEATS: bool = CYCLIC;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, state: &u64) -> bool {
        self.goals.contains(state)
    }
    fn moves(&self, &state: &u64, visit: impl FnMut(u64)) {
        self.arcs[state as usize].iter().copied().for_each(visit);
    }
    fn play(&self, _: &u64, to: u64) -> u64 {
        to
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
}

/// Climbing exactly `height` in steps of 1 to `stride`.
struct Stairs {
    height: u64,
    stride: u64,
}

impl Puzzle for Stairs {
    type State = u64;
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &state: &u64) -> bool {
        state == self.height
    }
    fn moves(&self, &state: &u64, visit: impl FnMut(u64)) {
        (1..=self.stride.min(self.height - state)).for_each(visit);
    }
    fn play(&self, state: &u64, step: u64) -> u64 {
        state + step
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn agrees_with_recursion<const CYCLIC: bool>(graph: &Graph<CYCLIC>) {
    let mut paths = Vec::new();
    graph.paths(&mut Vec::new(), &mut paths);
    let lengths = || paths.iter().map(Vec::len);
    let (least, search) = (lengths().min(), || Search::new(graph).order_by(FixedOrder));

    assert_eq!(search().count().outcome, Ok(paths.len().into()));
    assert_eq!(search().solutions().collect::<Result<Vec<_>, _>>().as_ref(), Ok(&paths));
    assert_eq!(search().find(Strategy::DepthFirst).outcome.game(), paths.first());
    assert_eq!(search().shortest().outcome.game().map(Vec::len), least);
    assert_eq!(search().find(Strategy::Restarts).outcome.game().is_some(), least.is_some());
    let shortest = search().count_shortest().outcome.unwrap();
    assert_eq!(shortest.count, lengths().filter(|&length| Some(length) == least).count().into());
    let longest = Run::start(&Settings::default()).longest(graph).unwrap();
    assert!(longest.iter().all(|game| paths.contains(game)));
    assert_eq!(longest.map(|game| game.len()), lengths().max());
    let deepened = search().max_length(graph.arcs.len()).find(Strategy::Deepening).outcome;
    assert_eq!(deepened.game(), paths.iter().find(|path| Some(path.len()) == least));
}

#[test]
fn random_graphs_agree_with_plain_recursion() {
    for threads in [1, 2, 8] {
        on_threads(threads, || {
            for seed in 0..25 {
                agrees_with_recursion(&Graph::<true>::random(seed, 8 + seed as usize / 2));
                agrees_with_recursion(&Graph::<false>::random(seed, 10 + 2 * seed as usize));
            }
        });
    }
}

#[test]
fn a_result_that_skipped_a_repeat_is_not_stored() {
    // From 0-1-2-...-7 the only way on leads back to 1. That must not mark 2 as lost for the way
    // in through 9. The dead ends fill several batches, so that 9 is opened only afterwards.
    let mut arcs = vec![[1].into_iter().chain(10..1000).chain([9]).collect(), vec![2, 8]];
    arcs.extend((3..=7).map(|next| vec![next]));
    arcs.extend([vec![1], vec![], vec![2]]);
    arcs.resize(1000, vec![]);
    let (graph, run) =
        (Graph::<true> { arcs, goals: vec![8] }, Run::start(&Settings::default()).alone());
    assert_eq!(run.count(&graph), Ok(2u8.into()));
    assert_eq!(run.count_long(&graph, (&LongRun::default(), &"")).unwrap(), Ok(2u8.into()));
    assert_eq!(run.longest(&graph), Ok(Some(vec![9, 2, 3, 4, 5, 6, 7, 1, 8])));
}

#[test]
fn a_cycle_without_a_goal_is_unsolvable() {
    let ring =
        Graph::<true> { arcs: vec![vec![1], vec![2, 0], vec![0, 1], vec![]], goals: vec![3] };
    assert_eq!(Search::new(&ring).solve().outcome, Outcome::Unsolvable);
    assert_eq!(Search::new(&ring).shortest().outcome, Outcome::Unsolvable);
}

#[test]
fn hundreds_of_moves_fit_and_counts_never_wrap() {
    let stairs = Stairs { height: 300, stride: 300 };
    for threads in [1, 2, 8] {
        let count = on_threads(threads, || Search::new(&stairs).count().outcome);
        assert_eq!(count, Ok(BigUint::from(2u8).pow(299)));
    }
    assert_eq!(
        Search::new(&stairs).shortest().outcome,
        Outcome::Solved { game: vec![300], proven: true }
    );
    assert_eq!(Search::new(&stairs).perft(2).outcome, Ok(vec![1, 300, 300 * 299 / 2]));
}

#[test]
fn a_million_moves_are_found_on_a_small_stack() {
    let search = || {
        let stairs = Stairs { height: 1_000_000, stride: 1 };
        [Strategy::DepthFirst, Strategy::BreadthFirst].map(|strategy| {
            Search::new(&stairs).threads(1).find(strategy).outcome.game().map(Vec::len)
        })
    };
    let lengths =
        std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap().join().unwrap();
    assert_eq!(lengths, [Some(1_000_000); 2]);
}

const ENDLESS: Stairs = Stairs { height: 1000, stride: 3 };

#[test]
fn each_limit_stops_a_count_without_a_total() {
    let search = || Search::new(&ENDLESS).table_bytes(0);
    let report = search().threads(1).node_limit(10_000).count();
    assert_eq!(report.outcome, Err(Stop::Nodes));
    assert!((10_000..10_010).contains(&report.stats.nodes));
    assert_eq!(search().time_limit(Duration::from_millis(5)).count().outcome, Err(Stop::Time));
    let deep = Stairs { height: u64::MAX, stride: 1 };
    assert_eq!(Search::new(&deep).memory_limit(1 << 20).count().outcome, Err(Stop::Memory));
}

#[test]
fn a_list_of_games_that_come_quickly_can_be_cancelled() {
    let cancel = Cancel::new();
    let mut games = Search::new(&Stairs { height: 60, stride: 3 }).cancel_with(&cancel).solutions();
    assert!(games.next().is_some_and(|game| game.is_ok()));
    cancel.cancel();
    assert_eq!(games.take(100_000).find_map(Result::err), Some(Stop::Cancelled));
}

#[test]
fn the_progress_callback_can_cancel() {
    let (cancel, seen) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let (handle, nodes) = (cancel.clone(), seen.clone());
    let search =
        Search::new(&ENDLESS).table_bytes(0).cancel_with(&cancel).on_progress(move |progress| {
            nodes.store(progress.nodes, Relaxed);
            handle.cancel();
        });
    let report = search.count();
    assert_eq!(report.outcome, Err(Stop::Cancelled));
    assert!((1..=report.stats.nodes).contains(&seen.load(Relaxed)));
}

#[test]
fn a_stopped_list_of_solutions_says_so() {
    let last = Search::new(&ENDLESS).node_limit(5_000).solutions().last();
    assert_eq!(last, Some(Err(Stop::Nodes)));
}

#[test]
fn an_incomplete_search_proves_nothing() {
    let trap = Graph::<false> { arcs: vec![vec![1, 2], vec![], vec![3], vec![]], goals: vec![3] };
    for strategy in [Strategy::Greedy, Strategy::Beam(1)] {
        assert_eq!(
            Search::new(&trap).find(strategy).outcome,
            Outcome::Stopped { reason: Stop::DiedOut }
        );
    }
}

#[test]
fn a_panic_in_a_heuristic_reaches_the_caller() {
    let calls = AtomicU64::new(0);
    let faulty = |_: &Step<Stairs>| {
        assert_ne!(calls.fetch_add(1, Relaxed), 200_000, "the heuristic's own fault");
        0.0
    };
    let search =
        || on_threads(4, || Search::new(&ENDLESS).table_bytes(0).order_by(faulty).shortest());
    let panic = std::panic::catch_unwind(search).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("own fault"));
}

fn shard(index: u32, count: u32) -> LongRun {
    LongRun { shard: Some(Shard::new(index, count).unwrap()), checkpoint: None }
}

fn shards_add_up<const CYCLIC: bool>(graph: &Graph<CYCLIC>) {
    let run = Run::start(&Settings::default());
    let shards = || (0..5).map(|index| shard(index, 5));
    let count: BigUint =
        shards().map(|long| run.count_long(graph, (&long, &"")).unwrap().unwrap()).sum();
    assert_eq!(Ok(count), run.count(graph));
    let perfts: Vec<_> =
        shards().map(|long| run.perft_long(graph, 9, (&long, &"")).unwrap().unwrap()).collect();
    assert_eq!(
        Ok((0..=9).map(|depth| perfts.iter().map(|games| games[depth]).sum()).collect()),
        run.perft(graph, 9)
    );
    let games = shards().filter_map(|long| {
        run.shortest_long(graph, &FixedOrder, 12, (&long, &"")).unwrap().unwrap()
    });
    assert_eq!(
        games.map(|game| game.len()).min(),
        Search::new(graph).shortest().outcome.game().map(Vec::len)
    );
}

#[test]
fn every_game_has_exactly_one_shard() {
    for seed in 0..6 {
        shards_add_up(&Graph::<true>::random(seed, 18));
        shards_add_up(&Graph::<false>::random(seed, 70));
    }
}

/// The answer of a search that is stopped every few nodes and resumed, and how often it was.
fn in_instalments<T: Send>(
    search: impl Fn(&Run, &LongRun) -> Result<T, Stop> + Sync,
) -> (T, usize) {
    let folder = tempfile::tempdir().unwrap();
    let long = LongRun { shard: None, checkpoint: Some(folder.path().join("checkpoint")) };
    let mut settings = Settings { table_bytes: Some(128), ..Settings::default() };
    settings.limits.nodes = Some(2_000);
    (0..)
        .find_map(|stops| {
            Some((on_threads(1 + stops % 3, || search(&Run::start(&settings), &long)).ok()?, stops))
        })
        .unwrap()
}

#[test]
fn a_search_that_is_stopped_and_resumed_gives_the_same_answer() {
    let stairs = Stairs { height: 26, stride: 3 };
    let (count, _) = in_instalments(|run, long| run.count_long(&stairs, (long, &"")).unwrap());
    assert_eq!(Ok(count), Search::new(&stairs).count().outcome);
    let (games, stops) =
        in_instalments(|run, long| run.perft_long(&stairs, 11, (long, &"")).unwrap());
    assert!(stops > 2);
    assert_eq!(Ok(games), Search::new(&stairs).perft(11).outcome);
    let stairs = Stairs { height: 40, stride: 3 };
    let (game, _) = in_instalments(|run, long| {
        run.shortest_long(&stairs, &FixedOrder, 40, (long, &"")).unwrap()
    });
    assert_eq!(game.as_ref(), Search::new(&stairs).order_by(FixedOrder).shortest().outcome.game());
    let graph = Graph::<true>::random(1, 30);
    let (count, stops) = in_instalments(|run, long| run.count_long(&graph, (long, &"")).unwrap());
    assert!(stops > 0);
    assert_eq!(Ok(count), Search::new(&graph).count().outcome);
}

#[test]
fn a_search_does_not_wait_for_a_busy_pool() {
    let gate = Arc::new(std::sync::RwLock::new(()));
    let (closed, (ended, has_ended)) = (gate.write().unwrap(), channel());
    let waiting = gate.clone();
    rayon::spawn_broadcast(move |_| drop(waiting.read()));
    std::thread::spawn(move || {
        let (narrow, wide) =
            (Stairs { height: 22, stride: 3 }, Stairs { height: 20_000, stride: 10_000 });
        let beam = Search::new(&wide).order_by(FixedOrder).max_length(2).node_limit(50_000);
        let count = Search::new(&narrow).table_bytes(0).count();
        ended.send((count.outcome, beam.find(Strategy::BreadthFirst).outcome))
    });
    // The deadline only keeps a broken test from hanging.
    let ended = has_ended.recv_timeout(Duration::from_secs(60));
    drop(closed);
    assert_eq!(ended, Ok((Ok(410_744u32.into()), Outcome::Stopped { reason: Stop::Nodes })));
}
