//! Routes from one cell to another, played against the fewest jumps. A move is the next cell.

use anyhow::{Context, Result};
use frogbit::leaper::{DistanceGrid, Notation, Routes};
use frogbit::{BigUint, Cell, Settings};
use frogbit_draw::leaper::View;
use frogbit_draw::{Format, Picture};

use super::ground::{Ground, read_cells};
use crate::address::{Address, cell, flag, numbers, or_default, spaced};
use crate::protocol::{Edit, Scene, Square};
use crate::puzzle::{Choice, Fault, Foul, Found, Pasted, Puzzle, counted, one_thread};

pub(crate) struct Route {
    ground: Ground,
    start: Cell,
    end: Cell,
    /// The fewest jumps and the number of routes that have so few, unless the end cannot be reached.
    best: Option<(usize, BigUint)>,
    /// Each cell's distance from the start, if that is to be shown.
    distances: Option<DistanceGrid>,
}

impl Route {
    fn frog(&self, moves: &[Cell]) -> Cell {
        moves.last().copied().unwrap_or(self.start)
    }

    fn foul_in(&self, moves: &[Cell], notation: Notation) -> Option<Foul> {
        let name = |cell| notation.name(cell, self.ground.size());
        moves.iter().enumerate().find_map(|(after, &to)| {
            let (from, cell) = (self.frog(&moves[..after]), self.ground.index_if_on_board(to));
            let is_jump = || {
                self.ground
                    .leaper
                    .steps()
                    .into_iter()
                    .any(|step| self.ground.size().offset(from, step) == Some(to))
            };
            let fault = match cell {
                None => "is off the board".into(),
                _ if from == self.end => "comes after the end".into(),
                _ if !self.ground.board.contains(to) => "is a hole".into(),
                _ if !is_jump() => format!("is not one jump from {}", name(from)),
                _ => return None,
            };
            Some(Foul { after, cell, reason: format!("move {}, {}, {fault}", after + 1, name(to)) })
        })
    }
}

impl Puzzle for Route {
    type Move = Cell;
    const IMPOSSIBLE: &str = "No jumps lead from the start to the end";
    const AIMS_AT_FEWEST: bool = true;

    fn load(address: &mut Address) -> Result<Self> {
        address.clues.clear();
        let ground = Ground::load(address)?;
        let mut ends = ground.board.cells().map(|cell| cell.to_string());
        let first = ends.next().unwrap_or_default();
        let last = ends.last().unwrap_or_else(|| first.clone());
        let start = cell(or_default(&mut address.start, &first), ground.size()).context("start")?;
        let end = cell(or_default(&mut address.end, &last), ground.size()).context("end")?;
        let routes = Routes::on(&ground.leaper, ground.board.clone(), start).context("start")?;
        let shortest = routes.count_to(end, &one_thread()).context("end")?.outcome?;
        let best = shortest.game.map(|route| (route.len() - 1, shortest.count));
        let distances =
            flag("distances", &address.distances)?.then(|| routes.distances(&one_thread()).outcome);
        Ok(Self { ground, start, end, best, distances: distances.transpose()? })
    }

    fn read(moves: &str) -> Vec<Option<Cell>> {
        read_cells(moves)
    }

    fn write(moves: &[Cell]) -> String {
        spaced(moves)
    }

    /// The cells are all pairs from 0 or all squares, with the start or without it.
    fn check(&self, text: &str) -> Result<Pasted<Cell>> {
        let has_squares = text.contains(|mark: char| mark.is_ascii_alphabetic());
        let (notation, cells): (_, Option<Vec<_>>) = if has_squares {
            let squares =
                text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
            (
                Notation::Algebraic,
                squares.map(|word| Notation::square(word, self.ground.size())).collect(),
            )
        } else {
            let numbers = numbers(text).filter(|numbers| numbers.len().is_multiple_of(2));
            let pairs = |numbers: Vec<u32>| {
                numbers.chunks(2).map(|pair| Cell::new(pair[0], pair[1])).collect()
            };
            (Notation::Cells { first: 0 }, numbers.map(pairs))
        };
        let cells = cells.context("write the cells as 0,0 1,2 or as a1 b3")?;
        let moves = cells.strip_prefix(&[self.start]).unwrap_or(&cells).to_vec();
        let fault = match self.foul_in(&moves, notation) {
            Some(foul) => Some(Fault::Invalid(foul.reason)),
            None if self.frog(&moves) == self.end => None,
            None => Some(Fault::Unfinished(format!(
                "the route does not reach {}",
                notation.name(self.end, self.ground.size())
            ))),
        };
        Ok(Pasted { moves, fault, notation: Some(notation.to_string()) })
    }

    fn foul(&self, moves: &[Cell]) -> Option<Foul> {
        self.foul_in(moves, Notation::Cells { first: 0 })
    }

    fn scene(&self, moves: &[Cell]) -> Result<Scene> {
        let (size, frog) = (self.ground.size(), self.frog(moves));
        let square = |cell| {
            let kind = match () {
                () if !self.ground.board.contains(cell) => "hole",
                () if cell == frog => "blue frog",
                () if cell == self.end => "end",
                () if cell == self.start || moves.contains(&cell) => "blue",
                () => "free",
            };
            let distance = self.distances.as_ref().and_then(|grid| grid.get(cell));
            Square::new(kind, distance.map(|jumps| jumps.to_string()).unwrap_or_default())
        };
        let made = counted(moves.len(), "jump");
        let status = match &self.best {
            None => format!("{made}."),
            Some((least, _)) if frog == self.end && *least < moves.len() => {
                format!("There in {made}! Fewest: {least}.")
            }
            Some((_, count)) if frog == self.end => {
                format!("{made}: 1 of {} shortest!", roughly(count))
            }
            Some((least, _)) => format!("{made}. The fewest in all is {least}."),
        };
        Ok(Scene {
            cols: size.cols(),
            squares: size.cells().map(square).collect(),
            path: self.ground.indices([&self.start].into_iter().chain(moves)),
            focus: Some(size.index(frog)),
            status,
            is_won: frog == self.end,
        })
    }

    fn choices(&self, moves: &[Cell]) -> Vec<Choice<Cell>> {
        self.ground.choices(Some(self.frog(moves)))
    }

    fn move_at(&self, _: &[Cell], cell: usize) -> Result<Cell> {
        Ok(self.ground.size().cell(cell))
    }

    fn cell_of(&self, _: &[Cell], next: Cell) -> usize {
        self.ground.size().index(next)
    }

    fn picture(&self, moves: &[Cell]) -> Result<Picture> {
        Ok(match self.distances.as_ref().filter(|_| moves.is_empty()) {
            Some(grid) => frogbit_draw::leaper::distances(grid, Format::Svg),
            None => frogbit_draw::leaper::route(
                &self.ground.board,
                &[&[self.start], moves].concat(),
                View::Path,
                Format::Svg,
            ),
        }?)
    }

    fn solve(&self, moves: &[Cell], settings: Settings) -> Result<Found<Cell>> {
        let routes = Routes::on(&self.ground.leaper, self.ground.board.clone(), self.frog(moves))?;
        let report = routes.shortest_to(self.end, &settings)?;
        Ok(report.map(|outcome| outcome.map(|route| route[1..].to_vec())))
    }

    fn edit(&self, address: &mut Address, edit: Edit) -> Result<()> {
        self.ground.edit(address, edit)
    }
}

/// A `count` that fits on a line.
fn roughly(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() <= 6 { digits } else { format!("10^{}+", digits.len() - 1) }
}
