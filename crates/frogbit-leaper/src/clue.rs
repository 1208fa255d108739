//! The numbers that a board gives in advance, as in Hidato.

use std::fmt;

use frogbit_engine::board::Cell;

/// A cell whose place in a tour is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clue {
    /// Its place, from 1.
    pub number: usize,
    /// The cell.
    pub cell: Cell,
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "number {} on {}", self.number, self.cell)
    }
}
