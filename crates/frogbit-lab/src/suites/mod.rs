//! Ready-made sets of instances.

mod file;
mod seeded;

use frogbit::leaper::{Leaper, Tours};
use frogbit::paint::{Game, Position};
use frogbit::{Cell, Size};

pub use self::file::read;
pub(crate) use self::file::read_line;
pub(crate) use self::seeded::{Draw, played};
pub use self::seeded::{
    blanks, blocks, large_mid_games, mid_games, openings, painted, prefixes, tours,
};
use crate::{Error, Instance};

/// The instances of one puzzle.
pub enum Suite {
    /// Of the jumping frog game.
    Paint(Vec<Instance<Position>>),
    /// Of leapers.
    Tours(Vec<Instance<Tours>>),
}

/// The suite that the command line calls `name`. The seeded ones are drawn from `seed`.
pub fn named(name: &str, seed: u64) -> Result<Suite, Error> {
    Ok(Suite::Paint(match (name, name.strip_prefix("starts:")) {
        ("official", _) => official(),
        ("mid-games", _) => mid_games(seed),
        ("large-mid-games", _) => large_mid_games(seed),
        ("openings", _) => openings(seed),
        ("blanks", _) => blanks(seed),
        ("painted", _) => painted(seed),
        ("blocks", _) => blocks(seed),
        ("prefixes", _) => prefixes(seed),
        ("unsolvable", _) => unsolvable(),
        ("knights", _) => return Ok(Suite::Tours(knights())),
        ("tours", _) => return Ok(Suite::Tours(tours(seed))),
        (_, Some(size)) => starts(size.parse()?)?,
        _ => return Err(Error::UnknownSuite(name.into())),
    }))
}

/// The most cells of all the boards of a suite.
const MAX_CELLS: usize = 100_000_000;

fn size(rows: u32, cols: u32) -> Size {
    Size::new(rows, cols).expect("a small board")
}

/// Its name is also its line in a suite file.
fn instance(size: Size, start: Cell, after: &Game) -> Result<Instance<Position>, String> {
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

/// Open knight's tours from every start of 6x6 and 8x8, and from the corner of 100x100.
pub fn knights() -> Vec<Instance<Tours>> {
    let board = |(side, starts)| {
        let size = size(side, side);
        size.cells().take(starts).map(move |start| {
            let problem =
                Tours::new(&Leaper::knight(), size).and_then(|tours| tours.starting_on(start));
            Instance {
                name: format!("knight {size} {start}"),
                group: size.to_string(),
                problem: problem.expect("a small board"),
            }
        })
    };
    [(6, 36), (8, 64), (100, 1)].into_iter().flat_map(board).collect()
}
