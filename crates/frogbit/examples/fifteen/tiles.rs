//! A position of the 15-puzzle, and its Manhattan distance.

use std::str::FromStr;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tiles {
    /// The tile on each cell, in four bits.
    pub(crate) cells: u64,
    pub(crate) gap: u32,
    /// The steps of all the tiles from their places.
    pub(crate) distance: u32,
}

pub(crate) const fn steps(from: u32, to: u32) -> u32 {
    (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4)
}

impl Tiles {
    /// Each move swaps two cells and takes the gap one step, so the two parities change together.
    pub(crate) fn is_solvable(&self) -> bool {
        let tile = |cell: u32| self.cells >> (4 * cell) & 15;
        let inversions =
            (0..16).flat_map(|cell| (0..cell).filter(move |&before| tile(before) > tile(cell)));
        inversions.count() as u32 % 2 == steps(self.gap, 0) % 2
    }
}

impl FromStr for Tiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tiles: Vec<u32> =
            text.split_whitespace().map(|tile| tile.parse().unwrap_or(16)).collect();
        if tiles.len() != 16 || !(0..16).all(|tile| tiles.contains(&tile)) {
            return Err("give each tile from 0 to 15 once");
        }
        let placed = || (0..).zip(tiles.iter().copied()).filter(|&(_, tile)| tile != 0);
        Ok(Self {
            cells: placed().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum(),
            gap: tiles.iter().take_while(|&&tile| tile != 0).count() as u32,
            distance: placed().map(|(cell, tile)| steps(cell, tile)).sum(),
        })
    }
}
