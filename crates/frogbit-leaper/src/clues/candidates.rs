//! The cells that each number may stand on, as far as the clues before and after it show.

use frogbit_engine::Stop;
use frogbit_engine::board::{Bitboard, Grid};
use frogbit_engine::solver::{Monitor, Reservation};

use crate::{Obstacle, Tours};

pub(crate) struct Candidates {
    /// For each number, from 1.
    pub(super) cells: Vec<Bitboard<Grid>>,
    /// The first number that is left with no cell by those before it.
    stranded: Option<usize>,
    _memory: Reservation,
}

impl Candidates {
    /// They take memory and time by the square of the board's area, so they are made only up to this.
    pub(crate) const MOST_CELLS: usize = 1 << 12;

    /// Each number must be a jump from a cell of the one before it, and from one of the one after it. The start and the end of
    /// `tours` must not go against their clues.
    pub(crate) fn of(tours: &Tours, monitor: &Monitor) -> Result<Self, Stop> {
        let (board, grid, steps) = (tours.board(), Grid::from(tours.size()), tours.leaper.steps());
        let (clues, mut memory) = (tours.clues_and_ends(), monitor.reserve());
        let mut blank = Bitboard::of(grid, board.cells());
        memory.resize(board.len() * (size_of_val(&blank) + blank.heap_bytes()))?;
        clues.iter().for_each(|clue| blank.remove(clue.cell));
        let mut cells = vec![blank; board.len()];
        clues.iter().for_each(|clue| cells[clue.number - 1] = Bitboard::of(grid, [clue.cell]));
        let narrow = |cells: &mut [Bitboard<Grid>], place: usize, by: usize| {
            let near = cells[by].neighbours(&steps[..]);
            cells[place] &= &near;
            if place.is_multiple_of(64) { monitor.check() } else { Ok(()) }
        };
        (1..cells.len()).try_for_each(|place| narrow(&mut cells, place, place - 1))?;
        let stranded = cells.iter().position(Bitboard::is_empty).map(|place| place + 1);
        (1..cells.len()).rev().try_for_each(|place| narrow(&mut cells, place - 1, place))?;
        Ok(Self { cells, stranded, _memory: memory })
    }

    /// The ways to put a number on a cell.
    pub(super) fn len(&self) -> usize {
        self.cells.iter().map(Bitboard::len).sum()
    }

    /// A clue that cannot be met, or a cell that no number can stand on.
    pub(crate) fn obstacle(&self, tours: &Tours) -> Option<Obstacle> {
        if let Some(number) = self.stranded {
            let clues = tours.clues_and_ends();
            let next = clues.partition_point(|clue| clue.number < number);
            return Some(Obstacle::NoChain([
                next.checked_sub(1).map(|before| clues[before]),
                clues.get(next).copied(),
            ]));
        }
        let mut usable = self.cells[0].cleared();
        self.cells.iter().for_each(|cells| usable |= cells);
        tours.board().cells().find(|&cell| !usable.contains(cell)).map(Obstacle::NoNumber)
    }
}
