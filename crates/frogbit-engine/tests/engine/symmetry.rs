//! Moves that stand for their mirror images, where positions repeat.

use frogbit_engine::{BigUint, Cost, LongRun, Puzzle, Run, Search, Settings};

use crate::shard;

/// Walks across a square from corner to corner. On the diagonal, a step along a row stands for the
/// same step along a column.
struct Walks {
    side: i64,
    /// The cost of a step that does not end the walk.
    toll: u32,
}

impl Puzzle for Walks {
    type State = (i64, i64);
    type Move = (i64, i64);

    fn start(&self) -> (i64, i64) {
        (0, 0)
    }
    fn is_goal(&self, &cell: &(i64, i64)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }
    fn moves(&self, cell: &(i64, i64), visit: impl FnMut((i64, i64))) {
        let is_inside = |&step: &(i64, i64)| {
            <[i64; 2]>::from(self.play(cell, step)).iter().all(|at| (0..self.side).contains(at))
        };
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(is_inside).for_each(visit);
    }
    fn play(&self, &(row, col): &(i64, i64), (down, right): (i64, i64)) -> (i64, i64) {
        (row + down, col + right)
    }
    fn key(&self, &(row, col): &(i64, i64)) -> impl AsRef<[u64]> {
        [row as u64, col as u64]
    }
    fn cost(&self, cell: &(i64, i64), step: (i64, i64)) -> impl Cost {
        if self.is_goal(&self.play(cell, step)) { 1 } else { self.toll }
    }
    fn multiplicity(&self, &(row, col): &(i64, i64), (down, _): (i64, i64)) -> u32 {
        if row == col { 2 * u32::from(down == 0) } else { 1 }
    }
}

/// OEIS A007764, and the central binomial coefficients.
const ANSWERS: [(i64, u32, u32); 3] = [(3, 12, 6), (4, 184, 20), (5, 8512, 70)];

#[test]
fn every_count_takes_the_walks_that_are_not_symmetric() {
    for (side, all, _) in ANSWERS {
        let (walks, all) = (Walks { side, toll: 1 }, BigUint::from(all));
        assert_eq!(Search::new(&walks).count().outcome.unwrap(), all);
        assert_eq!(Search::new(&walks).table_bytes(0).count().outcome.unwrap(), all);
        let run = Run::start(&Settings::default());
        let count = |long: LongRun| run.count_long(&walks, (&long, &"")).unwrap().unwrap();
        assert_eq!(count(LongRun::default()), all);
        assert_eq!((0..3).map(|index| count(shard(index, 3))).sum::<BigUint>(), all);
    }
}

#[test]
fn the_cheapest_walks_are_counted_with_free_cycles_and_without() {
    for (side, all, shortest) in ANSWERS {
        for (toll, cheapest) in [(0, all), (1, shortest)] {
            let counted = Search::new(&Walks { side, toll }).count_shortest().outcome;
            assert_eq!(counted.unwrap().count, cheapest.into());
        }
    }
}
