//! The frog swap on the page: a line with one gap. A move is the cell that a frog leaves.

use anyhow::{Context, Result, anyhow, ensure};
use frogbit::Settings;
use frogbit::swap::{self, Flaw, Move, Spot, Swap};
use frogbit_draw::{Format, Picture};

use crate::protocol::{Address, Square, View, field, flag, spaced};
use crate::puzzle::{Found, Puzzle};

const MAX_FROGS: u32 = 7;

pub(crate) struct Line {
    swap: Swap,
    gap: u32,
    least: usize,
}

impl Line {
    /// Each frog moves into the cell that the one before it left.
    fn moves(&self, cells: &[u32]) -> Vec<Move> {
        let gaps = std::iter::once(&self.gap).chain(cells);
        cells.iter().zip(gaps).map(|(&from, &to)| Move { from, to }).collect()
    }

    /// The line after these moves, and whether it is won.
    fn after(&self, cells: &[u32]) -> Result<(Vec<Spot>, bool)> {
        let mut spots = self.swap.spots().to_vec();
        match self.swap.replay(&self.moves(cells), |_, _, next| spots = next.to_vec()) {
            Err(flaw @ Flaw::Illegal(_)) => Err(anyhow!(
                "{flaw}: a frog slides into the gap, or jumps there over one frog of the other colour, \
                and goes back only if that is allowed"
            )),
            verdict => Ok((spots, verdict.is_ok())),
        }
    }
}

impl Puzzle for Line {
    type Move = u32;

    fn load(address: &mut Address) -> Result<Self> {
        let frogs = |name, text| {
            let count = field(name, text, "3")?;
            ensure!(
                (1..=MAX_FROGS).contains(&count),
                "{name}: the page's limits are 1 and {MAX_FROGS} frogs"
            );
            Ok(count)
        };
        let (red, blue) = (frogs("red", &mut address.red)?, frogs("blue", &mut address.blue)?);
        let swap = Swap::line(red, blue, 1)?.backward(flag("backward", &address.backward)?);
        let shortest =
            swap::solve(&swap, &Settings { threads: Some(1), ..Settings::default() }).outcome;
        Ok(Self {
            least: shortest.game().context("the line has no solution")?.len(),
            swap,
            gap: red,
        })
    }

    fn read(&self, moves: &str) -> Result<Vec<u32>> {
        let words = moves.split([' ', ',', '\t', '\r', '\n']).filter(|word| !word.is_empty());
        words
            .map(|word| word.parse().with_context(|| format!("{word:?} is not a cell's number")))
            .collect()
    }

    fn write(moves: &[u32]) -> String {
        spaced(moves)
    }

    fn view(&self, cells: &[u32]) -> Result<View> {
        let (spots, is_won) = self.after(cells)?;
        let square = |(cell, spot): (u32, &Spot)| {
            let (kind, mark) = match spot {
                Spot::Red => ("red frog", "▶"),
                Spot::Blue => ("blue frog", "◀"),
                Spot::Gap | Spot::Void => ("gap", ""),
            };
            let is_legal = !is_won && self.after(&[cells, &[cell]].concat()).is_ok();
            Square { kind, mark: mark.into(), is_legal }
        };
        let (made, least) = (cells.len(), self.least);
        let status = format!(
            "{}Moves: {made}. The least is {least}.",
            if is_won { "Swapped. " } else { "" }
        );
        let squares = (0..).zip(&spots).map(square).collect();
        Ok(View { cols: spots.len() as u32, squares, path: Vec::new(), status, is_won })
    }

    fn move_at(&self, _: &[u32], cell: usize) -> Result<u32> {
        Ok(cell.try_into()?)
    }

    fn cell_of(&self, _: &[u32], next: u32) -> usize {
        next as usize
    }

    fn picture(&self, cells: &[u32]) -> Result<Picture> {
        ensure!(self.after(cells)?.1, "only a finished swap has a picture");
        Ok(frogbit_draw::swap::solution(&self.swap, &self.moves(cells), Format::Svg)?)
    }

    fn solve(&self, cells: &[u32], settings: Settings) -> Result<Found<u32>> {
        let report = swap::solve_after(&self.swap, &self.moves(cells), &settings)?;
        Ok(report.map(|outcome| outcome.map(|moves| moves.iter().map(|mv| mv.from).collect())))
    }
}
