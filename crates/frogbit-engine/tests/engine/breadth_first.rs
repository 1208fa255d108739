//! Breadth-first search from one end and from both, held against a plain queue.

use std::collections::{HashMap, VecDeque};

use frogbit_engine::solver::{Rng, hash_words};
use frogbit_engine::{BigUint, Outcome, Problem, Puzzle, Search, Stop, Strategy};

use crate::on_threads;

/// A walk along the arcs of a graph. Each node has a mirror image, with the same arcs in the mirror and the same key.
struct Maze {
    arcs: Vec<Vec<u64>>,
    arcs_into: Vec<Vec<u64>>,
    starts: Vec<u64>,
    goals: Vec<u64>,
    key_words: usize,
}

impl Maze {
    /// With so many `pairs` of nodes, each of which has up to `most` arcs.
    fn random(seed: u64, pairs: usize, most: usize, key_words: usize) -> Self {
        let (mut rng, mut arcs) = (Rng::new(seed), Vec::new());
        for _ in 0..pairs {
            let own: Vec<_> =
                (0..rng.below(most + 1)).map(|_| rng.below(2 * pairs) as u64).collect();
            arcs.extend([own.clone(), own.iter().rev().map(|to| to ^ 1).collect()]);
        }
        let mut arcs_into = vec![Vec::new(); arcs.len()];
        for (from, own) in (0..).zip(&arcs) {
            own.iter().for_each(|&to| arcs_into[to as usize].push(from));
        }
        let mut some = || (0..=rng.below(3)).map(|_| rng.below(2 * pairs) as u64).collect();
        Self { arcs, arcs_into, starts: some(), goals: some(), key_words }
    }

    /// The fewest moves to a goal, and the number of games that have so few.
    fn by_queue(&self) -> Option<(u64, BigUint)> {
        let (mut reached, mut queue) = (HashMap::new(), VecDeque::new());
        let mut steps: Vec<_> =
            self.starts.iter().map(|&start| (start, 0, BigUint::from(1u8))).collect();
        loop {
            for (node, depth, ways) in steps {
                let (least, sum) = reached.entry(node).or_insert_with(|| {
                    queue.push_back(node);
                    (depth, BigUint::ZERO)
                });
                *sum += if *least == depth { ways } else { BigUint::ZERO };
            }
            let Some(node) = queue.pop_front() else { break };
            let (depth, ways) = &reached[&node];
            steps =
                self.arcs[node as usize].iter().map(|&to| (to, depth + 1, ways.clone())).collect();
        }
        let goals =
            || reached.iter().filter(|(node, _)| self.is_goal(node)).map(|(_, found)| found);
        let least = goals().map(|(depth, _)| *depth).min()?;
        Some((least, goals().filter(|(depth, _)| *depth == least).map(|(_, ways)| ways).sum()))
    }
}

impl Puzzle for Maze {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.starts[0]
    }
    fn starts(&self) -> impl IntoIterator<Item = u64> {
        self.starts.clone()
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.goals.iter().any(|goal| goal / 2 == node / 2)
    }
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        self.goals.clone()
    }
    fn moves(&self, &node: &u64, visit: impl FnMut(u64)) {
        self.arcs[node as usize].iter().copied().for_each(visit);
    }
    fn predecessors(&self, &node: &u64) -> Option<impl IntoIterator<Item = u64>> {
        Some(self.arcs_into[node as usize].iter().copied())
    }
    fn play(&self, _: &u64, to: u64) -> u64 {
        to
    }
    /// The pair's number lies in the first word and the last, and many keys share either.
    fn key(&self, node: &u64) -> impl AsRef<[u64]> {
        let mut key = vec![0; self.key_words];
        key[0] = node / 2 % 7;
        key[self.key_words - 1] += node / 2 / 7 * 7;
        key
    }
}

fn agrees_with_a_queue(maze: &Maze) -> Option<u64> {
    let (least, count) = maze.by_queue().unzip();
    for strategy in [Strategy::BreadthFirst, Strategy::Bidirectional] {
        let report = Search::new(maze).find(strategy);
        assert_eq!(
            report.outcome.into_result().unwrap().map(|game| maze.replay(&game).unwrap()),
            least
        );
        for most in least.map_or(3..4, |least| least.saturating_sub(1)..least + 2) {
            let report = Search::new(maze).max_length(most as usize).find(strategy);
            assert_eq!(report.cost, least.filter(|&least| least <= most));
            assert_eq!(report.outcome == Outcome::Unsolvable, report.cost.is_none());
        }
    }
    let count = count.unwrap_or_default();
    assert_eq!(Search::new(maze).count_shortest().outcome.unwrap().count, count);
    if let Some(least @ 1..) = least {
        let within = |most: u64| Search::new(maze).max_length(most as usize).count_shortest();
        let counts = [least - 1, least].map(|most| within(most).outcome.unwrap().count);
        assert_eq!(counts, [BigUint::ZERO, count]);
    }
    least
}

#[test]
fn small_mazes_agree_with_a_queue() {
    let mazes =
        (0..600).map(|seed| Maze::random(seed, 1 + seed as usize % 150, 4, 1 + seed as usize % 4));
    let lengths: Vec<_> = mazes.map(|maze| agrees_with_a_queue(&maze)).collect();
    assert!(
        lengths.contains(&None)
            && lengths.contains(&Some(0))
            && lengths.iter().any(|&length| length > Some(6))
    );
}

#[test]
fn threads_change_no_game() {
    for (seed, key_words) in [(1, 1), (2, 2), (3, 5)] {
        let mut maze = Maze::random(seed, 60_000, 16, key_words);
        // A long corridor before the only goal makes the search meet nearly every position first.
        let first = maze.arcs.len() as u64;
        maze.arcs
            .extend((first..first + 20).map(|node| vec![(node + 2).min(first + 18 + node % 2)]));
        (0..2).for_each(|side| maze.arcs[side].push(first + side as u64));
        (maze.starts, maze.goals) = (vec![2, 5, 6], vec![first + 18]);
        let (least, count) = maze.by_queue().unwrap();
        let [one, three] = [1, 3]
            .map(|threads| on_threads(threads, || Search::new(&maze).find(Strategy::BreadthFirst)));
        assert_eq!((one.cost, one.stats.nodes > 400_000), (Some(least), true));
        assert_eq!((one.outcome, one.stats.nodes), (three.outcome, three.stats.nodes));
        assert_eq!(
            on_threads(3, || Search::new(&maze).count_shortest()).outcome.unwrap().count,
            count
        );
    }
}

/// Dials of three marks, of which a move turns one. Unless it `is_honest`, a dial turns only one way.
struct Dials {
    dials: u64,
    is_honest: bool,
}

impl Puzzle for Dials {
    type State = u64;
    type Move = (u64, u64);
    const REVERSIBLE: bool = true;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, state: &u64) -> bool {
        self.goals().into_iter().any(|goal| goal == *state)
    }
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [0x5555_5555 >> (32 - 2 * self.dials)]
    }
    fn moves(&self, _: &u64, mut visit: impl FnMut((u64, u64))) {
        for dial in 0..self.dials {
            (1..2 + u64::from(self.is_honest)).for_each(|turn| visit((2 * dial, turn)));
        }
    }
    fn play(&self, state: &u64, (at, turn): (u64, u64)) -> u64 {
        let mark = state >> at & 3;
        state ^ (mark ^ ((mark + turn) % 3)) << at
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
}

#[test]
fn the_default_goes_from_both_ends() {
    let dials = Dials { dials: 9, is_honest: true };
    let (one_end, default) =
        (Search::new(&dials).find(Strategy::BreadthFirst), Search::new(&dials).shortest());
    assert_eq!([one_end.cost, dials.replay(default.outcome.game().unwrap())], [Some(9); 2]);
    assert!(4 * default.stats.nodes < one_end.stats.nodes);

    let dials = Dials { dials: 13, is_honest: true };
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || Search::new(&dials).shortest().outcome));
    assert_eq!((one.game().map(Vec::len), &one), (Some(13), &three));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "cannot be undone")]
fn a_false_promise_is_caught() {
    let _ = Search::new(&Dials { dials: 4, is_honest: false }).shortest();
}

#[test]
fn memory_follows_the_positions() {
    // These dials have 59,049 positions, and twenty moves from each.
    let dials = Dials { dials: 10, is_honest: true };
    let within =
        |bytes| Search::new(&dials).threads(1).memory_limit(bytes).find(Strategy::BreadthFirst);
    assert_eq!(within(60 * 59_049).cost, Some(10));
    let stopped = within(1 << 19);
    assert_eq!(stopped.outcome, Outcome::Stopped { reason: Stop::Memory });
    assert!(stopped.bound.is_some_and(|bound| (3..10).contains(&bound)));
}

/// A chain whose keys all have the same hash, by the way that the engine mixes their two words.
struct Colliding(u64);

impl Puzzle for Colliding {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &state: &u64) -> bool {
        state == 300
    }
    fn moves(&self, &state: &u64, visit: impl FnMut(u64)) {
        [hash_words(&[state]) % (state + 1), state + 1, state + 1].into_iter().for_each(visit);
    }
    fn play(&self, _: &u64, to: u64) -> u64 {
        to
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [frogbit_search::quick_hash(&[state]) ^ self.0, state]
    }
}

#[test]
fn equal_hashes_merge_no_positions() {
    // The first chain's hash is 0, which also marks an empty slot.
    for chain in [Colliding(0), Colliding(1)] {
        assert_eq!(Search::new(&chain).shortest().cost, Some(300));
        assert_eq!(
            Search::new(&chain).count_shortest().outcome.unwrap().count,
            BigUint::from(1u8) << 300
        );
    }
}

/// A walk along some `arcs` from node 0. A node's key is its last digit, and those from 90 on are lost.
struct Walk<const REVERSIBLE: bool> {
    arcs: &'static [(u64, u64)],
    goals: &'static [u64],
}

impl<const REVERSIBLE: bool> Puzzle for Walk<REVERSIBLE> {
    type State = u64;
    type Move = u64;
    const REVERSIBLE: bool = REVERSIBLE;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.goals.contains(node)
    }
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        self.goals.iter().copied()
    }
    fn moves(&self, &node: &u64, visit: impl FnMut(u64)) {
        self.arcs.iter().filter(|arc| arc.0 == node).map(|arc| arc.1).for_each(visit);
    }
    fn predecessors(&self, &node: &u64) -> Option<impl IntoIterator<Item = u64>> {
        Some(self.arcs.iter().filter(move |arc| arc.1 == node).map(|arc| arc.0))
    }
    fn play(&self, _: &u64, to: u64) -> u64 {
        to
    }
    fn key(&self, node: &u64) -> impl AsRef<[u64]> {
        [node % 10]
    }
    fn bound(&self, &node: &u64) -> Option<u32> {
        (node < 90).then_some(0)
    }
}

#[test]
fn a_lost_goal_wins_from_neither_end() {
    let walk = Walk::<false> { arcs: &[(0, 1), (0, 2), (1, 93)], goals: &[93] };
    assert_eq!(Search::new(&walk).shortest().outcome, Outcome::Unsolvable);
}

#[test]
fn a_goal_with_no_moves_is_found_from_the_start() {
    let arcs = &[(0, 1), (1, 0), (0, 2), (2, 0), (1, 3), (3, 1), (3, 4), (4, 3), (4, 5)];
    assert_eq!(Search::new(&Walk::<true> { arcs, goals: &[5] }).shortest().cost, Some(4));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "different predecessors")]
fn a_key_that_forgets_the_past_is_caught() {
    let walk = Walk::<false> { arcs: &[(0, 1), (0, 2), (1, 3), (5, 13)], goals: &[13, 3] };
    let _ = Search::new(&walk).shortest();
}

/// Counting down by two from an odd number to 0. The way back from there has no end.
struct Countdown;

impl Puzzle for Countdown {
    type State = u64;
    type Move = ();

    fn start(&self) -> u64 {
        5
    }
    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [5, 7]
    }
    fn is_goal(&self, &number: &u64) -> bool {
        number == 0
    }
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }
    fn moves(&self, &number: &u64, visit: impl FnMut(())) {
        (number >= 2).then_some(()).into_iter().for_each(visit);
    }
    fn predecessors(&self, number: &u64) -> Option<impl IntoIterator<Item = u64>> {
        Some([number + 2])
    }
    fn play(&self, number: &u64, (): ()) -> u64 {
        number - 2
    }
    fn key(&self, &number: &u64) -> impl AsRef<[u64]> {
        [number]
    }
}

#[test]
fn an_endless_way_back_does_not_starve_the_way_forward() {
    assert_eq!(Search::new(&Countdown).node_limit(1000).shortest().outcome, Outcome::Unsolvable);
}
