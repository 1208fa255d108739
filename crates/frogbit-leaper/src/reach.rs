//! Which cells a leaper can get to from which.

use frogbit_engine::board::{Cell, Size};
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Report, Run, Settings, Stop, Total};

use crate::graph::Graph;
use crate::{Board, Error, Leaper};

/// The connected pieces of a board.
///
/// ```
/// use frogbit_leaper::{Leaper, Pieces};
///
/// let pieces = Pieces::of(&Leaper::knight(), "3".parse()?, &Default::default())?.outcome?;
/// assert_eq!(pieces.iter().map(|piece| piece.len()).collect::<Vec<_>>(), [8, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces {
    size: Size,
    /// Every cell, piece after piece, and where each piece ends.
    cells: Vec<u32>,
    ends: Vec<u32>,
}

impl Pieces {
    /// The pieces of a board of `size`, in the order of their first cells.
    pub fn of(
        leaper: &Leaper,
        size: Size,
        settings: &Settings,
    ) -> Result<Report<Total<Self>>, Error> {
        Self::on(leaper, size.into(), settings)
    }

    /// The same on a board that may have holes.
    pub fn on(
        leaper: &Leaper,
        board: Board,
        settings: &Settings,
    ) -> Result<Report<Total<Self>>, Error> {
        let (graph, run) = (Graph::checked(leaper, board)?, Run::start(settings).alone());
        Ok(run.report(Self::find(&graph, usize::MAX, run.monitor())))
    }

    /// The first `most` pieces.
    pub(crate) fn find(graph: &Graph, most: usize, monitor: &Monitor) -> Result<Self, Stop> {
        let area = graph.size.area();
        let mut memory = monitor.reserve();
        memory.resize(area * if most > 1 { 9 } else { 5 })?;
        let (mut seen, mut cells, mut ends) =
            (graph.board.hole_bits(), Vec::with_capacity(area), Vec::new());
        let (mut searched, mut first) = (0, 0);
        while ends.len() < most
            && let Some(skipped) = seen[first..].first_zero()
        {
            first += skipped;
            seen.set(first, true);
            cells.push(first as u32);
            while let Some(&cell) = cells.get(searched) {
                monitor.check_at(searched)?;
                searched += 1;
                cells.extend(
                    graph.neighbours(cell).filter(|&next| !seen.replace(next as usize, true)),
                );
            }
            ends.push(cells.len() as u32);
        }
        Ok(Self { size: graph.size, cells, ends })
    }

    /// The number of cells in the first piece.
    pub(crate) fn first_len(graph: &Graph, monitor: &Monitor) -> Result<usize, Stop> {
        Ok(Self::find(graph, 1, monitor)?.cells.len())
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of pieces.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Each piece, as its cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Cell>> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| {
            let indices = &self.cells[start as usize..end as usize];
            let mut cells: Vec<_> =
                indices.iter().map(|&index| self.size.cell(index as usize)).collect();
            cells.sort_unstable();
            cells
        })
    }
}
