//! Routes as the engine searches them. A position is the frog's cell, and a move is the cell that it lands on.

use frogbit_engine::board::Cell;
use frogbit_engine::{Distances, Puzzle, Ranks};

use crate::graph::Graph;

/// Every jump on a board.
pub(super) struct Jumps<'a> {
    graph: &'a Graph,
    start: Cell,
    end: Option<Cell>,
}

impl<'a> Jumps<'a> {
    pub(super) fn new(graph: &'a Graph, start: Cell, end: Option<Cell>) -> Self {
        Self { graph, start, end }
    }
}

impl Puzzle for Jumps<'_> {
    type State = Cell;
    type Move = Cell;
    const REVERSIBLE: bool = true;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> bool {
        self.end == Some(cell)
    }

    #[inline]
    fn moves(&self, &cell: &Cell, visit: impl FnMut(Cell)) {
        self.graph.for_each_landing(cell, visit);
    }

    #[inline]
    fn play(&self, _: &Cell, to: Cell) -> Cell {
        to
    }

    #[inline]
    fn key(&self, cell: &Cell) -> impl AsRef<[u64]> {
        [self.rank(cell)]
    }

    #[inline]
    fn bound(&self, &cell: &Cell) -> Option<u32> {
        Some(self.end.map_or(0, |end| self.graph.least_jumps(cell, end)))
    }

    /// A hole has a rank too.
    fn ranks(&self) -> Option<Ranks> {
        Some(Ranks::Sparse(self.graph.size.area() as u64))
    }

    #[inline]
    fn rank(&self, &cell: &Cell) -> u64 {
        self.graph.size.index(cell) as u64
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Cell {
        self.graph.size.cell(rank as usize)
    }
}

/// The jumps that each come one nearer to the end. Its games are the shortest routes.
pub(super) struct Homeward<'a> {
    jumps: &'a Jumps<'a>,
    /// The distances from the end, which are also those to it.
    table: &'a Distances<'a, Jumps<'a>>,
    start: Cell,
}

impl<'a> Homeward<'a> {
    /// `None` if no route leads from `start` to the end.
    pub(super) fn new(
        jumps: &'a Jumps<'a>,
        table: &'a Distances<'a, Jumps<'a>>,
        start: Cell,
    ) -> Option<Self> {
        table.get(&start).map(|_| Self { jumps, table, start })
    }

    /// The first route in dictionary order.
    pub(super) fn first(&self) -> Vec<Cell> {
        let next = |cell: &Cell| {
            let mut first = None;
            self.moves(cell, |next| first = first.or(Some(next)));
            first
        };
        std::iter::successors(Some(self.start), next).collect()
    }
}

impl Puzzle for Homeward<'_> {
    type State = Cell;
    type Move = Cell;
    const REPEATS: bool = false;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.jumps.start
    }

    #[inline]
    fn moves(&self, &cell: &Cell, mut visit: impl FnMut(Cell)) {
        let distance = self.table.get(&cell);
        self.jumps.graph.for_each_landing(cell, |next| {
            if self.table.get(&next).map(|left| left + 1) == distance {
                visit(next);
            }
        });
    }

    #[inline]
    fn play(&self, _: &Cell, to: Cell) -> Cell {
        to
    }

    #[inline]
    fn key(&self, cell: &Cell) -> impl AsRef<[u64]> {
        self.jumps.key(cell)
    }
}
