//! Reading the first cells of a tour.

use frogbit_engine::board::Size;

use super::readings::{Reading, readings};
use super::scan::Scan;
use crate::{Board, Error, Flaw, Notation, Tours, Written};

const GAP: &str = "the grid's numbers have a gap, so they are not just the first cells: give them as a board file";

impl Tours {
    /// Reads a tour's first cells, in any notation that [`Tours::read`] takes, and checks their jumps. In a grid, the other
    /// cells are `.` or 0. Pairs count from 0, unless they fit the board only from 1.
    ///
    /// ```
    /// use frogbit_leaper::{Leaper, Tours, count};
    ///
    /// let tours = Tours::new(&Leaper::knight(), "5".parse()?)?;
    /// let opening = tours.read_opening("a1 c2")?;
    /// assert_eq!(count(&tours.after(&opening.cells)?, &Default::default()).outcome?, 152u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_opening(&self, text: &str) -> Result<Written, Error> {
        let free = Self::on(&self.leaper, self.board().clone().without_clues())?;
        let whole = || free.read(text).ok().filter(|whole| whole.verify(&free).is_ok());
        let (readings, doubt) = match plain_pairs(text, self.size()).or_else(whole) {
            Some(written) => (vec![written], None),
            None => self.openings(text)?,
        };
        let flaw = |written: &Written| {
            written
                .verify(&free)
                .err()
                .filter(|flaw| !matches!(flaw, Flaw::Missing(..) | Flaw::Unnumbered(_)))
        };
        let describe = |written: &Written| {
            let flaw = flaw(written)?.describe(written.notation, self.size());
            Some(format!("as {}, {flaw}", written.notation))
        };
        let mut legal = readings.iter().filter(|written| flaw(written).is_none());
        let Some(first) = legal.next() else {
            return Err(Error::Unclear(
                Vec::from_iter(readings.iter().filter_map(describe)).join("; "),
            ));
        };
        if let Some(doubt) = doubt {
            Err(Error::Unclear(doubt))
        } else if let Some(other) = legal.find(|other| other.cells != first.cells) {
            Err(Error::Unclear(format!(
                "this could be {}, or {}: write squares such as a1, or pairs such as 0,0 1,2",
                first.notation, other.notation
            )))
        } else if first.cells.is_empty() {
            Err(Error::NoTour)
        } else {
            Ok(Written {
                cells: first.cells.iter().take(self.board().len()).copied().collect(),
                ..*first
            })
        }
    }

    /// The readings that fit, the likeliest first, and why even the right one might lack a cell.
    fn openings(&self, text: &str) -> Result<(Vec<Written>, Option<String>), Error> {
        let (board, size) = (self.board(), self.size());
        // A grid of two columns may as well be pairs.
        if let Ok(grid) = text.parse::<Board>()
            && grid.size() == size
            && (size.cols() > 2 && size.rows() > 1 || text.contains('.'))
        {
            if grid.clues().last().is_some_and(|last| last.number > grid.clues().len()) {
                return Err(Error::Unclear(GAP.into()));
            }
            let cells = grid.clues().iter().map(|clue| clue.cell).collect();
            return Ok((vec![Written { cells, notation: Notation::Grid { first: 1 } }], None));
        }
        let scan = Scan::with_labels(text, board, 2)?;
        // Dots are the blanks of a grid, so its numbers are no list.
        let is_dots = |word: &str| word == "." || word.contains("..");
        if scan.squares.is_empty()
            && text.split([' ', '\t', '\r', '\n', ',', ';', '|']).any(is_dots)
        {
            let other = text.parse::<Board>()?.size();
            return Err(Error::Unclear(format!("the grid is {other}, but the board is {size}")));
        }
        let lists = cell_numbers(&scan.numbers, size);
        let mut all = match readings(text, &scan, board) {
            Err(Error::Shape { .. }) if !lists.is_empty() => Vec::new(),
            all => all?,
        };
        // Two readings of the same pairs come together, with that from 0 first.
        all.dedup_by(|Reading { written: from_one, .. }, Reading { written: from_zero, .. }| {
            [from_zero.notation, from_one.notation] == [0, 1].map(|first| Notation::Cells { first })
                && from_zero.cells.len() == from_one.cells.len()
        });
        if all.iter().any(|reading| reading.suits_layout) {
            all.retain(|reading| reading.suits_layout);
        } else {
            all.extend(lists);
        }
        if all.iter().any(|reading| reading.has_gap) {
            return Err(Error::Unclear(GAP.into()));
        }
        let doubt = scan.doubt(all[0].written.cells.len(), true);
        Ok((all.into_iter().map(|Reading { written, .. }| written).collect(), doubt))
    }
}

/// The cells of a `text` that holds only cells of the board, as frogbit prints them. It has no other reading.
fn plain_pairs(text: &str, size: Size) -> Option<Written> {
    let cell =
        |word: &str| word.parse().ok().filter(|&cell| word.contains(',') && size.contains(cell));
    let cells = text.split_whitespace().map(cell).collect::<Option<_>>()?;
    Some(Written { cells, notation: Notation::Cells { first: 0 } })
}

/// The readings of some `numbers` as those of cells in reading order, from 0 and from 1, as far as they fit a board of `size`.
fn cell_numbers(numbers: &[u32], size: Size) -> Vec<Reading> {
    let counting_from = |first: u32| {
        let cell = |number: &u32| {
            Some(number.checked_sub(first)? as usize)
                .filter(|&index| index < size.area())
                .map(|index| size.cell(index))
        };
        let cells = numbers.iter().map(cell).collect::<Option<_>>()?;
        Some(Reading::new(Written { cells, notation: Notation::Numbers { first } }, false))
    };
    (0..2).filter_map(counting_from).collect()
}
