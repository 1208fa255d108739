//! Builds additive pattern databases for the 15-puzzle, and solves it with them (Korf and Felner, 2002).
//!
//! A pattern is the puzzle with only some tiles told apart. Moving any other tile is free, so each
//! real move is paid for in exactly one pattern, and the patterns' distances add up to a bound.

use std::ops::Range;

use frogbit::{Cost, Distances, Puzzle, Search, Stop};

/// The cell of each tile. Tile 0 is the gap.
type Places = [u8; 16];

/// The tiles that are told apart. It starts from the goal, since every move can be undone.
struct Pattern(Range<usize>);

const WHOLE: Pattern = Pattern(1..16);

impl Pattern {
    fn tile_on(&self, places: &Places, cell: u8) -> Option<usize> {
        self.0.clone().find(|&tile| places[tile] == cell)
    }
}

impl Puzzle for Pattern {
    type State = Places;
    /// The cell that the gap goes to.
    type Move = u8;

    fn start(&self) -> Places {
        std::array::from_fn(|tile| tile as u8)
    }

    fn is_goal(&self, places: &Places) -> bool {
        *places == self.start()
    }

    fn moves(&self, &[gap, ..]: &Places, visit: impl FnMut(u8)) {
        let is_next = |&cell: &u8| (cell / 4).abs_diff(gap / 4) + (cell % 4).abs_diff(gap % 4) == 1;
        (0..16).filter(is_next).for_each(visit);
    }

    fn play(&self, places: &Places, cell: u8) -> Places {
        let mut next = *places;
        next[self.tile_on(places, cell).unwrap_or(0)] = places[0];
        next[0] = cell;
        next
    }

    fn key(&self, places: &Places) -> impl AsRef<[u64]> {
        [places[self.0.clone()]
            .iter()
            .fold(u64::from(places[0]), |key, &cell| key << 4 | u64::from(cell))]
    }

    fn cost(&self, places: &Places, cell: u8) -> impl Cost {
        u32::from(self.tile_on(places, cell).is_some())
    }
}

struct Fifteen<'a> {
    start: Places,
    databases: Vec<Distances<'a, Pattern>>,
}

impl Puzzle for Fifteen<'_> {
    type State = Places;
    type Move = u8;

    fn start(&self) -> Places {
        self.start
    }

    fn is_goal(&self, places: &Places) -> bool {
        WHOLE.is_goal(places)
    }

    fn moves(&self, places: &Places, visit: impl FnMut(u8)) {
        WHOLE.moves(places, visit);
    }

    fn play(&self, places: &Places, cell: u8) -> Places {
        WHOLE.play(places, cell)
    }

    fn key(&self, places: &Places) -> impl AsRef<[u64]> {
        WHOLE.key(places)
    }

    fn bound(&self, places: &Places) -> Option<u32> {
        self.databases.iter().map(|database| database.get(places).map(|moves| moves as u32)).sum()
    }
}

/// The fewest moves for `tiles`, which are in reading order.
fn fewest_moves(tiles: [u8; 16]) -> Result<Option<u64>, Stop> {
    let patterns = [1..4, 4..8, 8..12, 12..16].map(Pattern);
    let databases = patterns.iter().map(|pattern| Search::new(pattern).distances().outcome);
    let mut start = [0; 16];
    (0..).zip(tiles).for_each(|(cell, tile)| start[usize::from(tile)] = cell);
    Ok(Search::new(&Fifteen { start, databases: databases.collect::<Result<_, _>>()? })
        .shortest()
        .cost)
}

/// Number 12 of Korf's hundred instances (1985).
const KORF_12: [u8; 16] = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];

fn main() -> Result<(), Stop> {
    fewest_moves(KORF_12)?.inspect(|moves| println!("{moves} moves"));
    Ok(())
}

#[test]
fn matches_the_published_length() {
    assert_eq!(fewest_moves(KORF_12), Ok(Some(45)));
}
