//! The 15-puzzle, one position at a time.

use frogbit::Puzzle;

use super::tiles::{Tiles, steps};

pub(crate) struct Fifteen(pub(crate) Tiles);

#[rustfmt::skip]
static NEIGHBOURS: [&[u32]; 16] = [
    &[1, 4], &[0, 2, 5], &[1, 3, 6], &[2, 7],
    &[0, 5, 8], &[1, 4, 6, 9], &[2, 5, 7, 10], &[3, 6, 11],
    &[4, 9, 12], &[5, 8, 10, 13], &[6, 9, 11, 14], &[7, 10, 15],
    &[8, 13], &[9, 12, 14], &[10, 13, 15], &[11, 14],
];

/// The steps between each two cells.
static STEPS: [u8; 256] = {
    let (mut table, mut pair) = ([0; 256], 0);
    while pair < 256 {
        table[pair as usize] = steps(pair / 16, pair % 16) as u8;
        pair += 1;
    }
    table
};

impl Puzzle for Fifteen {
    type State = Tiles;
    /// The cell whose tile slides into the gap.
    type Move = u32;

    fn start(&self) -> Tiles {
        self.0
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        tiles.distance == 0
    }

    fn moves(&self, tiles: &Tiles, visit: impl FnMut(u32)) {
        NEIGHBOURS[tiles.gap as usize % 16].iter().copied().for_each(visit);
    }

    fn play(&self, &Tiles { cells, gap, distance }: &Tiles, cell: u32) -> Tiles {
        let tile = cells >> (4 * cell) & 15;
        let steps_from = |cell: u32| u32::from(STEPS[16 * tile as usize + cell as usize % 16]);
        Tiles {
            cells: cells ^ tile << (4 * cell) ^ tile << (4 * gap),
            gap: cell,
            distance: distance + steps_from(gap) - steps_from(cell),
        }
    }

    fn key(&self, tiles: &Tiles) -> impl AsRef<[u64]> {
        [tiles.cells]
    }

    fn bound(&self, tiles: &Tiles) -> Option<u32> {
        Some(tiles.distance)
    }
}
