//! Counting tours by a frontier sweep, which decides the jumps cell by cell.

mod look_ahead;
mod planar;
mod step;

use frogbit_engine::board::{Cell, Rect, Size, Symmetry};
use frogbit_engine::frontier::{Batched, Stage};
use frogbit_engine::{BigUint, Halt, InLanes, LongRun, Run, Stop};

pub(crate) use self::look_ahead::LookAhead;
use self::step::{Planes, Shape, Step};
use crate::board::colour;
use crate::{Leaper, Tours};

/// The most places, in the order of the sweep, that a jump may cover.
pub(crate) const MAX_REACH: u32 = Step::<8, 6>::REACH;

/// The steps that lead to later cells of a board of `size`, and the most places that one covers.
pub(crate) fn forward_steps(leaper: &Leaper, size: Size) -> (Vec<(i32, i32)>, u32) {
    let (rows, cols, mut steps) = (size.rows() as i32, size.cols() as i32, leaper.steps());
    steps.retain(|&(down, right)| (down, right) > (0, 0) && down < rows && right.abs() < cols);
    let reach = steps.iter().map(|&(down, right)| (down * cols + right) as u32).max();
    (steps, reach.unwrap_or(1))
}

/// The cells of a board, turned so that jumps cover few places and fixed ends come late.
pub(crate) struct ScanOrder<'a> {
    tours: &'a Tours,
    area: Rect,
    /// From the scan order to the area.
    turn: Symmetry,
    size: Size,
    pub(crate) reach: u32,
}

impl<'a> ScanOrder<'a> {
    pub(crate) fn new(tours: &'a Tours) -> Self {
        let board = tours.board();
        let corners = [Cell::default(), board.size().cell(board.size().area() - 1)];
        let area =
            if board.has_holes() { around(board.cells()) } else { around(corners.into_iter()) };
        let reach = |size| forward_steps(&tours.leaper, size).1;
        let upright = Symmetry {
            transpose: reach(area.size().transposed()) < reach(area.size()),
            ..Symmetry::default()
        };
        let size = upright.size(area.size());
        let ends = tours.start.iter().chain(&tours.end).filter_map(|&end| area.inner(end));
        let lateness: i64 = ends
            .map(|end| {
                i64::from(2 * upright.cell(area.size(), end).row + 1) - i64::from(size.rows())
            })
            .sum();
        Self {
            tours,
            area,
            turn: Symmetry { flip_rows: lateness < 0, ..upright },
            size,
            reach: reach(size),
        }
    }

    fn on_board(&self, cell: Cell) -> Cell {
        self.area.outer(self.turn.cell(self.size, cell))
    }

    fn is_fixed(&self, cell: Cell) -> bool {
        [self.tours.start, self.tours.end].contains(&Some(cell))
    }

    fn planes(&self, first: usize) -> Planes {
        let mut planes = Planes::default();
        for (bit, place) in (first..self.size.area()).take(64).enumerate() {
            let cell = self.on_board(self.size.cell(place));
            planes.cells |= u64::from(self.tours.board().contains(cell)) << bit;
            planes.fixed |= u64::from(self.is_fixed(cell)) << bit;
            planes.odd |= u64::from(self.tours.graph.alternates && colour(cell) < 0) << bit;
        }
        planes
    }

    /// The first row from which on the board looks the same in a mirror.
    fn mirrored_from(&self, run: &Run) -> Result<u32, Stop> {
        let kind = |cell| {
            (self.tours.board().contains(self.on_board(cell)), self.is_fixed(self.on_board(cell)))
        };
        for place in (0..self.size.area()).rev() {
            run.monitor().check_at(place)?;
            let cell = self.size.cell(place);
            if kind(cell) != kind(Cell::new(cell.row, self.size.cols() - 1 - cell.col)) {
                return Ok(cell.row + 1);
            }
        }
        Ok(0)
    }

    /// Whether these are the tours that [`planar`] counts, given the `steps` that lead to later cells.
    fn is_planar(&self, steps: &[(i32, i32)]) -> bool {
        let is_whole = self.tours.board().len() == self.size.area();
        let is_rook = steps.len() == 2 && steps.contains(&(0, 1)) && steps.contains(&(1, 0));
        self.tours.closed && is_whole && is_rook && self.size.cols() <= planar::MOST_COLS
    }

    /// The number of tours, of at least two cells. No obstacle may stand against them, and a closed
    /// one may have no fixed cell.
    pub(crate) fn count(self, long: &LongRun, subject: &Tours, run: &Run) -> Result<BigUint, Halt> {
        let (free, tours) = (self.tours.free_ends(), self.tours);
        let (steps, reach) = forward_steps(&tours.leaper, self.size);
        if self.is_planar(&steps) && long.shard.is_none() && long.checkpoint.is_none() {
            match planar::count(self.size, run) {
                // The general sweep can spill to disk.
                Err(Stop::Memory) => {}
                count => return Ok(count?),
            }
        }

        let shape = Shape {
            reach,
            cols: self.size.cols(),
            is_closed: tours.closed,
            has_free_ends: free != [0, 0],
            prunes: tours.dead_ends,
        };
        let mirrored_from = if tours.symmetry { self.mirrored_from(run)? } else { u32::MAX };
        let cells = Cells { steps, shape, mirrored_from, order: self };
        let paths = match reach {
            ..=Step::<2, 4>::REACH => {
                run.sweep(&Keyed::<2, 4>(cells)).long_run(long, subject).count()
            }
            _ if reach <= Step::<3, 5>::REACH => {
                run.sweep(&Keyed::<3, 5>(cells)).long_run(long, subject).count()
            }
            _ => run.sweep(&Keyed::<8, 6>(cells)).long_run(long, subject).count(),
        };
        // With both ends free, each path is a tour in either direction.
        Ok(paths? * (free[0] + free[1]).max(1))
    }
}

fn around(mut cells: impl Iterator<Item = Cell>) -> Rect {
    let first = Rect::at(cells.next().unwrap_or_default());
    cells.fold(first, Rect::including)
}

/// What the steps of a sweep share.
struct Cells<'a> {
    order: ScanOrder<'a>,
    shape: Shape,
    steps: Vec<(i32, i32)>,
    mirrored_from: u32,
}

/// The specification, with frontiers of `N` words.
struct Keyed<'a, const N: usize, const BITS: u32>(Cells<'a>);

impl<const N: usize, const BITS: u32> Batched for Keyed<'_, N, BITS> {
    type State = [u64; N];
    const CHOICE_BITS: u32 = 16;

    fn steps(&self) -> usize {
        self.0.order.size.area()
    }

    fn first(&self) -> [u64; N] {
        let Cells { order, shape, .. } = &self.0;
        Step::<N, BITS>::first(shape, order.planes(0), order.tours.free_ends())
    }

    /// Every cell has its jumps, and only the last of them completed a piece.
    fn accepts(&self, _: &[u64; N]) -> bool {
        true
    }

    fn stage(&self, step: usize, _: usize) -> impl Stage<[u64; N]> {
        let Cells { order, shape, steps, mirrored_from } = &self.0;
        let [here, next] = [step as u32, step as u32 + 1]
            .map(|place| Cell::new(place / shape.cols, place % shape.cols));
        InLanes::new(Step::<N, BITS>::new(
            shape,
            [order.planes(step), order.planes(step + 1)],
            [here, next].map(|cell| LookAhead::new(cell.col, shape.cols, steps)),
            (self.has_cell_from(step + 65), next.col == 0 && next.row >= *mirrored_from),
        ))
    }
}

impl<const N: usize, const BITS: u32> Keyed<'_, N, BITS> {
    fn has_cell_from(&self, first: usize) -> bool {
        let ScanOrder { tours, size, .. } = self.0.order;
        (first..size.area())
            .rev()
            .any(|place| tours.board().contains(self.0.order.on_board(size.cell(place))))
    }
}
