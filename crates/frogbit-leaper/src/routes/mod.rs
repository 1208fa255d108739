//! The fewest jumps from one cell to others.

mod grid;
mod puzzles;

use std::ops::ControlFlow;

use frogbit_engine::board::Cell;
use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::{Outcome, Report, Run, Settings, Shortest, Stop, Strategy, Total};

pub use self::grid::DistanceGrid;
use self::puzzles::{Homeward, Jumps};
use crate::graph::Graph;
use crate::{Board, Error, Leaper};

/// A search that aims at the end may make one node for so many cells, and a few more. A table of every distance is then the quicker.
const CELLS_FOR_AN_AIMED_NODE: usize = 16;
const LEAST_AIMED_NODES: usize = 1 << 10;

/// The routes of a leaper from one cell. A route is a list of cells with a jump from each to the next, and it has both its ends.
///
/// ```
/// use frogbit_engine::{Cell, Settings, Size};
/// use frogbit_leaper::{Leaper, Routes};
///
/// let (a1, h8, settings) = (Cell::new(7, 0), Cell::new(0, 7), Settings::default());
/// let routes = Routes::on(&Leaper::knight(), Size::square(8)?.into(), a1)?;
/// assert_eq!(routes.shortest_to(h8, &settings)?.cost, Some(6));
/// assert_eq!(routes.count_to(h8, &settings)?.outcome?.count, 108u8.into());
/// assert_eq!(routes.distances(&settings).outcome?.get(Cell::new(6, 1)), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    graph: Graph,
    start: Cell,
}

impl Routes {
    /// The routes from `start`. They pass over the holes of the board, and ignore any clues.
    pub fn on(leaper: &Leaper, board: Board, start: Cell) -> Result<Self, Error> {
        let graph = Graph::checked(leaper, board)?;
        Ok(Self { start: graph.board.check(start)?, graph })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.graph.board
    }

    /// The fewest jumps to each cell.
    pub fn distances(&self, settings: &Settings) -> Report<Total<DistanceGrid>> {
        let (run, jumps) = (Run::start(settings), Jumps::new(&self.graph, self.start, None));
        let grid = run.distances(&jumps).and_then(|table| {
            DistanceGrid::of(self.board(), |cell| table.get(&cell), run.monitor())
        });
        run.report(grid)
    }

    /// A proven shortest route to `end`. The report's cost is its number of jumps.
    pub fn shortest_to(
        &self,
        end: Cell,
        settings: &Settings,
    ) -> Result<Report<Outcome<Vec<Cell>>>, Error> {
        let (end, run) = (self.board().check(end)?, Run::start(settings));
        let found = match self.aim(end, &run) {
            Ok(Some(decided)) => Ok(decided),
            Ok(None) => self.with_table(end, None, &run, |homeward| Ok(homeward.first())),
            Err(stop) => Err(stop),
        };
        let jumps = found.iter().flatten().next().map(|route| route.len() - 1);
        let mut report = run.report(Outcome::of(found, true));
        (report.cost, report.bound) = (jumps.map(|jumps| jumps as u64), jumps);
        Ok(report)
    }

    /// The number of shortest routes to `end`, and the first that [`Routes::list_to`] would give.
    pub fn count_to(
        &self,
        end: Cell,
        settings: &Settings,
    ) -> Result<Report<Total<Shortest<Vec<Cell>>>>, Error> {
        let (end, run) = (self.board().check(end)?, Run::start(settings));
        let counted =
            self.with_shortest(end, &run, |homeward| Ok((homeward.first(), run.count(homeward)?)));
        Ok(run.report(counted.map(|counted| {
            let (game, count) = counted.unzip();
            Shortest { game, count: count.unwrap_or_default() }
        })))
    }

    /// Shows `visit` each shortest route to `end`, in dictionary order, until it breaks off.
    pub fn list_to(
        &self,
        end: Cell,
        settings: &Settings,
        mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Report<Total<()>>, Error> {
        // Every jump leads to a route, so a table of positions would have nothing to cut.
        let (end, run) = (
            self.board().check(end)?,
            Run::start(&Settings { table_bytes: Some(0), ..settings.clone() }),
        );
        let listed = self.with_shortest(end, &run, |homeward| {
            for landings in run.solutions(homeward, FixedOrder, None) {
                if visit(&[vec![self.start], landings?].concat()).is_break() {
                    break;
                }
            }
            Ok(())
        });
        Ok(run.report(listed.map(drop)))
    }

    /// A shortest route by A*, or that there is none. It gives `None` if that would take longer than a table.
    fn aim(&self, end: Cell, run: &Run) -> Total<Option<Option<Vec<Cell>>>> {
        let nodes = LEAST_AIMED_NODES + self.board().len() / CELLS_FOR_AN_AIMED_NODE;
        let jumps = Jumps::new(&self.graph, self.start, Some(end));
        match run
            .for_part()
            .slice(nodes as u64)
            .find(&jumps, &FixedOrder, Strategy::AStar, None)
            .into_result()
        {
            Ok(landings) => {
                Ok(Some(landings.map(|landings| [vec![self.start], landings].concat())))
            }
            Err(_) => run.monitor().check().map(|()| None),
        }
    }

    /// Gives `answer` all the shortest routes to `end`, if there is any.
    fn with_shortest<T>(
        &self,
        end: Cell,
        run: &Run,
        answer: impl FnOnce(&Homeward) -> Total<T>,
    ) -> Total<Option<T>> {
        match self.aim(end, run)? {
            Some(None) => Ok(None),
            route => {
                self.with_table(end, route.flatten().map(|route| route.len() - 1), run, answer)
            }
        }
    }

    /// The same, by a table of the distances to `end`, which need go no further than so many `jumps`.
    fn with_table<T>(
        &self,
        end: Cell,
        jumps: Option<usize>,
        run: &Run,
        answer: impl FnOnce(&Homeward) -> Total<T>,
    ) -> Result<Option<T>, Stop> {
        let from_end = Jumps::new(&self.graph, end, None);
        let table = run.distances_within(&from_end, jumps)?;
        Homeward::new(&from_end, &table, self.start).as_ref().map(answer).transpose()
    }
}
