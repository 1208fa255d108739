//! The ways in which the numbers and squares of a text may make a tour.

use frogbit_engine::board::{Cell, Size};

use super::scan::Scan;
use crate::{Board, Error, Notation, Tours, Written};

impl Tours {
    /// Reads a numbered grid, algebraic squares, or pairs of row and column, from 0 or from 1. A
    /// title, a header, labels, move numbers and punctuation are passed over.
    pub fn read(&self, text: &str) -> Result<Written, Error> {
        let size = self.size();
        let scan = Scan::of(text, size)?;
        if !scan.squares.is_empty() {
            return Ok(Written { cells: scan.squares, notation: Notation::Algebraic });
        }
        let board = self.board();
        // A hole that is marked stands in its place as a number that no cell has.
        let marked = board
            .has_holes()
            .then(|| Scan::of(&text.replace('#', &format!(" {} ", u32::MAX)), size).ok())
            .flatten();
        if let Some(numbers) =
            marked.iter().chain([&scan]).find_map(|scan| labelled_grid(scan, size))
        {
            let blank = |(cell, number)| {
                if number == 0 && !board.contains(cell) { u32::MAX } else { number }
            };
            return Ok(grid(
                &size.cells().zip(numbers).map(blank).collect::<Vec<_>>(),
                &size.into(),
            ));
        } else if is_grid_round_holes(&scan, board) {
            return Ok(grid(&scan.numbers, board));
        }
        let (rows, numbers) = (scan.rows(), &scan.numbers);
        let width = rows.clone().next().map_or(0, <[u32]>::len);
        let is_table = rows.clone().all(|row| row.len() == width) && scan.row_ends.len() > 1;
        let are_counted = |width: usize| counts(numbers.iter().step_by(width).copied());
        // No row or column has a number past the board's side, so those are places in the tour.
        let has_places =
            numbers.iter().filter(|&&number| number > size.rows().max(size.cols())).count() > 1;
        if numbers.len() % 3 == 0 && numbers.len() > 3 && width != 2 && are_counted(3) {
            Ok(pairs(numbers.chunks(3).map(|row| [row[1], row[2]]), scan.columns_first, size))
        } else if has_places && !is_table && numbers.len() == board.len() {
            Ok(grid(numbers, board))
        } else if numbers.len() % 2 == 1
            || has_places && rows.clone().any(|row| row.len() > 2) && scan.row_ends.len() > 1
            || is_table && width % 2 == 1 && width > 1
        {
            Err(Error::Shape { numbers: numbers.len(), rows: scan.row_ends.len(), size })
        } else if numbers.is_empty() && text.contains(char::is_alphabetic) {
            Err(Error::NoTour)
        } else {
            Ok(pairs(numbers.chunks(2).map(|row| [row[0], row[1]]), scan.columns_first, size))
        }
    }
}

/// Whether `numbers` count up from 0 or 1.
fn counts(numbers: impl Iterator<Item = u32> + Clone) -> bool {
    (0..=1).any(|first| numbers.clone().zip(first..).all(|(number, count)| number == count))
}

/// The numbers of a table of the board's shape, without any labels of its rows and columns.
fn labelled_grid(scan: &Scan, size: Size) -> Option<Vec<u32>> {
    let (height, width) = (size.rows() as usize, size.cols() as usize);
    let has_header = scan.row_ends.len().checked_sub(height).filter(|&more| more <= 1)? == 1;
    let rows: Vec<_> = scan.rows().skip(has_header.into()).collect();
    let len = rows[0].len();
    let are_labels = |column: usize| {
        let labels = rows.iter().map(|row| row[column]);
        counts(labels.clone()) || counts(labels.rev())
    };
    if rows.iter().any(|row| row.len() != len)
        || has_header && !counts(scan.rows().next()?.iter().copied())
    {
        return None;
    }
    let first = match len.checked_sub(width)? {
        0 => 0,
        1 if are_labels(0) => 1,
        1 if are_labels(width) => 0,
        2 if are_labels(0) && are_labels(width + 1) => 1,
        _ => return None,
    };
    let numbers: Vec<_> = rows.iter().flat_map(|row| &row[first..][..width]).copied().collect();
    // Two numbers to a row may as well be pairs, but those repeat and stay small.
    let is_grid = width > 2
        || grid(&numbers, &size.into()).cells.len() == size.area()
        || len == width && numbers.iter().any(|&number| number > size.rows().max(2));
    is_grid.then_some(numbers)
}

/// Whether each row of numbers has one for each cell of its row of the board.
fn is_grid_round_holes(scan: &Scan, board: &Board) -> bool {
    let mut lens = vec![0; board.size().rows() as usize];
    board.cells().take_while(|_| board.has_holes()).for_each(|cell| lens[cell.row as usize] += 1);
    board.has_holes() && scan.rows().map(<[u32]>::len).eq(lens.into_iter().filter(|&len| len > 0))
}

fn grid(numbers: &[u32], board: &Board) -> Written {
    // An unfinished grid has several zeros.
    let first = u32::from(numbers.iter().filter(|&&number| number == 0).count() != 1);
    let mut cells = vec![None; numbers.len()];
    for (cell, number) in board.cells().zip(numbers) {
        if let Some(place) = cells.get_mut(number.wrapping_sub(first) as usize) {
            // A number that stands twice names no cell.
            *place = Some(place.is_none().then_some(cell));
        }
    }
    Written {
        cells: cells.into_iter().map_while(Option::flatten).collect(),
        notation: Notation::Grid { first },
    }
}

/// Counts from whichever of 0 and 1 leaves fewer cells off the board.
fn pairs(
    pairs: impl Iterator<Item = [u32; 2]> + Clone,
    columns_first: bool,
    size: Size,
) -> Written {
    let cells = |first: u32| {
        let cells = pairs
            .clone()
            .map(move |pair| Cell::from(pair.map(|number| number.wrapping_sub(first))));
        cells.map(move |cell| if columns_first { cell.transposed() } else { cell })
    };
    let off_board = |first| cells(first).filter(|&cell| !size.contains(cell)).count();
    let first = u32::from(off_board(1) < off_board(0));
    Written { cells: cells(first).collect(), notation: Notation::Cells { first } }
}
