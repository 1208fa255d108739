//! A board as the graph that `paths` takes: its cells are nodes, numbered from 0 in reading order, and its jumps are links.

use frogbit_engine::Stop;
use frogbit_engine::board::Cell;
use frogbit_engine::paths::Span;
use frogbit_engine::solver::{Monitor, Reservation};

use crate::Tours;

pub(crate) struct Nodes {
    pub(crate) cells: Vec<Cell>,
    pub(crate) links: Vec<[usize; 2]>,
    pub(crate) start: Option<usize>,
    /// The start and the end, where they are fixed.
    pub(crate) ends: Vec<usize>,
    is_closed: bool,
    _memory: Reservation,
}

impl Nodes {
    /// The start of `tours` must not be their end.
    pub(crate) fn of(tours: &Tours, monitor: &Monitor) -> Result<Self, Stop> {
        let (graph, size, mut memory) = (&tours.graph, tours.size(), monitor.reserve());
        // Each step is half a link, and the list of links may have room for twice as many.
        memory.resize(
            tours.board().len() * (1 + tours.leaper.steps().len()) * size_of::<[usize; 2]>(),
        )?;
        let cells: Vec<_> = tours.board().cells().collect();
        let node = |cell| place(&cells, cell);
        let mut links = Vec::new();
        for (one, cell) in graph.cells().enumerate() {
            monitor.check_at(one)?;
            let later = graph.neighbours(cell).filter(|&other| other > cell);
            links.extend(later.map(|other| [one, node(size.cell(other as usize))]));
        }
        let (start, ends) =
            (tours.start.map(node), tours.ends().into_iter().flatten().map(node).collect());
        Ok(Self { cells, links, start, ends, is_closed: tours.closed, _memory: memory })
    }

    pub(crate) fn of_cell(&self, cell: Cell) -> usize {
        place(&self.cells, cell)
    }

    pub(crate) fn span(&self) -> Span<'_> {
        if self.is_closed { Span::Cycle } else { Span::Path(&self.ends) }
    }
}

fn place(cells: &[Cell], cell: Cell) -> usize {
    cells.partition_point(|&earlier| earlier < cell)
}
