//! Puzzles with only the five methods and a bound, on which no default may stall.

use frogbit_engine::{Outcome, Puzzle, Search, Strategy};

use crate::{Stairs, on_threads};

/// Steps across a square of cells, from one corner to a goal that may lie outside.
struct Room {
    side: i64,
    steps: &'static [(i64, i64)],
    goal: i64,
    has_bound: bool,
}

const ROOK: &[(i64, i64)] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Puzzle for Room {
    type State = (i64, i64);
    type Move = (i64, i64);

    fn start(&self) -> (i64, i64) {
        (0, 0)
    }
    fn is_goal(&self, &cell: &(i64, i64)) -> bool {
        cell == (self.goal, self.goal)
    }
    fn moves(&self, &(row, col): &(i64, i64), visit: impl FnMut((i64, i64))) {
        let is_inside = |&(down, right): &(i64, i64)| {
            [row + down, col + right].iter().all(|at| (0..self.side).contains(at))
        };
        self.steps.iter().copied().filter(is_inside).for_each(visit);
    }
    fn play(&self, &(row, col): &(i64, i64), (down, right): (i64, i64)) -> (i64, i64) {
        (row + down, col + right)
    }
    fn key(&self, &(row, col): &(i64, i64)) -> impl AsRef<[u64]> {
        [row as u64, col as u64]
    }
    fn bound(&self, &(row, col): &(i64, i64)) -> Option<u32> {
        Some(u32::from(self.has_bound) * (2 * self.goal - row - col) as u32)
    }
}

#[test]
fn a_room_with_no_goal_is_soon_unsolvable() {
    for (side, has_bound) in [(6, false), (6, true), (90, false), (90, true)] {
        let room = Room { side, steps: ROOK, goal: side, has_bound };
        let search = || Search::new(&room).node_limit(5_000_000);
        for strategy in [Strategy::DepthFirst, Strategy::Restarts, Strategy::AStar] {
            assert_eq!(search().find(strategy).outcome, Outcome::Unsolvable);
        }
        assert_eq!(
            [search().solve().outcome, search().shortest().outcome],
            [const { Outcome::Unsolvable }; 2]
        );
        assert_eq!(search().count().outcome, Ok(0u8.into()));
        assert_eq!(search().solutions().next(), None);
    }
}

#[test]
fn routes_are_counted_with_cycles_and_without() {
    let count = |side, steps| {
        let room = Room { side, steps, goal: side - 1, has_bound: false };
        Search::new(&room).node_limit(1_000_000).count().outcome
    };
    assert_eq!(count(20, &ROOK[..2]), Ok(35_345_263_800u64.into()));
    // OEIS A007764.
    assert_eq!(count(5, ROOK), Ok(8512u32.into()));
}

#[test]
fn the_default_beam_and_shortest_follow_the_bound() {
    let room = Room { side: 3000, steps: ROOK, goal: 2999, has_bound: true };
    let search = Search::new(&room).node_limit(500_000);
    assert_eq!(
        [search.shortest().cost, search.find(Strategy::Beam(4)).cost, search.solve().cost],
        [Some(5998); 3]
    );
}

#[test]
fn a_long_chain_takes_few_nodes() {
    let chain = Stairs { height: 200_000, stride: 1 };
    let [one, four] = [1, 4].map(|threads| {
        on_threads(threads, || Search::new(&chain).node_limit(1_000_000).shortest())
    });
    assert_eq!((one.cost, one.outcome), (Some(200_000), four.outcome));
}
