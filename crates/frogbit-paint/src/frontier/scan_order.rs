//! The order in which a sweep meets the cells, and what it sees around each.

use frogbit_engine::board::{Cell, Direction, Layout, Rect, Size, Symmetry};

use crate::rules::follow;
use crate::{Board, Colour, Game};

/// The directions that lead to later cells.
pub(super) const FORWARD: [Direction; 4] = [Direction::A, Direction::B, Direction::C, Direction::D];

/// The later cells that the frog comes from and goes to, by the choice at one cell. That has three
/// bits for each, the first above the second: 0 for none, or 1 more than a place in [`FORWARD`].
fn directions(choice: u16) -> [Option<Direction>; 2] {
    [choice >> 3, choice & 7].map(|link| FORWARD.get(usize::from(link).wrapping_sub(1)).copied())
}

/// The most columns that a sweep can have: a distance to a later cell must fit four bits.
pub(crate) const MAX_WIDTH: u32 = 12;

/// The bit of a [`Window`] that holds the next cell to decide, where frontiers are so many words.
pub(super) const fn here(words: usize) -> u32 {
    if words == 2 { 12 } else { 14 }
}

/// The rows that a [`Band`] holds above and below its own.
const ABOVE: usize = 1;
const BELOW: usize = 8;

/// The white cells and the frog, turned so that rows are short and the frog comes late. Until the
/// frog's cell the path has one loose end rather than two, which makes fewer states.
#[derive(Clone, Copy)]
pub(super) struct ScanOrder<'a> {
    board: &'a Board,
    area: Rect,
    /// From the scan order to the area.
    turn: Symmetry,
    pub(super) size: Size,
    start: Cell,
    /// Whether the board goes on past the last column.
    is_open: bool,
}

impl<'a> ScanOrder<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let area = board.landing_area(u32::MAX);
        let frog = area.inner(board.frog()).unwrap_or_default();
        let transpose = area.size().cols() > area.size().rows();
        let upright = Symmetry { transpose, ..Symmetry::default() };
        let (size, start) = (upright.size(area.size()), upright.cell(area.size(), frog));
        let flip = Symmetry { flip_rows: 2 * start.row < size.rows(), ..Symmetry::default() };
        Self {
            board,
            area,
            turn: Symmetry { transpose, ..flip },
            size,
            start: flip.cell(size, start),
            is_open: false,
        }
    }

    /// The first `cols` columns of `area`, from the corner that `turn` brings to the top left.
    pub(super) fn from_corner(board: &'a Board, area: Rect, turn: Symmetry, cols: u32) -> Self {
        let corner = |row, col| area.outer(turn.cell(area.size(), Cell::new(row, col)));
        let area = Rect::at(corner(0, 0)).including(corner(area.size().rows() - 1, cols - 1));
        Self { board, area, turn, size: area.size(), start: Cell::default(), is_open: true }
    }

    /// The same rows, last first.
    pub(super) fn flipped(self) -> Self {
        let flip = Symmetry { flip_rows: true, ..Symmetry::default() };
        Self {
            turn: Symmetry { flip_rows: !self.turn.flip_rows, ..self.turn },
            start: flip.cell(self.size, self.start),
            ..self
        }
    }

    /// The game that makes these choices, which come last first.
    pub(super) fn game(&self, choices: impl Iterator<Item = u16>) -> Game {
        let size = self.size;
        let mut exits = vec![None; size.area()];
        for (choice, index) in choices.zip((0..size.area()).rev()) {
            let [from, to] = directions(choice);
            exits[index] = to;
            if let Some(toward) = from
                && let Some(source) = size.offset(size.cell(index), toward.step())
            {
                exits[size.index(source)] = Some(toward.reversed());
            }
        }
        follow(&exits, size, self.start).map(|direction| self.on_board(direction)).collect()
    }

    /// A move of the scan order as a move on the board.
    fn on_board(&self, direction: Direction) -> Direction {
        self.turn.direction(direction)
    }

    /// The band of each row, in order.
    pub(super) fn bands(self) -> impl Iterator<Item = Band> {
        let mut rows = (-(ABOVE as i64)..).map(move |row| self.row(row));
        let mut band = Band {
            cols: self.size.cols(),
            square_rows: self.is_open.then_some(self.size.cols() + 1),
            rows: [Row::default(); ABOVE + 1 + BELOW],
        };
        band.rows[1..].iter_mut().zip(&mut rows).for_each(|(slot, row)| *slot = row);
        rows.take(self.size.rows() as usize).map(move |row| {
            band.rows.copy_within(1.., 0);
            band.rows[ABOVE + BELOW] = row;
            band.square_rows = band.square_rows.map(|rows| rows.saturating_sub(1));
            band
        })
    }

    fn row(&self, row: i64) -> Row {
        let mut cells = Row::default();
        if row > i64::from(self.size.rows()) {
            return cells;
        }
        let origin = self.area.outer(self.turn.cell(self.size, Cell::default()));
        let (down, right) =
            (self.on_board(Direction::C).step(), self.on_board(Direction::A).step());
        for bit in 0..self.size.cols() + 2 - u32::from(self.is_open) {
            let (row, col) = (row as i32, bit as i32 - 1);
            let step = (row * down.0 + col * right.0, row * down.1 + col * right.1);
            let Some(cell) = self.board.size().offset(origin, step) else { continue };
            let colour = self.board.colour(cell);
            cells.white |= u16::from(colour == Some(Colour::White)) << bit;
            cells.blue |= u16::from(colour == Some(Colour::Blue)) << bit;
            cells.frog |= u16::from(cell == self.board.frog()) << bit;
        }
        cells
    }
}

/// One row as bits, with the cell to the left of the scan order in bit 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Row {
    white: u16,
    blue: u16,
    frog: u16,
}

/// All of the board that the sweep of one row depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Band {
    pub(super) cols: u32,
    /// In the square at a corner: its rows from this one on. The board goes on past the last of them,
    /// and past the last column.
    square_rows: Option<u32>,
    rows: [Row; ABOVE + 1 + BELOW],
}

/// The board around one cell, which lies in bit [`here`], in the bit order of a [`Layout`].
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub(super) white: u64,
    pub(super) frog: u64,
    /// The last two columns, if the board goes on past them. Moves from there may meet their needs.
    pub(super) unwatched: u64,
    /// The rows below the square at a corner. The sweep may assume that the game does not end in its
    /// square, and must not apply that to these cells, where the game may well end.
    pub(super) past_square: u64,
    /// For each direction, the cells from here on that a move between two such cells may land on.
    pub(super) landings: [u64; 8],
}

impl Band {
    /// Whether the board goes on past the last column.
    pub(super) fn is_open(&self) -> bool {
        self.square_rows.is_some()
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::padded(Size::new(1, self.cols).expect("a row has cells"), 1)
    }

    /// Whether it looks the same in a mirror, from its own row on.
    pub(super) fn is_even(&self) -> bool {
        let is_even = |plane: u16| plane == plane.reverse_bits() >> (14 - self.cols);
        self.rows[ABOVE..]
            .iter()
            .all(|row| [row.white, row.blue, row.frog].into_iter().all(is_even))
    }

    /// The white cells of the band's own row from `col` on.
    pub(super) fn white_from(&self, col: u32) -> usize {
        (self.rows[ABOVE].white >> 1 >> col).count_ones() as usize
    }

    /// The window at `place` bits from the start of the band's own row.
    pub(super) fn window(&self, place: u32, here: u32) -> Window {
        let stride = self.layout().stride() as i32;
        let has = |plane: fn(&Row) -> u16, row: i32, col: i32| {
            let row = self.rows.get((row + ABOVE as i32) as usize);
            row.is_some_and(|row| plane(row) >> (col + 1) & 1 == 1)
        };
        let mut window = Window::default();
        // Moves that touch the cells in view reach two rows further.
        for ahead in -(stride + 1)..=(4 * (stride + 1)).min(63 - here as i32) {
            let (bit, index) = (here as i32 + ahead, place as i32 + ahead);
            let (row, col) = (index.div_euclid(stride), index.rem_euclid(stride));
            window.unwatched |=
                u64::from(self.is_open() && col + 3 >= stride && col + 1 < stride) << bit;
            window.past_square |=
                u64::from(self.square_rows.is_some_and(|rows| row >= rows as i32)) << bit;
            window.frog |= u64::from(ahead >= 0 && has(|row| row.frog, row, col)) << bit;
            if !has(|row| row.white, row, col) {
                continue;
            }
            window.white |= 1 << bit;
            for direction in Direction::ALL {
                let (down, right) = direction.step();
                let allowed = ahead.min(ahead - down * stride - right) >= 0
                    && has(|row| row.white | row.frog, row - down, col - right)
                    && !has(|row| row.blue, row + down, col + right);
                window.landings[direction as usize] |= u64::from(allowed) << bit;
            }
        }
        window
    }
}
