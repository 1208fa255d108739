//! Ready-made sets of instances.

use frogbit::leaper::{Leaper, Tours};
use frogbit::paint::{Game, Position};
use frogbit::{Cell, Rng, Search, Size, Strategy, numbered_lines};

use crate::{Error, Instance};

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

/// A hundred 9x9 positions, each 8 random moves from a random start. Some cannot be won, but
/// none is lost at first sight, which would tell no heuristic from another.
pub fn mid_games(seed: u64) -> Vec<Instance<Position>> {
    let (size, mut rng, mut instances) = (size(9, 9), Rng::new(seed), Vec::<Instance<_>>::new());
    while instances.len() < 100 {
        let start = size.cell(rng.below(size.area()));
        let mut board = blank(size, start).problem.board().clone();
        let moves = (0..8).map(|_| {
            let mut legal = board.legal_moves();
            legal.nth(rng.below(legal.len().max(1))).filter(|&mv| board.play(mv).is_ok())
        });
        let drawn =
            moves.collect::<Option<Game>>().and_then(|after| instance(size, start, &after).ok());
        let is_open = |new: &Instance<Position>| {
            Search::new(&new.problem).threads(1).find(Strategy::Greedy).stats.nodes > 1
        };
        instances.extend(
            drawn.filter(is_open).filter(|new| instances.iter().all(|old| old.name != new.name)),
        );
    }
    instances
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

/// Reads one position of the jumping frog game from each line: `SIZE [R,C] [MOVES]`, with or
/// without the words `--start` and `--after`, or as the fields of a spreadsheet under an optional
/// header. A `#` begins a comment.
pub fn read(text: &str) -> Result<Vec<Instance<Position>>, Error> {
    let (mut instances, mut cells) = (Vec::new(), 0);
    for (line, text) in numbered_lines(text) {
        let words = text.split('#').next().unwrap_or("");
        let words = words.replace("--start", " ").replace("--after", " ").replace('"', " ");
        let words = words.trim_matches(is_separator);
        if !(words.is_empty() || instances.is_empty() && is_header(words)) {
            let instance = read_line(words).map_err(|cause| Error::Line { line, cause })?;
            cells += instance.problem.board().size().area().max(100);
            instances.push(instance);
        }
        if cells > MAX_CELLS {
            return Err(Error::TooLarge);
        }
    }
    Ok(instances)
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

/// Every position has a size, and so a digit.
fn is_header(line: &str) -> bool {
    let line = line.to_lowercase();
    ["size", "board"].iter().any(|word| line.starts_with(word)) && !line.contains(char::is_numeric)
}

fn read_line(line: &str) -> Result<Instance<Position>, String> {
    let (size, rest) = line.split_once(is_separator).unwrap_or((line, ""));
    let (start, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let start = start.trim_matches(is_separator);
    let size = size.parse().map_err(|error: frogbit::GeometryError| error.to_string())?;
    let start = if start.is_empty() {
        Cell::default()
    } else {
        start.parse().map_err(|error: frogbit::GeometryError| error.to_string())?
    };
    let after =
        after.parse().map_err(|_| format!("{after:?} is not a list of the moves A to H"))?;
    instance(size, start, &after)
}
