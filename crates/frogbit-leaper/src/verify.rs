//! Checking a tour.

use std::fmt;

use frogbit_engine::board::{Cell, Size};
use hashbrown::HashMap;

use crate::{Clue, Notation, Tours};

/// Why a list of cells is not one of the tours asked for. Places count from 1.
///
/// ```
/// use frogbit_leaper::{Flaw, Leaper, Tours};
///
/// let tours = Tours::new(&Leaper::knight(), "5".parse()?)?;
/// assert!(matches!(tours.verify(&["0,0".parse()?]), Err(Flaw::Missing(24, _))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It begins elsewhere than on this cell.
    WrongStart(Cell),
    /// It ends elsewhere than on this cell.
    WrongEnd(Cell),
    /// The cell in this place is a hole.
    Hole(usize, Cell),
    /// The cell in this place is off the board.
    OffBoard(usize, Cell),
    /// The cell in this place came before.
    Repeated(usize, Cell),
    /// The cell in this place is no jump from the one before.
    NoJump(usize, Cell, Cell),
    /// The cell in this place breaks this clue: it has the clue's number or its cell, but not both.
    Clue(usize, Cell, Clue),
    /// So many cells are missing, and this is the first.
    Missing(usize, Cell),
    /// In a grid, no cell has this place, or several have.
    Unnumbered(usize),
    /// It should be closed.
    Open,
}

impl Flaw {
    /// The place of the cell that is at fault, if one is. The cells before it are a legal beginning.
    pub fn place(self) -> Option<usize> {
        match self {
            Self::WrongStart(_) => Some(1),
            Self::Hole(place, _)
            | Self::OffBoard(place, _)
            | Self::Repeated(place, _)
            | Self::NoJump(place, ..)
            | Self::Clue(place, ..) => Some(place),
            Self::WrongEnd(_) | Self::Missing(..) | Self::Unnumbered(_) | Self::Open => None,
        }
    }

    /// What is wrong, in the words of `notation` on a board of `size`.
    pub fn describe(self, notation: Notation, size: Size) -> String {
        let name = |cell| notation.name(cell, size);
        let number = |place: usize| match notation {
            Notation::Grid { first } => format!("number {}", place - 1 + first as usize),
            _ => format!("cell {place} of the tour"),
        };
        let at = |place, cell| format!("{}, {},", number(place), name(cell));
        match self {
            Self::WrongStart(start) => format!("the tour does not start on {}", name(start)),
            Self::WrongEnd(end) => format!("the tour does not end on {}", name(end)),
            Self::Hole(place, cell) => format!("{} is a hole", at(place, cell)),
            Self::OffBoard(place, cell) => format!("{} is off the board", at(place, cell)),
            Self::Repeated(place, cell) => format!("{} was already visited", at(place, cell)),
            Self::NoJump(place, cell, from) => {
                let from = match notation {
                    Notation::Grid { .. } => format!("{}, {}", number(place - 1), name(from)),
                    _ => name(from),
                };
                format!("{} is not one jump from {from}", at(place, cell))
            }
            Self::Clue(place, cell, clue) => {
                format!(
                    "{} breaks the clue that puts {} on {}",
                    at(place, cell),
                    clue.number,
                    name(clue.cell)
                )
            }
            Self::Missing(count, first) => {
                format!("the tour leaves out {count} of the cells, the first being {}", name(first))
            }
            Self::Unnumbered(place) => format!("{} is missing, or stands twice", number(place)),
            Self::Open => {
                "the tour is not closed: no new jump leads from its last cell to its first".into()
            }
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Pairs do not depend on the size.
        f.write_str(&self.describe(Notation::Cells { first: 0 }, Size::ONE))
    }
}

impl std::error::Error for Flaw {}

impl Tours {
    /// Checks that `cells` is one of these tours.
    pub fn verify(&self, cells: &[Cell]) -> Result<(), Flaw> {
        let size = self.size();
        if let Some(start) = self.start.filter(|start| cells.first() != Some(start)) {
            return Err(Flaw::WrongStart(start));
        }
        let is_jump = |from, to| self.leaper.joins(from, to);
        let mut visited = self.board().hole_bits();
        let by_cell =
            HashMap::<_, _>::from_iter(self.board().clues().iter().map(|&clue| (clue.cell, clue)));
        let mut by_number = self.board().clues().iter().copied().peekable();
        for (index, &cell) in cells.iter().enumerate() {
            if !size.contains(cell) {
                return Err(Flaw::OffBoard(index + 1, cell));
            } else if !self.board().contains(cell) {
                return Err(Flaw::Hole(index + 1, cell));
            } else if visited.replace(size.index(cell), true) {
                return Err(Flaw::Repeated(index + 1, cell));
            } else if index > 0 && !is_jump(cells[index - 1], cell) {
                return Err(Flaw::NoJump(index + 1, cell, cells[index - 1]));
            }
            let clue = by_number
                .next_if(|clue| clue.number == index + 1)
                .or_else(|| by_cell.get(&cell).copied());
            if let Some(clue) = clue.filter(|&clue| clue != Clue { number: index + 1, cell }) {
                return Err(Flaw::Clue(index + 1, cell, clue));
            }
        }
        match (visited.first_zero(), cells) {
            (Some(first), _) => Err(Flaw::Missing(visited.count_zeros(), size.cell(first))),
            (_, &[.., last]) if self.end.is_some_and(|end| end != last) => {
                Err(Flaw::WrongEnd(self.end.unwrap_or(last)))
            }
            (_, &[first, _, .., last]) if is_jump(last, first) => Ok(()),
            _ if self.closed => Err(Flaw::Open),
            _ => Ok(()),
        }
    }
}
