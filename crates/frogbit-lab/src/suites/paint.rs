//! Suites of the jumping frog game.

use std::ops::RangeInclusive;

use frogbit::board::{Directions, Rect};
use frogbit::paint::{self, Board, Colour, Game, Options, Position};
use frogbit::{Cell, Search, Size, Strategy};

use super::seeded::{Draw, size, suite};
use crate::{Error, Instance};

/// The most cells of all the boards of a suite.
pub(super) const MAX_CELLS: usize = 100_000_000;

/// Its name is also its line in a suite file.
pub(super) fn instance(
    size: Size,
    start: Cell,
    after: &Game,
) -> Result<Instance<Position>, String> {
    let blank = Position::new(size, start).map_err(|error| error.to_string())?;
    let problem = blank.after(after).map_err(|error| error.to_string())?;
    Ok(Instance {
        name: format!("{size} {start} {after}").trim_end().into(),
        group: size.to_string(),
        problem,
    })
}

fn blank(size: Size, start: Cell) -> Instance<Position> {
    instance(size, start, &Game::default()).expect("a start on the board")
}

/// IBM's two boards.
pub fn official() -> Vec<Instance<Position>> {
    vec![blank(size(10, 10), Cell::new(4, 4)), blank(size(20, 20), Cell::new(0, 0))]
}

/// Every start of one board.
pub fn starts(size: Size) -> Result<Vec<Instance<Position>>, Error> {
    if size.area().saturating_mul(size.area()) > MAX_CELLS {
        return Err(Error::TooLarge);
    }
    Ok(size.cells().map(|start| blank(size, start)).collect())
}

/// Starts on boards three wide from which no game is known to win. They measure proofs.
pub fn unsolvable() -> Vec<Instance<Position>> {
    let starts =
        |rows| (3..=rows / 2).step_by(2).map(move |row| blank(size(rows, 3), Cell::new(row, 0)));
    (7..=31).step_by(2).flat_map(starts).collect()
}

/// The position after so many random `moves` from a random start, unless the frog gets stuck.
pub(crate) fn played(draw: &mut Draw, size: Size, moves: u32) -> Option<Instance<Position>> {
    let start = draw.cell(size);
    let mut board = blank(size, start).problem.board().clone();
    let moves = (0..moves).map(|_| {
        let mut legal = board.legal_moves();
        legal.nth(draw.0.below(legal.len().max(1))).filter(|&mv| board.play(mv).is_ok())
    });
    instance(size, start, &moves.collect::<Option<Game>>()?).ok()
}

/// 9x9 after 8 random moves from a random start. Some cannot be won, but none is lost at first sight,
/// which would tell no heuristic from another.
pub fn mid_games(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        played(draw, size(9, 9), 8).filter(|new| {
            Search::new(&new.problem).threads(1).find(Strategy::Greedy).stats.nodes > 1
        })
    })
}

/// 12x12 to 20x20, after 10 to 25 random moves that leave the white cells in one piece.
pub fn large_mid_games(seed: u64) -> Vec<Instance<Position>> {
    randomly_played(seed, 12..=20)
}

/// The same on boards with sides of 30 to 200.
pub fn openings(seed: u64) -> Vec<Instance<Position>> {
    randomly_played(seed, 30..=200)
}

fn randomly_played(seed: u64, sides: RangeInclusive<u32>) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let (size, moves) = (draw.size(sides.clone()), draw.among(10..=25));
        played(draw, size, moves).filter(|new| {
            let white = new.problem.board().white();
            white.lowest().flood(&white, Directions::KING) == white
        })
    })
}

/// Blank boards of 2 to 64 by 2 to 5,000 cells, from any start.
pub fn blanks(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = size(draw.among(2..=64), draw.among(2..=5000));
        Some(blank(size, draw.cell(size)))
    })
}

/// Boards with sides of 30 to 200, and 1 to 5 red cells.
pub fn painted(seed: u64) -> Vec<Instance<Position>> {
    with_patches(seed, 5, |draw, board| {
        let cell = Some(draw.cell(board.size()))
            .filter(|&cell| board.colour(cell) == Some(Colour::White))?;
        board.paint(cell, Colour::Red);
        Some(format!(" red {cell}"))
    })
}

/// Boards with sides of 30 to 200, and 1 to 4 red or blue blocks of up to 6x6.
pub fn blocks(seed: u64) -> Vec<Instance<Position>> {
    with_patches(seed, 4, |draw, board| {
        let first = draw.cell(board.size());
        let (word, colour) = [("red", Colour::Red), ("blue", Colour::Blue)][draw.0.below(2)];
        let last = board.size().offset(first, (draw.0.below(6) as i32, draw.0.below(6) as i32))?;
        Rect { first, last }.cells().for_each(|cell| board.paint(cell, colour));
        Some(format!(" {word} {first} to {last}"))
    })
}

/// Large boards with 1 to `most` patches. `paint` draws one, and gives its part of the name.
fn with_patches(
    seed: u64,
    most: u32,
    paint: impl Fn(&mut Draw, &mut Board) -> Option<String>,
) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = draw.size(30..=200);
        let Instance { mut name, group, problem } = blank(size, draw.cell(size));
        let mut board = problem.board().clone();
        for _ in 0..draw.among(1..=most) {
            name += &paint(draw, &mut board)?;
        }
        Some(Instance { name, group, problem: board.into() })
    })
}

/// Boards with sides of 30 to 200, after any number of the moves that `solve` gives.
pub fn prefixes(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = draw.size(30..=200);
        let start = draw.cell(size);
        let report = paint::solve(&blank(size, start).problem, &Options::default()).ok()?;
        let game = report.outcome.game()?;
        instance(size, start, &game[..draw.0.below(game.len())].to_vec().into()).ok()
    })
}
