//! The frog swap on the page: a line with one gap. A move is the cell that a frog leaves.

use anyhow::{Context, Result, ensure};
use frogbit::Settings;
use frogbit::swap::{self, Flaw, Move, Spot, Swap};
use frogbit_draw::{Format, Picture};

use crate::address::{Address, flag, numbers, or_default, spaced};
use crate::protocol::{Scene, Square};
use crate::puzzle::{Choice, Fault, Foul, Found, Pasted, Puzzle, counted, one_thread};

const MAX_FROGS: u32 = 7;

pub(crate) struct Line {
    swap: Swap,
    first_gap: u32,
    goes_back: bool,
    least: usize,
}

impl Line {
    /// Each frog moves into the cell that the one before it left.
    fn moves(&self, cells: &[u32]) -> Vec<Move> {
        let gaps = std::iter::once(&self.first_gap).chain(cells);
        cells.iter().zip(gaps).map(|(&from, &to)| Move { from, to }).collect()
    }

    /// The line after the legal moves among these, and their verdict.
    fn after(&self, cells: &[u32]) -> (Vec<Spot>, Result<(), Flaw>) {
        let mut spots = self.swap.spots().to_vec();
        let verdict = self.swap.replay(&self.moves(cells), |_, _, next| spots = next.to_vec());
        (spots, verdict)
    }

    fn gap(&self, cells: &[u32]) -> u32 {
        cells.last().copied().unwrap_or(self.first_gap)
    }

    fn index_if_on_line(&self, cell: u32) -> Option<usize> {
        Some(cell as usize).filter(|&cell| cell < self.swap.spots().len())
    }
}

impl Puzzle for Line {
    type Move = u32;
    const IMPOSSIBLE: &str = "These frogs cannot change places";
    const AIMS_AT_FEWEST: bool = true;

    fn load(address: &mut Address) -> Result<Self> {
        let frogs = |name, text| {
            let count =
                or_default(text, "3").parse().ok().filter(|count| (1..=MAX_FROGS).contains(count));
            count.with_context(|| format!("{name} frogs: give a number from 1 to {MAX_FROGS}"))
        };
        let (red, blue) = (frogs("red", &mut address.red)?, frogs("blue", &mut address.blue)?);
        let goes_back = flag("backward", &address.backward)?;
        let swap = Swap::line(red, blue, 1)?.backward(goes_back);
        let least =
            swap::solve(&swap, &one_thread()).outcome.game().context(Self::IMPOSSIBLE)?.len();
        Ok(Self { swap, first_gap: red, goes_back, least })
    }

    fn read(moves: &str) -> Vec<Option<u32>> {
        let words = moves.split(|mark: char| mark == ',' || mark.is_whitespace());
        words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
    }

    fn write(moves: &[u32]) -> String {
        spaced(moves)
    }

    fn check(&self, text: &str) -> Result<Pasted<u32>> {
        let moves = match printed_moves(text) {
            Some(printed) => {
                let cells = Vec::from_iter(printed.iter().map(|mv| mv.from));
                ensure!(self.moves(&cells) == printed, "one of its moves does not end in the gap");
                cells
            }
            None => numbers(text)
                .context("write the number of the cell that each frog leaves, such as 2 4 5")?,
        };
        let fault = match self.foul(&moves) {
            Some(foul) => Some(Fault::Invalid(foul.reason)),
            None => self.after(&moves).1.err().map(|flaw| Fault::Unfinished(flaw.to_string())),
        };
        Ok(Pasted { moves, fault, notation: None })
    }

    fn foul(&self, cells: &[u32]) -> Option<Foul> {
        let Err(flaw @ Flaw::Illegal(number)) = self.after(cells).1 else { return None };
        let way = if self.goes_back { "" } else { ", and never goes back" };
        let reason = format!(
            "{flaw}: a frog slides into the gap, or jumps there over one frog of the other colour{way}"
        );
        Some(Foul { after: number - 1, cell: self.index_if_on_line(cells[number - 1]), reason })
    }

    fn scene(&self, cells: &[u32]) -> Result<Scene> {
        let (spots, verdict) = self.after(cells);
        let square = |spot: &Spot| match spot {
            Spot::Red => Square::new("red frog", "→"),
            Spot::Blue => Square::new("blue frog", "←"),
            Spot::Gap | Spot::Void => Square::new("gap", ""),
        };
        let (made, least) = (counted(cells.len(), "move"), self.least);
        Ok(Scene {
            cols: spots.len() as u32,
            squares: spots.iter().map(square).collect(),
            path: Vec::new(),
            focus: Some(self.gap(cells) as usize),
            status: match verdict {
                Ok(()) => format!("Done in {made}! Fewest: {least}."),
                Err(_) => format!("{made}. The fewest in all is {least}."),
            },
            is_won: verdict.is_ok(),
        })
    }

    /// The moves of the two frogs on each side of the gap, from left to right.
    fn choices(&self, cells: &[u32]) -> Vec<Choice<u32>> {
        let choice = |(letter, right): (char, i32)| {
            let from = self.gap(cells).checked_add_signed(-right);
            let play = from.and_then(|from| Some((from, self.index_if_on_line(from)?)));
            Choice { letter: Some(letter), step: (0, right), play }
        };
        ('A'..).zip([2, 1, -1, -2]).map(choice).collect()
    }

    fn move_at(&self, _: &[u32], cell: usize) -> Result<u32> {
        Ok(cell.try_into()?)
    }

    fn cell_of(&self, _: &[u32], next: u32) -> usize {
        next as usize
    }

    fn picture(&self, cells: &[u32]) -> Result<Picture> {
        Ok(frogbit_draw::swap::solution(&self.swap, &self.moves(cells), Format::Svg)?)
    }

    fn solve(&self, cells: &[u32], settings: Settings) -> Result<Found<u32>> {
        let report = swap::solve_after(&self.swap, &self.moves(cells), &settings)?;
        Ok(report.map(|outcome| outcome.map(|moves| moves.iter().map(|mv| mv.from).collect())))
    }
}

/// The moves as the command line prints them: in lines that end as `slides 1 to 2`, or as pairs in JSON.
fn printed_moves(text: &str) -> Option<Vec<Move>> {
    if let Ok(pairs) = serde_json::from_str::<Vec<[u32; 2]>>(text) {
        return Some(pairs.into_iter().map(|[from, to]| Move { from, to }).collect());
    }
    let of_line = |line: &str| {
        let (before, to) = line.split_once(" to ")?;
        Some(Move { from: before.rsplit(' ').next()?.parse().ok()?, to: to.trim().parse().ok()? })
    };
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.ends_with("start"));
    lines.map(of_line).collect()
}
