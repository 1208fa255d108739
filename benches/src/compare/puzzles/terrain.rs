//! Corner to corner across a grid whose cells cost 1 to 9 to enter.

use frogbit::{Cost, Puzzle};

pub(super) struct Terrain {
    side: u32,
    has_bound: bool,
    costs: Vec<u8>,
}

impl Terrain {
    pub(super) fn new(side: u32, has_bound: bool) -> Self {
        let mut rng = frogbit::solver::Rng::new(side.into());
        Self { side, has_bound, costs: (0..side * side).map(|_| 1 + rng.below(9) as u8).collect() }
    }
}

impl Puzzle for Terrain {
    type State = (u32, u32);
    type Move = (u32, u32);

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn is_goal(&self, &cell: &(u32, u32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }

    #[inline]
    fn moves(&self, &(row, col): &(u32, u32), visit: impl FnMut((u32, u32))) {
        let near = [
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
            (row + 1, col),
        ];
        near.into_iter().filter(|&(row, col)| row < self.side && col < self.side).for_each(visit);
    }

    fn play(&self, _: &(u32, u32), cell: (u32, u32)) -> (u32, u32) {
        cell
    }

    fn key(&self, &(row, col): &(u32, u32)) -> impl AsRef<[u64]> {
        [u64::from(row) << 32 | u64::from(col)]
    }

    fn cost(&self, _: &(u32, u32), (row, col): (u32, u32)) -> impl Cost {
        u32::from(self.costs[(row * self.side + col) as usize])
    }

    fn bound(&self, &(row, col): &(u32, u32)) -> Option<u32> {
        Some(if self.has_bound { 2 * (self.side - 1) - row - col } else { 0 })
    }
}
