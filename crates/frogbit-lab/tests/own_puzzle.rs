//! A user's own puzzle in the lab, with a bound that may be false, or with scores.

use frogbit::heuristics::FixedOrder;
use frogbit::solver::Rng;
use frogbit::{Puzzle, Score, Search, Strategy};
use frogbit_lab::{Audit, Baseline, Budget, Entry, Error, Instance, Lab, Measure, Results};

/// The sliding puzzle of 3x3, whose bound is a multiple of the Manhattan distance.
#[derive(Clone)]
struct Eight {
    tiles: [u8; 9],
    weight: u32,
}

fn distance(one: usize, other: usize) -> usize {
    (one / 3).abs_diff(other / 3) + (one % 3).abs_diff(other % 3)
}

fn gap(tiles: &[u8; 9]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap()
}

impl Puzzle for Eight {
    type State = [u8; 9];
    /// The place of the tile that slides.
    type Move = usize;

    fn start(&self) -> [u8; 9] {
        self.tiles
    }
    fn is_goal(&self, tiles: &[u8; 9]) -> bool {
        tiles.is_sorted()
    }
    fn moves(&self, tiles: &[u8; 9], visit: impl FnMut(usize)) {
        (0..9).filter(|&place| distance(place, gap(tiles)) == 1).for_each(visit);
    }
    fn play(&self, tiles: &[u8; 9], place: usize) -> [u8; 9] {
        let mut next = *tiles;
        next.swap(place, gap(tiles));
        next
    }
    fn key(&self, tiles: &[u8; 9]) -> impl AsRef<[u64]> {
        [tiles.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))]
    }
    fn bound(&self, tiles: &[u8; 9]) -> Option<u32> {
        let placed = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        Some(
            self.weight
                * placed.map(|(place, &tile)| distance(place, tile.into()) as u32).sum::<u32>(),
        )
    }
}

fn scrambled(seed: u64) -> Instance<Eight> {
    let (mut rng, mut eight) =
        (Rng::new(seed), Eight { tiles: [0, 1, 2, 3, 4, 5, 6, 7, 8], weight: 1 });
    for _ in 0..200 {
        let mut moves = Vec::new();
        eight.moves(&eight.tiles, |place| moves.push(place));
        eight.tiles = eight.play(&eight.tiles, moves[rng.below(moves.len())]);
    }
    Instance::new(seed.to_string(), eight)
}

fn lab(weight: u32, measure: Measure) -> Lab<'static, Eight> {
    let entry =
        Entry::new("mine", FixedOrder).adapting(move |eight: &Eight| Eight { weight, ..*eight });
    let lab = Lab::new((0..8).map(scrambled)).strategy(Strategy::Deepening);
    lab.enter(entry).measure(measure).budget(Budget::Nodes(1 << 22))
}

#[test]
fn an_adapted_bound_is_rechecked_even_when_it_is_entered_alone() {
    for (weight, verdict) in [(1, None), (2, Some("unsound"))] {
        for measure in [Measure::Proof, Measure::Game] {
            let results = lab(weight, measure).run().unwrap();
            assert!(!results.rechecks.is_empty());
            assert_eq!(results.summaries(Baseline::First, None)[0].verdict(), verdict);
        }
    }
    // The recheck alone would show it, without the runs' own games.
    let mut results = lab(2, Measure::Proof).run().unwrap();
    results.runs.iter_mut().for_each(|row| row.has_false_bound = false);
    assert!(
        results.counterexamples(Baseline::First)[0].cause.contains("the built-in solver wins in")
    );
}

#[test]
fn a_claim_whose_recheck_does_not_finish_is_unchecked_in_every_output() {
    let mut results = lab(1, Measure::Proof).run().unwrap();
    results.rechecks[2].proven = false;
    assert_eq!(results.unchecked(Baseline::First), [&results.runs[2]]);
    assert_eq!(results.summaries(Baseline::First, None)[0].verdict(), Some("unchecked"));
    let mut files = [Vec::new(), Vec::new(), Vec::new(), results.table().to_string().into_bytes()];
    results.write_csv(&mut files[0]).unwrap();
    results.write_svg(&mut files[1]).unwrap();
    results.write_json(&mut files[2]).unwrap();
    let marks = ["\"unchecked\"", ": unchecked", "\"unchecked\":[{", "On 1 of the instances"];
    for (bytes, mark) in files.into_iter().zip(marks) {
        assert_eq!(String::from_utf8(bytes).unwrap().matches(mark).count(), 1, "{mark}");
    }
}

#[test]
fn the_defaults_suit_bounds_and_orders() {
    let misplaced = |tiles: &[u8; 9]| {
        tiles.iter().zip(0..).filter(|&(&tile, place)| tile != 0 && tile != place).count() as u32
    };
    let eights = || Lab::new((0..6).map(scrambled));
    let bounds = eights()
        .enter_bound("misplaced", |_, tiles| misplaced(tiles))
        .enter_bound("Manhattan", |eight, tiles| eight.bound(tiles))
        .enter_bound("tripled", |eight, tiles| eight.bound(tiles).map(|bound| 3 * bound))
        .run()
        .unwrap();
    let summaries = bounds.summaries(Baseline::First, None);
    assert_eq!((bounds.measure, summaries[0].decided), (Measure::Proof, 1.0));
    assert!(summaries.iter().map(|summary| summary.verdict()).eq([
        None,
        Some("better"),
        Some("unsound")
    ]));
    let orders =
        eights().enter_order("misplaced", |step| misplaced(&step.child).into()).run().unwrap();
    assert_eq!(
        (orders.measure, orders.summaries(Baseline::First, None)[0].decided),
        (Measure::Game, 1.0)
    );
}

#[test]
fn an_audit_finds_the_nearest_counterexamples() {
    let eight = Eight { tiles: [0, 1, 2, 3, 4, 5, 6, 7, 8], weight: 1 };
    let near = Search::new(&eight).max_length(12).distances().outcome.unwrap();
    let sound = Audit::of(&eight, &near, |eight, tiles| eight.bound(tiles)).unwrap();
    assert!(sound.is_admissible() && sound.is_consistent() && sound.positions == near.len());
    assert!((0.8..1.0).contains(&(sound.mean_bound / sound.mean_distance)));
    // It knows nothing with the gap in the middle, which is two moves from the goal. A move from 3 leads there.
    let patchy =
        Audit::of(
            &eight,
            &near,
            |eight, tiles| if gap(tiles) == 4 { Some(0) } else { eight.bound(tiles) },
        )
        .unwrap();
    assert_eq!(
        (patchy.is_admissible(), patchy.inconsistency.map(|found| found.parent.distance)),
        (true, Some(3))
    );
    let gloomy = Audit::of(&eight, &near, |_, tiles| (gap(tiles) != 8).then_some(0)).unwrap();
    assert_eq!(
        gloomy.overestimate.as_ref().map(|found| (found.bound, found.distance)),
        Some((None, 4))
    );
    assert!(gloomy.to_string().contains("at a distance of 4, is called lost"));
}

#[test]
fn an_audit_refuses_a_wrong_table_and_names_a_partial_one() {
    let [solved, mixed] = [[0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 4, 2, 3, 0, 5, 6, 7, 8]]
        .map(|tiles| Eight { tiles, weight: 1 });
    let audit = |from: &Eight, moves| {
        let table = Search::new(from).max_length(moves).distances().outcome.unwrap();
        Audit::of(&mixed, &table, |eight, tiles| eight.bound(tiles))
    };
    assert!(matches!(audit(&mixed, 6), Err(Error::NotToGoals)));
    let says_part = |moves| audit(&solved, moves).unwrap().to_string().contains("only a part");
    assert_eq!([1, 2].map(says_part), [true, false]);
}

/// Taking twelve numbers from either end of a row, of which every other one is lost again.
#[derive(Clone)]
struct Ends {
    row: Vec<i64>,
    upper_bound: Option<i64>,
}

impl Puzzle for Ends {
    /// How many were taken from each end.
    type State = [u64; 2];
    type Move = usize;
    const REPEATS: bool = false;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }
    fn is_goal(&self, [left, right]: &[u64; 2]) -> bool {
        left + right == 12
    }
    fn moves(&self, _: &[u64; 2], visit: impl FnMut(usize)) {
        (0..2).for_each(visit);
    }
    fn play(&self, &(mut taken): &[u64; 2], end: usize) -> [u64; 2] {
        taken[end] += 1;
        taken
    }
    fn key(&self, &taken: &[u64; 2]) -> impl AsRef<[u64]> {
        taken
    }
    fn score(&self, taken: &[u64; 2], end: usize, _: &[u64; 2]) -> impl Score {
        self.row[12 * end + taken[end] as usize]
            * if (taken[0] + taken[1]).is_multiple_of(2) { 1 } else { -1 }
    }
    fn upper_bound(&self, _: &[u64; 2]) -> Option<i64> {
        self.upper_bound
    }
}

fn rows() -> Lab<'static, Ends> {
    Lab::new((0..12).map(|seed| {
        let mut rng = Rng::new(seed);
        Instance::new(
            seed.to_string(),
            Ends { row: (0..24).map(|_| rng.below(100) as i64).collect(), upper_bound: None },
        )
    }))
}

#[test]
fn beams_are_compared_by_scores_of_either_sign() {
    let lab = || {
        rows()
            .enter_order("least", |step| step.score as f64)
            .enter_order("most", |step| -step.score as f64)
    };
    let results = lab().strategy(Strategy::Beam(1)).run().unwrap();
    let [least, most] = &results.summaries(Baseline::First, None)[..] else { panic!() };
    assert!(results.measure == Measure::Score && least.score < Some(0.0) && most.score > Some(0.0));
    assert!((most.gain.unwrap().mean - (most.score.unwrap() - least.score.unwrap())).abs() < 1e-9);
    assert_eq!((most.verdict(), most.ratio), (Some("better"), None));
    assert!(results.table().to_string().contains("score over baseline"));
    let mut json = Vec::new();
    results.write_json(&mut json).and_then(|()| results.write_svg(Vec::new())).unwrap();
    assert!(
        Results::from_json(str::from_utf8(&json).unwrap())
            .unwrap()
            .runs
            .iter()
            .all(|row| row.score.is_some())
    );
    // A beam that widens proves the same score in any order.
    assert_eq!(lab().run().unwrap().summaries(Baseline::First, None)[1].gain.unwrap().mean, 0.0);
    assert!(matches!(lab().strategy(Strategy::DepthFirst).run(), Err(Error::NotABeam(_))));
}

#[test]
fn a_false_upper_bound_is_unsound() {
    let entry = Entry::new("mine", frogbit::Standard)
        .adapting(|ends: &Ends| Ends { upper_bound: Some(0), ..ends.clone() });
    assert_eq!(
        rows().enter(entry).run().unwrap().summaries(Baseline::First, None)[0].verdict(),
        Some("unsound")
    );
}
