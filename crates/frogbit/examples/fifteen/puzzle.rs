//! The 15-puzzle.

use frogbit::Puzzle;

/// Number 12 of Korf's hundred instances (1985). Its shortest solution has 45 moves.
pub(crate) const KORF_12: Fifteen = Fifteen([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]);

/// The tiles in reading order, with 0 for the gap. In the goal each is on its own number.
pub(crate) struct Fifteen(pub(crate) [u8; 16]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tiles {
    /// Four bits for each cell.
    cells: u64,
    gap: u8,
    /// The steps of all the tiles from their places.
    pub(crate) distance: u8,
}

fn steps(from: u8, to: u8) -> u8 {
    (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4)
}

impl Puzzle for Fifteen {
    type State = Tiles;
    /// The cell whose tile slides into the gap.
    type Move = u8;

    fn start(&self) -> Tiles {
        let tiles = || (0..).zip(self.0).filter(|&(_, tile)| tile != 0);
        Tiles {
            cells: tiles().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum(),
            gap: self.0.iter().take_while(|&&tile| tile != 0).count() as u8,
            distance: tiles().map(|(cell, tile)| steps(cell, tile)).sum(),
        }
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        tiles.distance == 0
    }

    fn moves(&self, &Tiles { gap, .. }: &Tiles, visit: impl FnMut(u8)) {
        let near = [gap.wrapping_sub(4), gap.wrapping_sub(1), gap + 1, gap + 4];
        near.into_iter().filter(|&cell| cell < 16 && steps(cell, gap) == 1).for_each(visit);
    }

    fn play(&self, &Tiles { cells, gap, distance }: &Tiles, cell: u8) -> Tiles {
        let tile = cells >> (4 * cell) & 15;
        Tiles {
            cells: cells ^ tile << (4 * cell) ^ tile << (4 * gap),
            gap: cell,
            distance: distance + steps(gap, tile as u8) - steps(cell, tile as u8),
        }
    }

    fn key(&self, tiles: &Tiles) -> impl AsRef<[u64]> {
        [tiles.cells]
    }

    fn bound(&self, tiles: &Tiles) -> Option<u32> {
        Some(tiles.distance.into())
    }
}
