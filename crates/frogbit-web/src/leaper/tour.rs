//! Tours, with or without clues. A move is the next cell.

use anyhow::Result;
use frogbit::leaper::{self, Error, Flaw, Tours};
use frogbit::{Cell, Outcome, Run, Settings};
use frogbit_draw::leaper::View;
use frogbit_draw::{Format, Picture};

use super::ground::{Ground, read_cells};
use crate::address::{Address, flag, spaced};
use crate::protocol::{Edit, Scene, Square};
use crate::puzzle::{Choice, Fault, Foul, Found, Pasted, Puzzle, counted};

pub(crate) struct Tour {
    ground: Ground,
    tours: Tours,
}

impl Puzzle for Tour {
    type Move = Cell;
    const IMPOSSIBLE: &str = "This board has no such tour";

    fn load(address: &mut Address) -> Result<Self> {
        let ground = Ground::load(address)?;
        let tours = Tours::on(&ground.leaper, ground.board.clone())?;
        Ok(Self {
            ground,
            tours: if flag("closed", &address.closed)? { tours.closed() } else { tours },
        })
    }

    fn read(moves: &str) -> Vec<Option<Cell>> {
        read_cells(moves)
    }

    fn write(moves: &[Cell]) -> String {
        spaced(moves)
    }

    fn check(&self, text: &str) -> Result<Pasted<Cell>> {
        // A few pairs are too little for `verify` to be sure how they count.
        let written = self
            .tours
            .read(text)
            .or_else(|error: Error| self.tours.read_opening(text).or(Err(error)))?;
        let fault = written.verify(&self.tours).err().map(|flaw| {
            let reason = flaw.describe(written.notation, self.tours.size());
            if let Flaw::Missing(..) = flaw {
                Fault::Unfinished(reason)
            } else {
                Fault::Invalid(reason)
            }
        });
        // A closed tour may name its start again.
        let moves = written
            .cells
            .into_iter()
            .take(if fault.is_none() { self.ground.board.len() } else { usize::MAX })
            .collect();
        Ok(Pasted { moves, fault, notation: Some(written.notation.to_string()) })
    }

    fn foul(&self, path: &[Cell]) -> Option<Foul> {
        let flaw = self.tours.verify(path).err()?;
        let after = flaw.place()? - 1;
        Some(Foul {
            after,
            cell: self.ground.index_if_on_board(path[after]),
            reason: flaw.to_string(),
        })
    }

    fn scene(&self, path: &[Cell]) -> Result<Scene> {
        let (board, size, verdict) =
            (&self.ground.board, self.ground.size(), self.tours.verify(path));
        let blank = |cell| Square::new(if board.contains(cell) { "free" } else { "hole" }, "");
        let mut squares = Vec::from_iter(size.cells().map(blank));
        for (place, &cell) in (1..).zip(path) {
            squares[size.index(cell)] =
                Square::new(if place == path.len() { "blue frog" } else { "blue" }, place);
        }
        for clue in board.clues() {
            let square = &mut squares[size.index(clue.cell)];
            square.kind += " clue";
            (square.mark, square.is_legal) =
                (clue.number.to_string(), path.is_empty() && clue.number == 1);
        }
        let status = match verdict {
            Ok(()) => format!("A whole tour of {}!", counted(self.tours.jumps(), "jump")),
            Err(_) if path.is_empty() => "Choose a first cell.".into(),
            Err(Flaw::Missing(count, _)) => format!("{} left.", counted(count, "cell")),
            Err(_) => "The tour does not close.".into(),
        };
        let closing = path.first().filter(|_| self.tours.is_closed() && verdict.is_ok());
        Ok(Scene {
            cols: size.cols(),
            squares,
            path: self.ground.indices(path.iter().chain(closing)),
            focus: path.last().map(|&frog| size.index(frog)),
            status,
            is_won: verdict.is_ok(),
        })
    }

    fn choices(&self, path: &[Cell]) -> Vec<Choice<Cell>> {
        self.ground.choices(path.last().copied())
    }

    fn move_at(&self, _: &[Cell], cell: usize) -> Result<Cell> {
        Ok(self.ground.size().cell(cell))
    }

    fn cell_of(&self, _: &[Cell], next: Cell) -> usize {
        self.ground.size().index(next)
    }

    fn picture(&self, path: &[Cell]) -> Result<Picture> {
        let view = if self.ground.board.clues().is_empty() { View::Path } else { View::Numbers };
        Ok(frogbit_draw::leaper::tour(&self.tours, path, view, Format::Svg)?)
    }

    fn solve(&self, path: &[Cell], settings: Settings) -> Result<Found<Cell>> {
        if let Err(flaw @ Flaw::Open) = self.tours.verify(path) {
            let mut report = Run::start(&settings).report(Outcome::Unsolvable);
            report.obstacle = Some(flaw.to_string());
            return Ok(report);
        }
        let report = leaper::tour(&self.tours.clone().after(path)?, None, &settings);
        Ok(report.map(|outcome| outcome.map(|cells| cells[path.len()..].to_vec())))
    }

    fn edit(&self, address: &mut Address, edit: Edit) -> Result<()> {
        self.ground.edit(address, edit)
    }
}
