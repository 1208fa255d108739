//! Reading the first cells of a tour.

use frogbit_engine::board::Size;

use super::readings::{Reading, readings};
use super::scan::Scan;
use crate::{Board, Error, Flaw, Notation, Tours, Written};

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
        let whole = free.read(text).ok().filter(|whole| whole.verify(&free).is_ok());
        let (readings, doubt) =
            whole.map_or_else(|| self.openings(text), |whole| Ok((vec![whole], None)))?;
        let flaw = |written: &Written| {
            written
                .verify(&free)
                .err()
                .filter(|flaw| !matches!(flaw, Flaw::Missing(..) | Flaw::Unnumbered(_)))
        };
        let mut legal = readings.iter().filter(|written| flaw(written).is_none());
        let Some(first) = legal.next() else {
            let describe = |written: &Written| {
                Some(format!(
                    "as {}, {}",
                    written.notation,
                    flaw(written)?.describe(written.notation, self.size())
                ))
            };
            return Err(Error::Unclear(
                Vec::from_iter(readings.iter().filter_map(describe)).join("; "),
            ));
        };
        let are_pairs = |written: &Written| matches!(written.notation, Notation::Cells { .. });
        match (
            legal.find(|other| {
                other.cells != first.cells && !(are_pairs(first) && are_pairs(other))
            }),
            doubt,
        ) {
            (_, Some(doubt)) => Err(Error::Unclear(doubt)),
            (Some(other), _) => Err(Error::Unclear(format!(
                "this could be {}, or {}: write squares such as a1, or ROW,COL pairs",
                first.notation, other.notation
            ))),
            _ if first.cells.is_empty() => Err(Error::NoTour),
            _ => Ok(Written {
                cells: first.cells.iter().take(self.board().len()).copied().collect(),
                ..*first
            }),
        }
    }

    /// The readings that fit, the likeliest first, and why even the right one might lack a cell.
    fn openings(&self, text: &str) -> Result<(Vec<Written>, Option<String>), Error> {
        const GAP: &str = "the grid's numbers have a gap, so they are not just the first cells: give them as a board file";
        let board = self.board();
        // A grid of two columns may as well be pairs.
        if let Ok(grid) = text.parse::<Board>()
            && grid.size() == self.size()
            && (self.size().cols() > 2 && self.size().rows() > 1 || text.contains('.'))
        {
            let has_gap = grid.clues().last().is_some_and(|last| last.number > grid.clues().len());
            let cells = grid.clues().iter().map(|clue| clue.cell).collect();
            return if has_gap {
                Err(Error::Unclear(GAP.into()))
            } else {
                Ok((vec![Written { cells, notation: Notation::Grid { first: 1 } }], None))
            };
        }
        let scan = Scan::with_labels(text, board, 2)?;
        let lists = cell_numbers(&scan.numbers, self.size());
        let mut all = match readings(text, &scan, board) {
            Err(Error::Shape { .. }) if !lists.is_empty() => Vec::new(),
            all => all?,
        };
        if all.iter().any(|reading| reading.suits_layout) {
            all.retain(|reading| {
                reading.suits_layout || matches!(reading.written.notation, Notation::Cells { .. })
            });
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
