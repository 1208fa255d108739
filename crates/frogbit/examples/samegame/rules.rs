//! SameGame on 15x15 with five colours.
//!
//! A move takes a group of n touching tiles of one colour, at least two, and scores (n - 2)^2. The tiles above fall, and empty
//! columns close up. When no group is left, an empty board scores 1,000 more. Otherwise the n tiles of each colour cost (n - 2)^2.

use frogbit::solver::Rng;
use frogbit::{Puzzle, Score};

const SIDE: usize = 15;
const COLOURS: usize = 5;
const CLEARED: i64 = 1000;
/// What a beam counts against each tile that touches none of its colour.
const LONE_TILE: i64 = 15;
/// The lowest bit of each tile's four.
const TILES: u64 = u64::MAX / 15;

#[derive(Clone, Copy)]
pub(crate) struct Board {
    /// The tiles of each column from the bottom up, in four bits each. Colours count from 1.
    columns: [u64; SIDE],
    /// The tiles of each colour.
    left: [u8; COLOURS],
    is_over: bool,
}

/// The first tile of a group: its column, and its row from the bottom.
pub(crate) type Click = (u8, u8);

/// Some tiles, as the lowest bit of each.
type Tiles = [u64; SIDE];

/// The tiles of `one` that have the same colour in `other`.
fn alike(one: u64, other: u64) -> u64 {
    let any = |word: u64| (word | word >> 1 | word >> 2) & TILES;
    any(one) & !any(one ^ other)
}

fn points(tiles: u8) -> i64 {
    (i64::from(tiles) - 2).max(0).pow(2)
}

impl Board {
    pub(crate) fn random(seed: u64) -> Self {
        let (mut rng, mut columns, mut left) = (Rng::new(seed), [0; SIDE], [0; COLOURS]);
        for tile in 0..SIDE * SIDE {
            let colour = rng.below(COLOURS);
            columns[tile / SIDE] |= (colour as u64 + 1) << (4 * (tile % SIDE));
            left[colour] += 1;
        }
        Self::new(columns, left)
    }

    fn new(columns: [u64; SIDE], left: [u8; COLOURS]) -> Self {
        let mut board = Self { columns, left, is_over: false };
        board.is_over = (0..SIDE).all(|column| board.first_of_pairs(column) == 0);
        board
    }

    /// The tiles of a column that touch one of their colour above them or to their right.
    fn first_of_pairs(&self, column: usize) -> u64 {
        let tiles = self.columns[column];
        alike(tiles, tiles >> 4) | alike(tiles, self.columns.get(column + 1).copied().unwrap_or(0))
    }

    /// Adds to `group` those tiles of `column` that have its `colour` and touch the `seeds`, and all that they lead to.
    fn flood(&self, colour: u64, column: usize, seeds: u64, group: &mut Tiles) {
        let Some(&tiles) = self.columns.get(column) else { return };
        let free = alike(tiles, colour * TILES) & !group[column];
        let (mut reached, mut before) = (seeds & free, 0);
        while reached != before {
            (reached, before) = (reached | (reached << 4 | reached >> 4) & free, reached);
        }
        if reached != 0 {
            group[column] |= reached;
            self.flood(colour, column.wrapping_sub(1), reached, group);
            self.flood(colour, column + 1, reached, group);
        }
    }

    fn colour(&self, (column, row): Click) -> u64 {
        self.columns[usize::from(column)] >> (4 * row) & 15
    }

    /// A guess of the score to come. It saves the commonest colour for one great move, and keeps tiles in groups.
    pub(crate) fn promise(&self) -> i64 {
        let tiles_of = |column: usize| self.columns.get(column).copied().unwrap_or(0);
        let lone = |column: usize| {
            let tiles = self.columns[column];
            let paired = self.first_of_pairs(column)
                | alike(tiles, tiles << 4)
                | alike(tiles, tiles_of(column.wrapping_sub(1)));
            i64::from((alike(tiles, tiles) & !paired).count_ones())
        };
        points(self.left.into_iter().max().unwrap_or(0))
            - LONE_TILE * (0..SIDE).map(lone).sum::<i64>()
    }

    /// What each colour would score as one group.
    fn potential(&self) -> i64 {
        self.left.into_iter().map(points).sum()
    }
}

pub(crate) struct SameGame(pub(crate) Board);

impl Puzzle for SameGame {
    type State = Board;
    type Move = Click;
    const REPEATS: bool = false;

    fn start(&self) -> Board {
        self.0
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.is_over
    }

    fn moves(&self, board: &Board, mut visit: impl FnMut(Click)) {
        let mut listed = [0; SIDE];
        for column in 0..SIDE {
            let pairs = board.first_of_pairs(column);
            while pairs & !listed[column] != 0 {
                let bit = (pairs & !listed[column]).trailing_zeros();
                let click = (column as u8, bit as u8 / 4);
                board.flood(board.colour(click), column, 1 << bit, &mut listed);
                visit(click);
            }
        }
    }

    fn play(&self, board: &Board, click @ (column, row): Click) -> Board {
        let (colour, mut group) = (board.colour(click), [0; SIDE]);
        board.flood(colour, column.into(), 1 << (4 * row), &mut group);
        let (mut columns, mut filled, mut left) = ([0; SIDE], 0, board.left);
        for (mut tiles, mut taken) in board.columns.into_iter().zip(group) {
            while let Some(highest) = taken.checked_ilog2() {
                let below = (1 << highest) - 1;
                (tiles, taken) = (tiles & below | tiles >> 4 & !below, taken & below);
                left[colour as usize - 1] -= 1;
            }
            columns[filled] = tiles;
            filled += usize::from(tiles != 0);
        }
        Board::new(columns, left)
    }

    fn key(&self, board: &Board) -> impl AsRef<[u64]> {
        &board.columns
    }

    fn score(&self, before: &Board, click: Click, after: &Board) -> impl Score {
        let colour = before.colour(click) as usize - 1;
        let at_the_end = match after {
            Board { is_over: false, .. } => 0,
            Board { left: [0, 0, 0, 0, 0], .. } => CLEARED,
            _ => -after.potential(),
        };
        points(before.left[colour] - after.left[colour]) + at_the_end
    }

    fn upper_bound(&self, board: &Board) -> Option<i64> {
        Some(board.potential() + CLEARED)
    }
}
