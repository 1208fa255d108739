//! A tour that was read, and its verdict.

use frogbit_engine::board::Cell;

use crate::{Flaw, Notation, Tours};

/// A tour as someone wrote it, right or wrong.
///
/// ```
/// use frogbit_leaper::{Leaper, Notation, Tours};
///
/// let tours = Tours::new(&Leaper::knight(), "3x4".parse()?)?;
/// let written = tours.read("1 4 7 10\n12 9 2 5\n3 6 11 8")?;
/// assert_eq!(written.notation, Notation::Grid { first: 1 });
/// assert_eq!(written.verify(&tours), Ok(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// Its cells, as far as a grid numbers them without a gap.
    pub cells: Vec<Cell>,
    /// How it was written.
    pub notation: Notation,
}

impl Written {
    /// Checks that it is one of `tours`, and gives its number of jumps. A closed tour may name its
    /// start again at the end. [`Flaw::describe`] puts a flaw in the same notation.
    pub fn verify(&self, tours: &Tours) -> Result<usize, Flaw> {
        let (cells, area) = (&self.cells[..], tours.board().len());
        if cells.len() == area + 1 && cells[0] == cells[area] {
            return tours.clone().closed().verify(&cells[..area]).map(|()| area);
        }
        match tours.verify(cells) {
            Err(Flaw::Missing(..) | Flaw::WrongStart(_))
                if cells.len() < area && matches!(self.notation, Notation::Grid { .. }) =>
            {
                Err(Flaw::Unnumbered(cells.len() + 1))
            }
            verdict => verdict.map(|()| tours.jumps()),
        }
    }
}
