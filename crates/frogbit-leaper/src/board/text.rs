//! Board files: a grid of `.` for a cell, `#` for a hole and a number for a clue.

use std::io::{self, Write};
use std::str::FromStr;

use frogbit_engine::board::{Cell, read_grid, read_grid_of_words};

use super::Board;
use crate::notation::write_grid;
use crate::{Clue, Error};

const EXPECTED: &str = ". for a cell, # for a hole or a clue's number";
/// The ways in which people mark a cell whose number is to be found.
const BLANKS: [char; 6] = ['.', '0', '_', '-', '?', '*'];

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Blank(char),
    Hole,
    Number(u32),
}

impl Entry {
    /// A mark may be repeated, to fill a column of this `width`. A longer run is a row of cells, with a label beside it.
    fn of(word: &str, width: usize) -> Option<Self> {
        let mark = word
            .chars()
            .next()
            .filter(|&first| word.len() <= width && word.chars().all(|mark| mark == first));
        match mark {
            Some('#') => Some(Self::Hole),
            Some(mark) if BLANKS.contains(&mark) => Some(Self::Blank(mark)),
            _ => word.parse().ok().filter(|_| !word.starts_with('+')).map(Self::Number),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Where there are numbers, spaces, commas or tabs part the cells, unless each cell is one character.
    fn from_str(text: &str) -> Result<Self, Error> {
        if !text.contains(|mark: char| mark.is_ascii_digit()) {
            let (size, holes) =
                read_grid(text, ". #", |mark| ".#".find(mark).map(|place| place == 1))?;
            return Ok(Self::with_holes(size, |cell| holes[size.index(cell)]));
        }
        let is_gap = |mark: char| mark.is_whitespace() || ",;\"\u{feff}".contains(mark);
        let lines = || {
            text.split(['\n', '\r'])
                .map(|line| line.trim_matches(is_gap))
                .filter(|line| !line.is_empty())
        };
        // A board of one column has no gap, but may have long numbers.
        let is_parted =
            lines().any(|line| line.contains(is_gap)) || lines().any(|line| line.len() == 1);
        let width =
            text.split(|mark: char| !mark.is_ascii_digit()).map(str::len).fold(2, usize::max);
        let (size, entries) = match is_parted {
            true => read_grid_of_words(text, EXPECTED, |word| Entry::of(word, width))?,
            false => read_grid(text, EXPECTED, |mark| Entry::of(mark.encode_utf8(&mut [0; 4]), 1))?,
        };
        // Some write `.` for a hole and `_` for a cell, and some count from 0.
        let mut blanks = entries
            .iter()
            .filter_map(|&entry| if let Entry::Blank(mark) = entry { Some(mark) } else { None });
        if let Some(first) = blanks.next()
            && let Some(other) = blanks.find(|&mark| mark != first)
        {
            return Err(Error::TwoBlanks([first, other]));
        }
        let clue = |(cell, &entry): (Cell, &Entry)| match entry {
            Entry::Number(number) => Some(Clue { number: number as usize, cell }),
            _ => None,
        };
        let board = Self::with_holes(size, |cell| entries[size.index(cell)] == Entry::Hole)
            .with_clues(size.cells().zip(&entries).filter_map(clue))?;
        let lacks_last = board.clues.len() + 1 == board.len && board.cell_of(board.len).is_none();
        if lacks_last && entries.contains(&Entry::Blank('0')) {
            Err(Error::FromZero)
        } else {
            Ok(board)
        }
    }
}

impl Board {
    /// Its board file. Spaces part the cells only if there are clues.
    pub fn to_text(&self) -> String {
        let mut text = Vec::new();
        self.write(&mut text).expect("a vector takes any bytes");
        text.into_iter().map(char::from).filter(|&mark| mark != ' ' || self.has_clues()).collect()
    }

    /// Writes it as a board file, with spaces between the cells.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut clues = self.clues.to_vec();
        clues.sort_unstable_by_key(|clue| clue.cell);
        let entry = |cell| match clues.binary_search_by_key(&cell, |clue| clue.cell) {
            Ok(place) => Ok(clues[place].number as u32),
            Err(_) => Err(self.mark(cell)),
        };
        write_grid(self.size, self.clues.last().map_or(0, |clue| clue.number as u32), entry, out)
    }

    /// What stands for `cell` if it has no number.
    pub(crate) fn mark(&self, cell: Cell) -> char {
        if self.contains(cell) { '.' } else { '#' }
    }
}
