//! A leaper on its board, which tours and routes share.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use frogbit::leaper::{Board, Clue, Leaper};
use frogbit::{Cell, Size};

use crate::address::{Address, list, or_default, size, spaced, words};
use crate::protocol::Edit;
use crate::puzzle::Choice;

/// The jumps of a leaper have letters if these are enough. Later letters are the keys of the page.
const LETTERS: &str = "ABCDEFGHIJKLMNOP";

pub(super) struct Ground {
    pub(super) leaper: Leaper,
    pub(super) board: Board,
}

impl Ground {
    pub(super) fn load(address: &mut Address) -> Result<Self> {
        let size = size(&mut address.size, "8")?;
        let jumps: Vec<Cell> = list(or_default(&mut address.jumps, "1,2"))
            .ok()
            .context("jumps: write each as two numbers, such as 1,2 0,3")?;
        let leaper = Leaper::new(jumps.iter().map(|jump| (jump.row, jump.col))).context("jumps")?;
        let holes = list(&address.holes).context("holes")?.into_iter().map(|hole| size.check(hole));
        let holes: BTreeSet<_> = holes.collect::<Result<_, _>>().context("holes")?;
        let clue = |word: &String| {
            let (number, cell) = word.split_once(':')?;
            Some(Clue { number: number.parse().ok()?, cell: cell.parse().ok()? })
        };
        let clues: Option<Vec<_>> = words(&address.clues).iter().map(clue).collect();
        let clues = clues.context("clues: write each as NUMBER:ROW,COL")?;
        Ok(Self {
            leaper,
            board: Board::with_holes(size, |cell| holes.contains(&cell)).with_clues(clues)?,
        })
    }

    pub(super) fn size(&self) -> Size {
        self.board.size()
    }

    pub(super) fn indices<'a>(&self, cells: impl IntoIterator<Item = &'a Cell>) -> Vec<usize> {
        cells.into_iter().map(|&cell| self.size().index(cell)).collect()
    }

    pub(super) fn index_if_on_board(&self, cell: Cell) -> Option<usize> {
        self.size().contains(cell).then(|| self.size().index(cell))
    }

    /// The jumps of a `frog`, clockwise from the right as in the jumping frog game.
    pub(super) fn choices(&self, frog: Option<Cell>) -> Vec<Choice<Cell>> {
        let angle =
            |&(down, right): &(i32, i32)| f64::from(down).atan2(right.into()).rem_euclid(TAU);
        let mut steps = self.leaper.steps();
        steps.sort_by(|one, other| angle(one).total_cmp(&angle(other)));
        let mut letters = if steps.len() <= LETTERS.len() { LETTERS } else { "" }.chars();
        let choice = |step| {
            let landing = frog.and_then(|frog| self.size().offset(frog, step));
            Choice {
                letter: letters.next(),
                step,
                play: landing.map(|cell| (cell, self.size().index(cell))),
            }
        };
        steps.into_iter().map(choice).collect()
    }

    pub(super) fn edit(&self, address: &mut Address, edit: Edit) -> Result<()> {
        let (size, mut clues) = (self.size(), self.board.clues().to_vec());
        let mut board = self.board.clone();
        match edit {
            Edit::Hole(index) => {
                let tapped = size.cell(index);
                board =
                    Board::with_holes(size, |cell| self.board.contains(cell) == (cell == tapped));
                clues.retain(|clue| clue.cell != tapped);
            }
            Edit::Clue { cell, number } => {
                match clues.iter().position(|clue| size.index(clue.cell) == cell) {
                    Some(place) => drop(clues.remove(place)),
                    None => {
                        let number =
                            number.trim().parse().ok().context("give the clue's number first")?;
                        clues.push(Clue { number, cell: size.cell(cell) });
                    }
                }
            }
            Edit::Start(cell) => {
                (address.start, address.moves) = (size.cell(cell).to_string(), String::new())
            }
            Edit::End(cell) => {
                (address.end, address.moves) = (size.cell(cell).to_string(), String::new())
            }
            Edit::Board(text) => {
                board = text.parse()?;
                clues = board.clues().to_vec();
                *address = address
                    .with_form(Address { size: board.size().to_string(), ..address.clone() });
                address.moves.clear();
            }
        }
        ensure!(!board.is_empty(), "a board needs at least one cell");
        address.holes = spaced(board.size().cells().filter(|&cell| !board.contains(cell)));
        address.clues = spaced(clues.iter().map(|clue| format!("{}:{}", clue.number, clue.cell)));
        Ok(())
    }
}

/// The cells of a link, with `None` for a word that is none.
pub(super) fn read_cells(moves: &str) -> Vec<Option<Cell>> {
    words(moves).iter().map(|word| word.parse().ok()).collect()
}
