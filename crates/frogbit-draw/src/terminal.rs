//! The jumping frog game as text.

use std::fmt;
use std::ops::Range;

use anstyle::{Ansi256Color, Style};
use frogbit::Cell;
use frogbit::paint::{Board, Colour};

/// A board in the symbols of a board file, one space apart.
pub struct Text<'a> {
    /// The board.
    pub board: &'a Board,
    /// Cells that show another symbol.
    pub marks: &'a [(Cell, char)],
    /// Whether to add colour, with ANSI escapes.
    pub coloured: bool,
}

impl Text<'_> {
    /// Some columns of one row.
    pub fn row(&self, row: u32, cols: Range<u32>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            cols.clone().try_for_each(|col| {
                let (symbol, style) = self.look(Cell::new(row, col));
                match col + 1 == cols.end {
                    _ if self.coloured => write!(f, "{style}{symbol} {style:#}"),
                    true => write!(f, "{symbol}"),
                    false => write!(f, "{symbol} "),
                }
            })
        })
    }

    fn look(&self, cell: Cell) -> (char, Style) {
        let on = |background| Ansi256Color(16).on(Ansi256Color(background));
        match (self.marks.iter().find(|&&(marked, _)| marked == cell), self.board.colour(cell)) {
            (Some(&(_, symbol)), _) => (symbol, on(221).bold()),
            _ if cell == self.board.frog() => ('@', on(77).bold()),
            (_, Some(Colour::Blue)) => ('o', on(111)),
            (_, Some(Colour::Red)) => ('#', on(210)),
            _ => ('.', on(255)),
        }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        (0..size.rows()).try_for_each(|row| writeln!(f, "{}", self.row(row, 0..size.cols())))
    }
}
