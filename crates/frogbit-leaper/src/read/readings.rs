//! The ways in which the numbers and squares of a text may make a tour.

use std::borrow::Cow;

use frogbit_engine::board::{Cell, Size};

use super::scan::{Scan, counts};
use crate::{Board, Error, Notation, Written};

/// One way to read a text.
pub(super) struct Reading {
    pub(super) written: Written,
    /// Whether the lines and brackets of the text are those of this notation.
    pub(super) suits_layout: bool,
    /// Whether it is a grid with more numbers after one that is missing or stands twice.
    pub(super) has_gap: bool,
}

impl Reading {
    pub(super) fn new(written: Written, suits_layout: bool) -> Self {
        Self { written, suits_layout, has_gap: false }
    }
}

/// The readings that fit, the likeliest first. There is at least one.
pub(super) fn readings(text: &str, scan: &Scan, board: &Board) -> Result<Vec<Reading>, Error> {
    let (size, numbers) = (board.size(), &scan.numbers);
    if !scan.squares.is_empty() {
        let cells = without_repeats(scan.squares.clone())?;
        let turned =
            |cell: Cell| Cell::new(cell.col, size.rows().wrapping_sub(cell.row).wrapping_sub(1));
        return Ok(and_turned(
            Written { cells, notation: Notation::Algebraic },
            true,
            (Notation::LetteredRows, turned),
            board,
        ));
    } else if numbers.is_empty() && text.contains(char::is_alphabetic) {
        return Err(Error::NoTour);
    }
    let mut all = Vec::from_iter(
        table(text, scan, board).map(|reading| Reading { suits_layout: true, ..reading }),
    );
    // Only a very narrow table could be a list too.
    if !all.is_empty() && size.rows() > 1 && size.cols() > 2 {
        return Ok(all);
    }
    let is_grid = !all.is_empty();
    for entries in
        Entries::of(scan, 2).filter(|entries| entries.is_counted || may_be_pairs(scan, size))
    {
        all.extend(pairs(&entries, scan, board, entries.suits_layout && !is_grid)?);
    }
    if numbers.len() == board.len() && !is_grid {
        all.push(grid(numbers, board));
    }
    for entries in Entries::of(scan, 1) {
        all.extend(
            cell_numbers(&entries.values, board).map(|written| Reading::new(written, false)),
        );
    }
    if all.is_empty() {
        return Err(Error::Shape { numbers: numbers.len(), rows: scan.row_ends.len(), size });
    }
    Ok(all)
}

/// The numbers of a list, without those that count its entries.
struct Entries<'a> {
    values: Cow<'a, [u32]>,
    is_counted: bool,
    suits_layout: bool,
}

impl<'a> Entries<'a> {
    /// The lists in which a cell is `width` numbers. An entry is one cell or the two of a move, and may
    /// begin with its own number.
    fn of(scan: &'a Scan, width: usize) -> impl Iterator<Item = Self> {
        let numbers = &scan.numbers[..];
        let has_rows_of = |len: usize| scan.rows().all(|row| row.len() == len);
        let counted = [width + 1, 2 * width + 1].into_iter().filter(move |&len| {
            numbers.len() > len
                && numbers.len().is_multiple_of(len)
                && counts(numbers.iter().step_by(len).copied())
        });
        let counted = counted.map(move |len| Self {
            values: numbers.chunks(len).flat_map(|entry| &entry[1..]).copied().collect(),
            is_counted: true,
            suits_layout: has_rows_of(len),
        });
        let suits_layout = has_rows_of(width) || width * scan.tight_commas == numbers.len();
        let plain = Self { values: numbers.into(), is_counted: false, suits_layout };
        counted.chain(numbers.len().is_multiple_of(width).then_some(plain))
    }
}

/// Whether neither the size of the numbers nor the shape of their table rules out pairs.
fn may_be_pairs(scan: &Scan, size: Size) -> bool {
    let (mut rows, is_list) = (scan.rows(), scan.row_ends.len() < 2);
    let width = scan.rows().next().map_or(0, <[u32]>::len);
    let is_odd_table = width > 1 && width % 2 == 1 && scan.rows().all(|row| row.len() == width);
    // No row or column has a number past the board's side, so those are places in the tour.
    let side = size.rows().max(size.cols());
    let has_places = scan.numbers.iter().filter(|&&number| number > side).count() > 1;
    is_list || !(is_odd_table || has_places && rows.any(|row| row.len() > 2))
}

/// Counts from whichever of 0 and 1 leaves fewer cells off the board, or from both.
fn pairs(
    entries: &Entries,
    scan: &Scan,
    board: &Board,
    suits_layout: bool,
) -> Result<Vec<Reading>, Error> {
    let cells = |first: u32| {
        let pairs = entries
            .values
            .chunks(2)
            .map(move |pair| [pair[0], pair[1]].map(|number| number.wrapping_sub(first)));
        pairs.map(Cell::from).map(|cell| if scan.columns_first { cell.transposed() } else { cell })
    };
    // A list with its columns first may leave cells off the board either way.
    let off_board = [0, 1].map(|first| {
        let count = |turn: fn(Cell) -> Cell| {
            cells(first).filter(|&cell| !board.size().contains(turn(cell))).count()
        };
        count(|cell| cell).min(count(Cell::transposed))
    });
    let (mut all, mut suits_layout) = (Vec::new(), suits_layout);
    for first in (0..2).filter(|&first| off_board[first as usize] <= off_board[1 - first as usize])
    {
        let written = Written {
            cells: without_repeats(cells(first).collect())?,
            notation: Notation::Cells { first },
        };
        let turn = (Notation::ColumnsFirst { first }, Cell::transposed);
        all.extend(and_turned(written, std::mem::take(&mut suits_layout), turn, board));
    }
    Ok(all)
}

/// The reading of `written`. If that has every cell, but fits the board only when it is turned, then
/// the turned reading too, and the layout cannot tell which is meant.
fn and_turned(
    written: Written,
    suits_layout: bool,
    (notation, turn): (Notation, impl Fn(Cell) -> Cell),
    board: &Board,
) -> Vec<Reading> {
    let fits = |turn: &dyn Fn(Cell) -> Cell| {
        written.cells.iter().all(|&cell| board.size().contains(turn(cell)))
    };
    if written.cells.len() < board.len() || fits(&|cell| cell) || !fits(&turn) {
        return vec![Reading::new(written, suits_layout)];
    }
    let turned = Written { cells: written.cells.iter().copied().map(turn).collect(), notation };
    [written, turned].map(|written| Reading::new(written, false)).into()
}

/// The tour of a list that numbers every cell in reading order, if `numbers` can be that.
pub(super) fn cell_numbers(numbers: &[u32], board: &Board) -> Option<Written> {
    let (size, first) = (board.size(), u32::from(!numbers.contains(&0)));
    // Only a list of moves may be longer than a tour. That is tested before any cells take memory.
    let may_be_moves = || numbers[1..].chunks_exact(2).all(|joint| joint[0] == joint[1]);
    if numbers.len() < board.len()
        || numbers.len() > board.len() + 1 && !may_be_moves()
        || numbers.iter().any(|&number| (number - first) as usize >= size.area())
    {
        return None;
    }
    let cells = numbers.iter().map(|&number| size.cell((number - first) as usize)).collect();
    let cells = without_repeats(cells).ok().filter(|cells| cells.len() <= board.len() + 1)?;
    Some(Written { cells, notation: Notation::Numbers { first } })
}

/// A list of moves names each cell twice: where one move ends, and where the next begins. This gives
/// the cells of such a list, and leaves any other as it is.
fn without_repeats(cells: Vec<Cell>) -> Result<Vec<Cell>, Error> {
    let joints =
        || cells.get(1..).unwrap_or_default().chunks_exact(2).map(|joint| joint[0] == joint[1]);
    if cells.len() % 2 == 1 || 2 * joints().filter(|&meets| meets).count() <= joints().len() {
        return Ok(cells);
    }
    match joints().position(|meets| !meets) {
        Some(before) => Err(Error::Unclear(format!(
            "this looks like a list of moves, but move {} does not begin where move {} ends",
            before + 2,
            before + 1
        ))),
        None => Ok(cells.iter().take(1).chain(cells.iter().skip(1).step_by(2)).copied().collect()),
    }
}

/// The tour of a table that has the board's shape.
fn table(text: &str, scan: &Scan, board: &Board) -> Option<Reading> {
    let size = board.size();
    // A hole that is marked stands in its place as a number that no cell has.
    let marked = (board.has_holes() && text.contains('#'))
        .then(|| Scan::of(&text.replace('#', &format!(" {} ", u32::MAX)), board).ok())
        .flatten();
    let Some(mut numbers) = marked.iter().chain([scan]).find_map(|scan| labelled_grid(scan, size))
    else {
        return is_grid_round_holes(scan, board).then(|| grid(&scan.numbers, board));
    };
    for (cell, number) in size.cells().zip(&mut numbers) {
        if *number == 0 && !board.contains(cell) {
            *number = u32::MAX;
        }
    }
    Some(grid(&numbers, &size.into()))
}

/// The numbers of a table of the board's shape, without any labels of its rows and columns.
fn labelled_grid(scan: &Scan, size: Size) -> Option<Vec<u32>> {
    let height = size.rows() as usize;
    let label_rows = scan.row_ends.len().checked_sub(height).filter(|&more| more <= 2)?;
    let rows: Vec<_> = scan.rows().collect();
    // The labels of the columns stand above the grid, below it, or both.
    (label_rows / 2..=label_rows.min(1)).rev().find_map(|above| {
        let mut labels = rows[..above].iter().chain(&rows[above + height..]);
        let are_labels =
            labels.all(|row| row.len() + 1 >= size.cols() as usize && counts(row.iter().copied()));
        are_labels.then(|| without_row_labels(&rows[above..][..height], size))?
    })
}

fn without_row_labels(rows: &[&[u32]], size: Size) -> Option<Vec<u32>> {
    let (width, len) = (size.cols() as usize, rows[0].len());
    let are_labels = |column: usize| {
        let labels = rows.iter().map(|row| row[column]);
        counts(labels.clone()) || counts(labels.rev())
    };
    if rows.iter().any(|row| row.len() != len) {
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
        || grid(&numbers, &size.into()).written.cells.len() == size.area()
        || len == width && numbers.iter().any(|&number| number > size.rows().max(2));
    is_grid.then_some(numbers)
}

/// Whether each row of numbers has one for each cell of its row of the board.
fn is_grid_round_holes(scan: &Scan, board: &Board) -> bool {
    let mut lens = vec![0; board.size().rows() as usize];
    board.cells().take_while(|_| board.has_holes()).for_each(|cell| lens[cell.row as usize] += 1);
    board.has_holes() && scan.rows().map(<[u32]>::len).eq(lens.into_iter().filter(|&len| len > 0))
}

fn grid(numbers: &[u32], board: &Board) -> Reading {
    // An unfinished grid has several zeros.
    let first = u32::from(numbers.iter().filter(|&&number| number == 0).count() != 1);
    // No board has these cells. They take a third less memory than options would.
    let [unnamed, named_twice] = [0, 1].map(|col| Cell::new(u32::MAX, col));
    let mut cells = vec![unnamed; numbers.len()];
    for (cell, number) in board.cells().zip(numbers) {
        if let Some(place) = cells.get_mut(number.wrapping_sub(first) as usize) {
            *place = if *place == unnamed { cell } else { named_twice };
        }
    }
    let len = cells.iter().take_while(|&&cell| cell != unnamed && cell != named_twice).count();
    let has_gap = cells.drain(len..).any(|cell| cell != unnamed);
    Reading {
        has_gap,
        ..Reading::new(Written { cells, notation: Notation::Grid { first } }, false)
    }
}
