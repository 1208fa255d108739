//! A leaper's jumps on one board, between cells that are numbered in reading order.

use frogbit_engine::board::Size;

use crate::{Board, Error, Leaper};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) board: Board,
    pub(crate) size: Size,
    steps: Vec<(i32, i32)>,
    /// Whether every jump changes the colour of a chequered board.
    pub(crate) alternates: bool,
}

impl Graph {
    pub(crate) fn new(leaper: &Leaper, board: Board) -> Self {
        Self { size: board.size(), board, steps: leaper.steps(), alternates: leaper.alternates() }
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

    pub(crate) fn are_adjacent(&self, one: u32, other: u32) -> bool {
        let (from, to) = (self.size.cell(one as usize), self.size.cell(other as usize));
        let step = (to.row as i32 - from.row as i32, to.col as i32 - from.col as i32);
        self.steps.binary_search(&step).is_ok()
    }
}
