//! Reading a tour in whichever notation it was published.

mod headings;
mod opening;
mod readings;
mod scan;
mod tokens;
mod written;

use frogbit_engine::board::Cell;

use self::readings::{Reading, cell_numbers, readings};
use self::scan::Scan;
pub use self::written::Written;
use crate::{Error, Flaw, Notation, Tours};

impl Tours {
    /// Reads a numbered grid, algebraic squares, pairs of row and column, or the numbers of cells, from
    /// 0 or from 1. A title, a header, labels, move numbers and punctuation are passed over.
    ///
    /// Each reading that fits the text is tried, and one that is a tour is taken. If none is, the result
    /// is the one whose notation is certain, and else [`Error::Unclear`].
    pub fn read(&self, text: &str) -> Result<Written, Error> {
        let scan = Scan::of(text, self.board())?;
        let mut flawed = Vec::new();
        for reading in readings(text, &scan, self.board())? {
            match reading.written.verify(self) {
                Ok(_) => return Ok(reading.written),
                Err(flaw) => flawed.push((reading, flaw)),
            }
        }
        // A list in lines as wide as the board looks like a grid.
        if scan.squares.is_empty()
            && let Some(list) = cell_numbers(&scan.numbers, self.board())
            && list.verify(self).is_ok()
        {
            return Ok(list);
        }
        let Some(place) = self.certain(&flawed) else {
            let describe = |(Reading { written, .. }, flaw): &(Reading, Flaw)| {
                format!("as {}, {}", written.notation, flaw.describe(written.notation, self.size()))
            };
            let flaws = Vec::from_iter(flawed.iter().map(describe)).join("; ");
            return Err(Error::Unclear(format!(
                "the notation is unclear, and no reading is a tour: {flaws}"
            )));
        };
        let (Reading { written, .. }, flaw) = flawed.swap_remove(place);
        let may_lack_first = written.cells.len() < self.board().len()
            && matches!(flaw, Flaw::Missing(..) | Flaw::WrongStart(_));
        scan.doubt(written.cells.len(), may_lack_first)
            .or_else(|| self.rival(&written, &scan).map(String::from))
            .map_or(Ok(written), |doubt| Err(Error::Unclear(doubt)))
    }

    /// How else the text of a flawed tour may have been meant, if that would make it a tour.
    fn rival(&self, &Written { ref cells, notation }: &Written, scan: &Scan) -> Option<&str> {
        let is_tour = |cells| Written { cells, notation }.verify(self).is_ok();
        let is_tour_as =
            |turn: &dyn Fn(Cell) -> Cell| is_tour(cells.iter().copied().map(turn).collect());
        let from_below = |cell: Cell| Cell::new(self.size().rows() - 1 - cell.row, cell.col);
        match notation {
            Notation::Cells { .. }
                if cells.len() > self.board().len() && is_tour(cells[1..].to_vec()) =>
            {
                Some("the first pair may be a header, and without it the rest is a tour")
            }
            Notation::Cells { .. } if scan.has_axes && is_tour_as(&Cell::transposed) => {
                Some("this is a tour only if x is the column: if it is, write the header col,row")
            }
            Notation::Numbers { .. } if is_tour_as(&from_below) => Some(
                "this is a tour only if its cells are numbered from the bottom row, not the top",
            ),
            _ => None,
        }
    }

    /// Which of some readings is certain. The layout of the text may show that, and so may the jumps:
    /// under a wrong notation, few of the steps are legal.
    fn certain(&self, readings: &[(Reading, Flaw)]) -> Option<usize> {
        let places = |holds: &dyn Fn(&Reading) -> bool| {
            Vec::from_iter((0..readings.len()).filter(|&place| holds(&readings[place].0)))
        };
        let by_layout = places(&|reading| reading.suits_layout);
        let by_jumps = places(&|reading| self.mostly_jumps(&reading.written));
        let place = match (&by_layout[..], &by_jumps[..]) {
            (&[place], _) if by_jumps.is_empty() || by_jumps.contains(&place) => place,
            (_, &[place]) => place,
            _ => return None,
        };
        // The jumps of a turned tour are legal too, so they do not show that it was meant.
        let notation = readings[place].0.written.notation;
        (!matches!(notation, Notation::LetteredRows | Notation::ColumnsFirst { .. }))
            .then_some(place)
    }

    /// Whether it has at least half of the jumps of a tour. A few may be legal by chance.
    fn mostly_jumps(&self, Written { cells, .. }: &Written) -> bool {
        let len = self.board().len().max(cells.len());
        let is_jump = |step: &&[Cell]| self.leaper.joins(step[0], step[1]);
        2 * cells.windows(2).filter(is_jump).count() >= len
    }
}
