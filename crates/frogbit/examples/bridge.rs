//! A puzzle with costs. People cross a bridge by night, at most two at a time and never without the
//! one torch. A pair takes the time of the slower.

use frogbit::{Cost, Puzzle, Search};

/// The minutes that each takes.
struct Bridge(Vec<u32>);

impl Bridge {
    /// A set of people has a bit for each, and the torch comes after them.
    fn torch(&self) -> u64 {
        1 << self.0.len()
    }

    fn minutes(&self, people: u64) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.0)
            .filter(move |(person, _)| people >> person & 1 == 1)
            .map(|(_, &minutes)| minutes)
    }
}

impl Puzzle for Bridge {
    /// Who is still on the near side.
    type State = u64;
    /// Who crosses.
    type Move = u64;

    fn start(&self) -> u64 {
        2 * self.torch() - 1
    }

    fn is_goal(&self, &near: &u64) -> bool {
        near == 0
    }

    fn moves(&self, &near: &u64, visit: impl FnMut(u64)) {
        let with_torch = if near & self.torch() == 0 { !near } else { near };
        let parties =
            (0..self.0.len()).flat_map(|one| (0..=one).map(move |other| 1 << one | 1 << other));
        parties.filter(|party| party & !with_torch == 0).for_each(visit);
    }

    fn play(&self, near: &u64, party: u64) -> u64 {
        near ^ party ^ self.torch()
    }

    fn key(&self, &near: &u64) -> impl AsRef<[u64]> {
        [near]
    }

    fn cost(&self, _: &u64, party: u64) -> impl Cost {
        self.minutes(party).max().unwrap_or(0)
    }

    /// The slowest on the near side has yet to cross.
    fn bound(&self, &near: &u64) -> Option<u32> {
        Some(self.minutes(near).max().unwrap_or(0))
    }
}

fn main() {
    let bridge = Bridge(vec![1, 2, 5, 10]);
    let report = Search::new(&bridge).shortest();
    let (Some(minutes), Some(game)) = (report.cost, report.outcome.game()) else { return };
    let parties: Vec<Vec<_>> = game.iter().map(|&party| bridge.minutes(party).collect()).collect();
    println!("{minutes} minutes: {parties:?}");
}

#[test]
fn matches_the_well_known_times() {
    let least = |minutes: [u32; 4]| Search::new(&Bridge(minutes.into())).shortest().cost;
    assert_eq!(
        [least([1, 2, 5, 10]), least([1, 2, 5, 8]), least([5, 10, 20, 25])],
        [Some(17), Some(15), Some(60)]
    );
}
