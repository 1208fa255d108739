//! Reading and checking a tour.

use bitvec::prelude::*;
use frogbit_board::{Cell, numbered_lines};

use crate::{Error, Tours};

/// Why a list of cells is not one of the tours asked for. Places count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It begins elsewhere than on this cell.
    #[error("the tour does not start on {0}")]
    WrongStart(Cell),
    /// The cell in this place is off the board.
    #[error("cell {0} of the tour, {1}, is off the board")]
    OffBoard(usize, Cell),
    /// The cell in this place came before.
    #[error("cell {0} of the tour, {1}, was already visited")]
    Repeated(usize, Cell),
    /// The cell in this place is no jump from the one before.
    #[error("cell {0} of the tour, {1}, is not one jump from {2}")]
    NoJump(usize, Cell, Cell),
    /// So many cells are missing, and this is the first.
    #[error("the tour leaves out {0} of the cells, the first being {1}")]
    Missing(usize, Cell),
    /// It should be closed.
    #[error("the tour is not closed: no new jump leads from its last cell to its first")]
    Open,
}

/// Reads one cell from each line that is not blank.
pub fn read_cells(text: &str) -> Result<Vec<Cell>, Error> {
    // A spreadsheet quotes cells, and pads rows with separators.
    let is_padding = |mark: char| mark.is_whitespace() || mark == ',' || mark == ';';
    let bare = numbered_lines(text)
        .map(|(line, cell)| (line, cell.trim_end_matches(is_padding).replace('"', "")));
    let cells = bare.filter(|(_, cell)| !cell.is_empty());
    cells.map(|(line, cell)| cell.parse().map_err(|cause| Error::Line { line, cause })).collect()
}

impl Tours {
    /// Checks that `cells` is one of these tours.
    pub fn verify(&self, cells: &[Cell]) -> Result<(), Flaw> {
        let size = self.size();
        if let Some(start) = self.start.filter(|start| cells.first() != Some(start)) {
            return Err(Flaw::WrongStart(start));
        }
        let is_jump = |from: Cell, to: Cell| {
            let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
            self.leaper.jumps().contains(&(down.min(right), down.max(right)))
        };
        let mut visited = bitvec![0; size.area()];
        for (index, &cell) in cells.iter().enumerate() {
            if !size.contains(cell) {
                return Err(Flaw::OffBoard(index + 1, cell));
            } else if visited.replace(size.index(cell), true) {
                return Err(Flaw::Repeated(index + 1, cell));
            } else if index > 0 && !is_jump(cells[index - 1], cell) {
                return Err(Flaw::NoJump(index + 1, cell, cells[index - 1]));
            }
        }
        match (visited.first_zero(), cells) {
            (Some(first), _) => Err(Flaw::Missing(visited.count_zeros(), size.cell(first))),
            (_, &[first, _, .., last]) if is_jump(last, first) => Ok(()),
            _ if self.closed => Err(Flaw::Open),
            _ => Ok(()),
        }
    }
}
