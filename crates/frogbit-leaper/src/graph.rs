//! A leaper's jumps on one board, between cells that are numbered in reading order.

use frogbit_engine::board::{Cell, Size};

use crate::{Board, Error, Leaper};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) board: Board,
    pub(crate) size: Size,
    steps: Vec<(i32, i32)>,
    /// Whether every jump changes the colour of a chequered board.
    pub(crate) alternates: bool,
    /// The most that a jump covers: in rows or in columns, and in both together.
    longest_leg: u32,
    longest_sum: u32,
}

impl Graph {
    pub(crate) fn new(leaper: &Leaper, board: Board) -> Self {
        Self {
            size: board.size(),
            board,
            steps: leaper.steps(),
            alternates: leaper.alternates(),
            longest_leg: leaper.reach(),
            longest_sum: leaper.jumps().iter().map(|(a, b)| a + b).fold(1, u32::max),
        }
    }

    /// The graph of a board that a user gave.
    pub(crate) fn checked(leaper: &Leaper, board: Board) -> Result<Self, Error> {
        Leaper::check_size(board.size())?;
        if board.is_empty() { Err(Error::NoCells) } else { Ok(Self::new(leaper, board)) }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = u32> {
        (0..self.size.area() as u32).filter(|&cell| !self.board.is_hole(cell as usize))
    }

    #[inline]
    pub(crate) fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        let (size, from) = (self.size, self.size.cell(cell as usize));
        let landings =
            self.steps.iter().filter_map(move |&step| Some(size.index(size.offset(from, step)?)));
        landings.filter(|&cell| !self.board.is_hole(cell)).map(|cell| cell as u32)
    }

    /// Shows `visit` the same for a cell by its row and column. Far from the edges and the holes, no jump needs a test.
    #[inline(always)]
    pub(crate) fn for_each_landing(&self, from: Cell, mut visit: impl FnMut(Cell)) {
        let is_inner =
            |place: u32, side: u32| place >= self.longest_leg && place + self.longest_leg < side;
        let moved = |&(down, right): &(i32, i32)| {
            Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right))
        };
        let landings = self.steps.iter().map(moved);
        if is_inner(from.row, self.size.rows())
            && is_inner(from.col, self.size.cols())
            && !self.board.has_holes()
        {
            landings.for_each(visit);
        } else {
            for cell in landings {
                if self.board.contains(cell) {
                    visit(cell);
                }
            }
        }
    }

    /// A lower bound on the jumps from one cell to the other. Where every jump changes colour, it is odd or even as they must be.
    #[inline]
    pub(crate) fn least_jumps(&self, from: Cell, to: Cell) -> u32 {
        let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let least = down
            .max(right)
            .div_ceil(self.longest_leg)
            .max((down + right).div_ceil(self.longest_sum));
        least + u32::from(self.alternates && (least + down + right) % 2 == 1)
    }

    pub(crate) fn are_adjacent(&self, one: u32, other: u32) -> bool {
        let (from, to) = (self.size.cell(one as usize), self.size.cell(other as usize));
        let step = (to.row as i32 - from.row as i32, to.col as i32 - from.col as i32);
        self.steps.binary_search(&step).is_ok()
    }
}
