//! Choosing the small rectangle round the frog from which the spiral grows, and searching for the moves that paint it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use frogbit_engine::Undecided::GaveUp;
use frogbit_engine::board::{Cell, Rect, Size, Symmetry};
use frogbit_engine::{Attempt, Run, Stop, Strategy};

use super::route::Route;
use super::strip::{PORT_FROG, PORT_WHITE, Turn};
use crate::{Board, Colour, Compact, Game, Named, Plane, Position};

/// The most rows, and columns, that a core has beyond those that it must hold.
const MOST_SPARE: u32 = 7;
/// A core wastes about one move on so many cells.
const CELLS_A_WASTE: u64 = 3;

/// The longest side of the painted cells that a core can take in.
const MAX_PAINTED_SIDE: u32 = 24;
/// The white cells left between those and the edge of the core.
const ROOM_TO_PASS: u32 = 3;
/// How many cores are tried that fit closely round painted cells, and the width of their beams.
const TIGHT_CORES: usize = 200;
const TIGHT_WIDTH: usize = 16;
/// The same for each attempt with cores that leave room. The width doubles from one to the next.
const ROOMY_CORES: usize = 5;
const ROOMY_WIDTH: usize = 16;
const MOST_DOUBLINGS: usize = 7;

const SHAPE: Compact = Compact { perimeter: 0.5, must_visit: 0.5 };

/// A win of a board that is blank, or whose frog is part of the way through a core. It gives up
/// if no core is crossed.
pub(crate) fn from_core(position: &Position, run: &Run) -> Attempt<Game> {
    let board = position.board();
    let blue = bounds(board.blue(), MOST_SPARE + 1)?;
    let cores = cores(board, blue, bounds(&board.painted(), MOST_SPARE + 3)?);
    if board.is_blank() {
        // Each core is searched to the end, so no seed can make this fail.
        win(position, cores, Strategy::WideningBeam, Turn::Corner, &run.for_construction())
    } else {
        win(position, cores.take(TIGHT_CORES), Strategy::Beam(TIGHT_WIDTH), Turn::Corner, run)
    }
}

/// The same for a board whose painted cells all lie near the frog, from other cores at each `attempt`.
/// Its strips run to and fro until a side is full, which makes the game easier to change than a spiral.
pub(crate) fn to_and_fro(position: &Position, attempt: usize, run: &Run) -> Attempt<Game> {
    let board = position.board();
    let painted = bounds(&board.painted(), MAX_PAINTED_SIDE)?;
    let cores = cores(board, painted.grown(ROOM_TO_PASS, board.size()), painted);
    let cores = cores.cycle().skip(attempt * ROOMY_CORES).take(ROOMY_CORES);
    let beam = Strategy::Beam(ROOMY_WIDTH << attempt.min(MOST_DOUBLINGS));
    win(position, cores, beam, Turn::Back, run)
}

/// The rectangle round `cells`, if no side of it is longer than `most`.
fn bounds(cells: &Plane, most: u32) -> Attempt<Rect> {
    cells.bounds().filter(|area| area.size().rows().max(area.size().cols()) <= most).ok_or(GaveUp)
}

/// The game from the first of `cores` that is crossed.
fn win(
    position: &Position,
    cores: impl Iterator<Item = Core>,
    strategy: Strategy,
    turn: Turn,
    run: &Run,
) -> Attempt<Game> {
    let (part, white) = (run.for_part().alone(), position.board().white_count());
    for core in cores {
        let found = part.find(&core.problem(position), &Named::Compact(SHAPE), strategy, None);
        let way = match found.into_result() {
            Ok(Some(way)) => way,
            Ok(None) | Err(Stop::DiedOut) => continue,
            Err(reason) => return Err(reason.into()),
        };
        let mut memory = run.monitor().reserve();
        memory.resize(white)?;
        let mut game = Vec::with_capacity(white);
        game.extend(way.iter().map(|&direction| core.placing.direction(direction)));
        core.route().extend(turn, &mut game);
        return Ok(game.into());
    }
    Err(GaveUp)
}

/// A rectangle of a board of `size`, both seen so that the port is at the left of the lower side.
#[derive(Clone, Copy)]
pub(super) struct Core {
    pub(super) size: Size,
    pub(super) area: Rect,
    /// From this view to the board.
    pub(super) placing: Symmetry,
}

impl Core {
    /// `area` of a board of `size`, in each of the eight views.
    pub(super) fn views(size: Size, area: Rect) -> impl Iterator<Item = Self> {
        Symmetry::all().map(move |view| Self {
            size: view.size(size),
            area: Rect::at(view.cell(size, area.first)).including(view.cell(size, area.last)),
            placing: view.inverse(),
        })
    }

    pub(super) fn route(self) -> Route {
        Route::new(self.size, self.area, self.placing)
    }

    /// The cell of the board where the frog leaves it.
    pub(super) fn port(self) -> Cell {
        self.placing.cell(self.size, Cell::new(self.area.last.row, self.area.first.col + PORT_FROG))
    }

    /// The cells below the port that no move may point at, as they are seen.
    fn exits(self) -> impl Iterator<Item = Cell> {
        (0..PORT_WHITE).map(move |col| Cell::new(self.area.last.row + 1, self.area.first.col + col))
    }

    /// Whether the port is white, and the `painted` cells reach at most the strips' red flanks.
    fn suits(self, board: &Board, painted: Rect) -> bool {
        let (framed, view) = (self.area.grown(1, self.size), self.placing.inverse());
        let is_framed = |cell| framed.contains(view.cell(board.size(), cell));
        let mut port =
            self.exits().map(|cell| self.placing.cell(self.size, cell)).chain([self.port()]);
        is_framed(painted.first) && is_framed(painted.last) && port.all(|cell| board.is_white(cell))
    }

    /// The core as a position of its own, which is won by reaching the port.
    fn problem(self, position: &Position) -> Position {
        let (board, framed) = (position.board(), self.area.grown(1, self.size));
        let colour = |cell: Cell| match self.area.inner(cell) {
            Some(_) => board.colour(self.placing.cell(self.size, cell)).unwrap_or(Colour::Red),
            None if self.exits().any(|exit| exit == cell) => Colour::Blue,
            None => Colour::Red,
        };
        let inner = |cell| framed.inner(self.placing.inverse().cell(board.size(), cell));
        let part = Board::from_fn(framed.size(), inner(board.frog()).unwrap_or_default(), |cell| {
            colour(framed.outer(cell))
        });
        let mut problem = position.with_board(part.expect("the frog is in the core"));
        problem.finish = inner(self.port());
        problem
    }
}

/// The cores that hold `least`, suit the `painted` cells and have a route, in order of the moves that
/// they would waste.
fn cores(board: &Board, least: Rect, painted: Rect) -> impl Iterator<Item = Core> + Clone {
    let size = board.size();
    let spans = |first: u32, last: u32, side: u32| {
        (0..=first.min(MOST_SPARE)).flat_map(move |before| {
            (last..side.min(last + MOST_SPARE - before + 1)).map(move |last| (first - before, last))
        })
    };
    let areas = spans(least.first.row, least.last.row, size.rows()).flat_map(|(top, bottom)| {
        spans(least.first.col, least.last.col, size.cols()).map(move |(left, right)| Rect {
            first: Cell::new(top, left),
            last: Cell::new(bottom, right),
        })
    });
    let cost =
        |core: Core| Some(core.route().waste()? + core.area.size().area() as u64 / CELLS_A_WASTE);
    let (costs, cores): (Vec<_>, Vec<_>) = areas
        .flat_map(|area| Core::views(size, area))
        .filter_map(|core| Some((cost(core)?, core)))
        .unzip();
    // Only the first few are wanted, so a heap beats a sort.
    let mut order: BinaryHeap<_> = costs.into_iter().zip(0..).map(Reverse).collect();
    let ordered = std::iter::from_fn(move || order.pop().map(|Reverse((_, place))| cores[place]));
    ordered.filter(move |core| core.suits(board, painted))
}
