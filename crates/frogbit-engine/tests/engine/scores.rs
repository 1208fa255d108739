//! The best score, the most moves and beams with costs, held against a list of all the games.

use std::sync::Mutex;
use std::time::Duration;

use frogbit_engine::heuristics::RandomOrder;
use frogbit_engine::solver::{Rng, hash_words};
use frogbit_engine::{
    Cancel, Cost, Outcome, Problem, Puzzle, Report, Score, Search, Stop, Strategy,
};

use crate::on_threads;

/// An arc's head, and its score. Its cost is the size of that.
type Arc = (u64, i64);

/// A walk along arcs with scores, some of them negative.
#[derive(Clone)]
struct Walk<const REPEATS: bool, const STOPS_ANYWHERE: bool> {
    arcs: Vec<Vec<Arc>>,
    starts: Vec<u64>,
    goals: Vec<u64>,
    /// For each node, an upper bound on the score to come.
    most: Vec<Option<i64>>,
}

impl<const REPEATS: bool, const STOPS_ANYWHERE: bool> Walk<REPEATS, STOPS_ANYWHERE> {
    fn random(seed: u64, nodes: usize) -> Self {
        let mut rng = Rng::new(seed);
        let mut arcs = vec![Vec::new(); nodes];
        for _ in 0..3 * nodes {
            let (from, to) = (rng.below(nodes), rng.below(nodes));
            let (from, to) = if REPEATS { (from, to) } else { (from.min(to), from.max(to)) };
            arcs[from]
                .extend((REPEATS || from != to).then_some((to as u64, rng.below(15) as i64 - 6)));
        }
        let mut some = |len| (0..=rng.below(len)).map(|_| rng.below(nodes) as u64).collect();
        Self { arcs, starts: some(2), goals: some(3), most: vec![None; nodes] }
    }

    /// The score, the length and the cost of each game that goes on from the last of `path`, if it never comes back to a node.
    fn games(&self, path: &mut Vec<u64>, may_stop: bool) -> Vec<[i64; 3]> {
        let node = path[path.len() - 1];
        let mut games = Vec::from_iter((may_stop || self.is_goal(&node)).then_some([0; 3]));
        for &(to, points) in &self.arcs[node as usize] {
            if !self.is_goal(&node) && !path.contains(&to) {
                path.push(to);
                games.extend(
                    self.games(path, may_stop).iter().map(|[score, moves, cost]| {
                        [score + points, moves + 1, cost + points.abs()]
                    }),
                );
                path.pop();
            }
        }
        games
    }

    fn all_games(&self, may_stop: bool) -> Vec<[i64; 3]> {
        self.starts.iter().flat_map(|&start| self.games(&mut vec![start], may_stop)).collect()
    }

    /// The same walk, with a bound that is exact at most nodes.
    fn with_bounds(&self) -> Self {
        let most = |node: u64| {
            let best =
                self.games(&mut vec![node], STOPS_ANYWHERE).iter().map(|[score, ..]| *score).max();
            Some(best.unwrap_or(-1000) + i64::from(node.is_multiple_of(4)))
                .filter(|_| !node.is_multiple_of(5))
        };
        Self { most: (0..self.arcs.len() as u64).map(most).collect(), ..self.clone() }
    }
}

impl<const REPEATS: bool, const STOPS_ANYWHERE: bool> Puzzle for Walk<REPEATS, STOPS_ANYWHERE> {
    type State = u64;
    type Move = Arc;
    const REPEATS: bool = REPEATS;
    const STOPS_ANYWHERE: bool = STOPS_ANYWHERE;

    fn start(&self) -> u64 {
        self.starts[0]
    }
    fn starts(&self) -> impl IntoIterator<Item = u64> {
        self.starts.clone()
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.goals.contains(node)
    }
    fn moves(&self, &node: &u64, visit: impl FnMut(Arc)) {
        self.arcs[node as usize].iter().copied().for_each(visit);
    }
    fn play(&self, _: &u64, (to, _): Arc) -> u64 {
        to
    }
    fn key(&self, &node: &u64) -> impl AsRef<[u64]> {
        [node]
    }
    fn cost(&self, _: &u64, (_, points): Arc) -> impl Cost {
        points.abs()
    }
    fn score(&self, _: &u64, (to, points): Arc, &child: &u64) -> impl Score {
        assert_eq!(to, child);
        points
    }
    /// A node with no arc is lost, but a game that may stop anywhere can still end there.
    fn bound(&self, node: &u64) -> Option<u32> {
        (self.is_goal(node) || !self.arcs[*node as usize].is_empty()).then_some(0)
    }
    fn upper_bound(&self, &node: &u64) -> Option<i64> {
        self.most[node as usize]
    }
}

/// Whether `report` claims a proof. If so, its `value` must be the `best`.
fn proves<G>(report: &Report<Outcome<G>>, value: Option<i64>, best: Option<i64>) -> bool {
    let is_proof =
        matches!(report.outcome, Outcome::Solved { proven: true, .. } | Outcome::Unsolvable);
    assert!(!is_proof || value == best, "{value:?} is called best, but {best:?} is");
    is_proof
}

/// Returns the nodes that the bounds saved, and how many single beams were a proof.
fn agrees<const REPEATS: bool, const STOPS_ANYWHERE: bool>(seed: u64) -> [i64; 2] {
    let plain = Walk::<REPEATS, STOPS_ANYWHERE>::random(
        seed,
        2 + seed as usize % if REPEATS { 10 } else { 24 },
    );
    let (bounded, games, mut proofs) = (plain.with_bounds(), plain.all_games(STOPS_ANYWHERE), 0);
    let best = |place: usize, most_moves| {
        games.iter().filter(|game| game[1] <= most_moves).map(|game| game[place]).max()
    };
    let [without, with] = [&plain, &bounded].map(|walk| {
        for moves in [0, 1, 3, 99] {
            let (search, score) = (|| Search::new(walk).max_length(moves as usize), best(0, moves));
            let report = search().maximise();
            assert!(proves(&report, report.score, score), "{seed}");
            assert_eq!(report.outcome.game().map(|game| walk.replay_score(game)), score.map(Some));
            let longest = search().longest();
            assert!(proves(
                &longest,
                longest.outcome.game().map(|game| game.len() as i64),
                best(1, moves)
            ));
            for width in [1, 3, 1000] {
                let beam = search().order_by(RandomOrder).beam_width(width).maximise();
                assert!(
                    beam.score <= score
                        && beam.outcome.game().and_then(|game| walk.replay_score(game))
                            == beam.score
                );
                proofs += i64::from(proves(&beam, beam.score, score));
            }
        }
        Search::new(walk).maximise().stats.nodes as i64
    });
    [without - with, proofs]
}

#[test]
fn the_best_score_and_the_most_moves_are_those_of_the_list() {
    for check in
        [agrees::<false, false>, agrees::<false, true>, agrees::<true, false>, agrees::<true, true>]
    {
        let [saved, proofs] =
            (0..120).map(check).fold([0, 0], |sums, one| [sums[0] + one[0], sums[1] + one[1]]);
        // The bounds fire, and a beam is a proof often but not always.
        assert!(saved > 100 && (1000..120 * 24).contains(&proofs), "{saved} {proofs}");
    }
}

#[test]
fn a_beam_goes_on_to_cheaper_games() {
    let detour = Walk::<true, false> {
        arcs: vec![vec![(2, 100), (1, 1)], vec![(2, 1)], vec![]],
        starts: vec![0],
        goals: vec![2],
        most: vec![None; 3],
    };
    assert_eq!(Search::new(&detour).find(Strategy::Beam(1000)).cost, Some(2));
    let mut narrow_proofs = 0;
    for seed in 0..300 {
        let walk = Walk::<true, true>::random(seed, 2 + seed as usize % 10);
        for moves in [2, 99] {
            let least = walk
                .all_games(false)
                .iter()
                .filter(|game| game[1] <= moves)
                .map(|game| game[2])
                .min();
            let [narrow, wide] = [1, 1000].map(|width| {
                let report =
                    Search::new(&walk).max_length(moves as usize).find(Strategy::Beam(width));
                assert_eq!(report.outcome.game().and_then(|game| walk.replay(game)), report.cost);
                proves(&report, report.cost.map(|cost| cost as i64), least)
            });
            assert!(wide);
            narrow_proofs += u32::from(narrow);
        }
    }
    assert!((100..550).contains(&narrow_proofs), "{narrow_proofs}");
}

/// So many moves, each of which is one of so many choices and has a scrambled score. Lines never meet.
struct Scramble {
    moves: u64,
    choices: u64,
    /// A position that cancels a search when it is made.
    cancels: Option<(u64, Cancel)>,
}

impl Scramble {
    fn best(&self, state: (u64, u64)) -> i64 {
        let after = |choice| {
            let child = self.play(&state, choice);
            self.score(&state, choice, &child).points() + self.best(child)
        };
        if self.is_goal(&state) { 0 } else { (0..self.choices).map(after).max().unwrap() }
    }
}

impl Puzzle for Scramble {
    /// The moves so far, and their hash.
    type State = (u64, u64);
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> (u64, u64) {
        (0, 0)
    }
    fn is_goal(&self, &(made, _): &(u64, u64)) -> bool {
        made == self.moves
    }
    fn moves(&self, _: &(u64, u64), visit: impl FnMut(u64)) {
        (0..self.choices).for_each(visit);
    }
    fn play(&self, &(made, hash): &(u64, u64), choice: u64) -> (u64, u64) {
        let hash = hash_words(&[hash, choice]);
        self.cancels
            .iter()
            .filter(|(one_in, _)| hash.is_multiple_of(*one_in))
            .for_each(|(_, cancel)| cancel.cancel());
        (made + 1, hash)
    }
    fn key(&self, &(made, hash): &(u64, u64)) -> impl AsRef<[u64]> {
        [made, hash]
    }
    fn score(&self, _: &(u64, u64), _: u64, &(_, hash): &(u64, u64)) -> impl Score {
        (hash >> 54) as i32 - 512
    }
}

fn scramble(moves: u64, choices: u64) -> Scramble {
    Scramble { moves, choices, cancels: None }
}

#[test]
fn a_beam_in_rounds_keeps_the_best_of_each_layer_in_little_memory() {
    let (puzzle, width) = (scramble(4, 200), 600);
    let mut layer = vec![(0, puzzle.start())];
    for _ in 0..puzzle.moves {
        let child = |&(score, state): &(i64, _), choice| {
            let child = puzzle.play(&state, choice);
            (score + puzzle.score(&state, choice, &child).points(), child)
        };
        layer = layer
            .iter()
            .flat_map(|parent| (0..puzzle.choices).map(move |choice| child(parent, choice)))
            .collect();
        layer.sort_by_key(|&(score, (_, hash))| (-score, hash));
        layer.truncate(width);
    }
    // The 120,000 children of a layer would take 10 MB.
    let search = Search::new(&puzzle)
        .order_with(|step| (step.child.1 as f64) / 2f64.powi(64) - step.score as f64);
    assert_eq!(
        search.beam_width(width).memory_limit(2 << 20).threads(1).maximise().score,
        Some(layer[0].0)
    );
}

/// Each move picks one of ten values, in three equal ways. The keys of one layer differ, but have one hash.
struct Colliding;

impl Puzzle for Colliding {
    /// The moves so far, and the last value.
    type State = (u64, u64);
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> (u64, u64) {
        (0, 0)
    }
    fn is_goal(&self, &(made, _): &(u64, u64)) -> bool {
        made == 4
    }
    fn moves(&self, _: &(u64, u64), visit: impl FnMut(u64)) {
        (0..30).for_each(visit);
    }
    fn play(&self, &(made, _): &(u64, u64), choice: u64) -> (u64, u64) {
        (made + 1, choice % 10)
    }
    /// A beam's hash multiplies each pair of words, after a xor. The first word here makes its product 0.
    fn key(&self, &(made, value): &(u64, u64)) -> impl AsRef<[u64]> {
        [0x9e37_79b9_7f4a_7c15, value, made, 0, 0]
    }
    /// A value costs that much at first, and pays twice as much a move later.
    fn score(&self, &(_, before): &(u64, u64), _: u64, &(_, after): &(u64, u64)) -> impl Score {
        2 * before as i64 - after as i64
    }
}

#[test]
fn a_beam_that_keeps_only_moves_tells_equal_hashes_apart() {
    let report = Search::new(&Colliding).beam_width(10).maximise();
    assert!(proves(&report, report.score, Some(3 * 9)));
    // It made the start, 930 children, and some of those again.
    assert!(report.stats.nodes > 1 + 30 + 3 * 300);
}

#[test]
fn a_beam_holds_positions_only_for_its_survivors() {
    struct Heavy(Scramble);

    impl Puzzle for Heavy {
        type State = ((u64, u64), [u8; 4000]);
        type Move = u64;
        const REPEATS: bool = false;

        fn start(&self) -> Self::State {
            (self.0.start(), [0; 4000])
        }
        fn is_goal(&self, (state, _): &Self::State) -> bool {
            self.0.is_goal(state)
        }
        fn moves(&self, (state, _): &Self::State, visit: impl FnMut(u64)) {
            self.0.moves(state, visit);
        }
        fn play(&self, (state, load): &Self::State, choice: u64) -> Self::State {
            (self.0.play(state, choice), *load)
        }
        fn key(&self, (state, _): &Self::State) -> impl AsRef<[u64]> {
            self.0.key(state)
        }
        fn score(&self, before: &Self::State, choice: u64, after: &Self::State) -> impl Score {
            self.0.score(&before.0, choice, &after.0)
        }
    }

    let (heavy, width) = (Heavy(scramble(5, 40)), 1000);
    let light = Search::new(&heavy.0).beam_width(width).maximise();
    for threads in [1, 2] {
        let search = Search::new(&heavy).beam_width(width).threads(threads);
        assert_eq!(search.memory_limit(3 * width * 4000).maximise().outcome, light.outcome);
    }
}

#[test]
fn the_tree_proves_a_game_that_threads_do_not_change() {
    let puzzle = scramble(11, 3);
    let [alone, shared] =
        [1, 3].map(|threads| on_threads(threads, || Search::new(&puzzle).maximise()));
    assert!(proves(&alone, alone.score, Some(puzzle.best(puzzle.start()))));
    assert_eq!((&alone.outcome, alone.stats.nodes), (&shared.outcome, shared.stats.nodes));
    // A beam that dropped nothing would have had to keep 59,049 positions.
    assert!(proves(
        &Search::new(&puzzle).memory_limit(1 << 18).maximise(),
        alone.score,
        alone.score
    ));
}

#[test]
fn the_last_beam_ends_near_a_node_limit_on_any_threads() {
    let (puzzle, limit) = (scramble(30, 12), 600_000);
    let [alone, shared] = [1, 3].map(|threads| {
        let (mut shown, nodes) = (Vec::new(), std::sync::Arc::new(Mutex::new(Vec::new())));
        let noted = nodes.clone();
        let search = Search::new(&puzzle).node_limit(limit).on_progress(move |progress| {
            noted.lock().unwrap().push((progress.score, progress.nodes))
        });
        let report = on_threads(threads, || {
            search.watch_maximise(|game, score| shown.push((puzzle.replay_score(game), score)))
        });
        assert!(
            shown.is_sorted_by(|one, next| one.1 < next.1)
                && shown.iter().all(|&(replayed, score)| replayed == Some(score))
        );
        assert_eq!(
            (shown.last().map(|last| last.1), report.cut_short),
            (report.score, Some(Stop::Nodes))
        );
        let found_after =
            nodes.lock().unwrap().iter().find(|(score, _)| *score == report.score).unwrap().1;
        assert!(
            found_after > limit / 10 * 8 && report.stats.nodes < limit / 100 * 101,
            "{found_after}"
        );
        report.outcome
    });
    assert!(alone == shared && matches!(alone, Outcome::Solved { proven: false, .. }));
}

#[test]
fn a_stop_keeps_the_best_game_so_far() {
    let cancel = Cancel::new();
    let puzzle = Scramble { cancels: Some((50_000, cancel.clone())), ..scramble(30, 12) };
    let cancelled = Search::new(&puzzle).cancel_with(&cancel).maximise();
    assert_eq!(
        (cancelled.cut_short, puzzle.replay_score(cancelled.outcome.game().unwrap())),
        (Some(Stop::Cancelled), cancelled.score)
    );
    let no_time = Search::new(&scramble(300, 12)).time_limit(Duration::ZERO).maximise();
    assert_eq!((no_time.outcome, no_time.score), (Outcome::Stopped { reason: Stop::Time }, None));
}

#[test]
fn a_long_game_needs_no_deep_recursion() {
    // Each node has two arcs to the next, so the ways meet, and only the tree can prove anything. The bound makes that quick.
    let len = 3000;
    let arcs = (1..len).map(|next| vec![(next, 1), (next, 2)]).chain([vec![]]).collect();
    let most =
        (0..len as i64).rev().map(|left| Some(2 * left + i64::from(left % 2 == 1))).collect();
    let chain = Walk::<true, false> { arcs, starts: vec![0], goals: vec![len - 1], most };
    let report = Search::new(&chain).node_limit(100_000).maximise();
    assert!(proves(&report, report.score, Some(2 * (len as i64 - 1))));
}

#[test]
fn a_false_bound_or_an_overflow_proves_nothing() {
    let arcs = vec![vec![(1, 5)], vec![(2, 5)], vec![]];
    let mut walk = Walk::<false, false> {
        arcs,
        starts: vec![0],
        goals: vec![2],
        most: vec![Some(10), Some(4), None],
    };
    let report = Search::new(&walk).maximise();
    assert!(!proves(&report, report.score, None) && report.cut_short == Some(Stop::FalseBound));
    walk.arcs[1][0].1 = i64::MAX;
    assert_eq!(
        Search::new(&walk).maximise().outcome,
        Outcome::Stopped { reason: Stop::CostOverflow }
    );
}
