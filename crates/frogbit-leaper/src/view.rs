//! What a heuristic or a pruning rule sees of a tour in the making.

use frogbit_engine::View;
use frogbit_engine::board::{Bitboard, Cell, Grid, Growable, Size};

use crate::graph::Graph;

/// A path in a search of [`Tours`](crate::Tours).
#[derive(Clone, Copy)]
pub struct TourView<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) free: &'a [u64],
    pub(crate) frog: Option<u32>,
    pub(crate) unvisited: u32,
}

impl TourView<'_> {
    /// The board's size.
    pub fn size(&self) -> Size {
        self.graph.size
    }

    /// The frog's cell, or `None` before the first is chosen.
    pub fn frog(&self) -> Option<Cell> {
        self.frog.map(|index| self.size().cell(index as usize))
    }

    /// The number of cells still to visit.
    pub fn unvisited(&self) -> u32 {
        self.unvisited
    }

    /// Whether `cell` is on the board and still to visit.
    pub fn is_unvisited(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.is_free(self.size().index(cell) as u32)
    }

    /// The cells still to visit, as a set.
    #[inline]
    pub fn unvisited_cells(&self) -> Bitboard<Grid<Growable<4>>> {
        Bitboard::from_fn(self.size().into(), 0, |index| self.free[index])
    }

    /// The frog's cell as a set, which is empty before the first is chosen.
    #[inline]
    pub fn frog_cell(&self) -> Bitboard<Grid<Growable<4>>> {
        Bitboard::of(self.size().into(), self.frog())
    }

    fn is_free(&self, cell: u32) -> bool {
        self.free[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    fn free_neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.graph.neighbours(cell).filter(|&next| self.is_free(next))
    }
}

impl View for TourView<'_> {
    fn is_goal(&self) -> bool {
        self.unvisited == 0
    }

    #[inline]
    fn mobility(&self) -> u32 {
        self.frog.map_or(self.unvisited, |frog| self.free_neighbours(frog).count() as u32)
    }

    fn onward_mobility(&self) -> u32 {
        let next = self.frog.into_iter().flat_map(|frog| self.free_neighbours(frog));
        next.map(|cell| self.free_neighbours(cell).count() as u32).sum()
    }

    fn off_centre(&self) -> f64 {
        self.frog().map_or(0.0, |cell| self.size().off_centre(cell))
    }
}
