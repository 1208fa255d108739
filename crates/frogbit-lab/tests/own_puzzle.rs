//! A user's own puzzle in the lab, with a bound that may be false.

use frogbit::heuristics::FixedOrder;
use frogbit::solver::Rng;
use frogbit::{Puzzle, Strategy};
use frogbit_lab::{Baseline, Budget, Entry, Instance, Lab, Measure};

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
