//! The distance of every cell of a board.

use std::io::{self, Write};

use frogbit_engine::Stop;
use frogbit_engine::board::Cell;
use frogbit_engine::solver::Monitor;

use crate::Board;
use crate::notation::write_grid;

const UNREACHED: u32 = u32::MAX;

/// The fewest jumps from one cell to each. [`Routes`](crate::Routes) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceGrid {
    board: Board,
    /// In reading order.
    distances: Vec<u32>,
}

impl DistanceGrid {
    pub(super) fn of(
        board: &Board,
        distance: impl Fn(Cell) -> Option<u64>,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (size, mut memory) = (board.size(), monitor.reserve());
        memory.resize(size.area() * size_of::<u32>())?;
        let mut distances = Vec::with_capacity(size.area());
        for cell in size.cells() {
            monitor.check_at(distances.len())?;
            distances.push(distance(cell).map_or(UNREACHED, |jumps| jumps as u32));
        }
        Ok(Self { board: board.clone(), distances })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The fewest jumps to `cell`, or `None` if it is a hole, is off the board or cannot be reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let size = self.board.size();
        size.contains(cell)
            .then(|| self.distances[size.index(cell)])
            .filter(|&jumps| jumps != UNREACHED)
    }

    /// The distances of the cells that can be reached, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = u32> {
        self.distances.iter().copied().filter(|&jumps| jumps != UNREACHED)
    }

    /// Writes the board, with `#` for a hole and `.` for a cell that cannot be reached.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let entry = |cell| self.get(cell).ok_or_else(|| self.board.mark(cell));
        write_grid(self.board.size(), self.reached().max().unwrap_or(0), entry, out)
    }
}
