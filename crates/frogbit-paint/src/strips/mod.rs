//! Winning a large, nearly blank board in linear time.
//!
//! A zigzag paints a strip four cells wide and wastes no move. Between one zigzag and the next lies
//! a small patch, which the engine crosses. Few patches differ, so each is searched only once.

mod patch;
mod route;
mod strip;

use std::collections::hash_map::Entry;
use std::ops::{Range, RangeInclusive};

use ahash::AHashMap;
use frogbit_engine::board::{Cell, Direction, Rect, Size, Symmetry};
use frogbit_engine::{Run, Stop};

use self::strip::Strip;
use crate::{Board, Colour, Game, Position};

/// The columns left for each turn. If one margin leads to a dead end, the next gives other patches.
const MARGINS: RangeInclusive<u32> = 5..=16;
/// The columns from one waypoint to the next in a strip that is too tall for a zigzag.
const WAYPOINT_GAP: u32 = 8;
/// How many columns a patch may grow, one by one, until it can be crossed.
const MAX_GROWTH: u32 = 3;
/// The factors by which the beam widens while a patch cannot be crossed. Another plan is cheaper
/// than a still wider beam.
const WIDENINGS: [usize; 2] = [1, 3];
/// The most strips that one patch may reach into.
const MAX_ZONES: usize = 3;

/// The longest side of the painted cells that the first patch can take in.
const MAX_PAINTED_SIDE: u32 = 24;
/// The white cells left between those and the edge of that patch.
const ROOM_TO_PASS: u32 = 4;

/// Whether `position` is blank but for a few cells round the frog, and large enough to have strips.
pub(crate) fn applies(position: &Position) -> bool {
    let (board, size) = (position.board(), position.board().size());
    let (short, long) = (size.short_side(), size.rows().max(size.cols()));
    let side = |painted: Size| painted.rows().max(painted.cols());
    match painted_area(board).map(|painted| side(painted.size())) {
        Some(1) => short >= 6 && long >= 14,
        side => side.is_some_and(|side| short >= side + 28 && long >= 2 * side + 24),
    }
}

/// The least rectangle round the painted cells, if they all lie near the frog.
fn painted_area(board: &Board) -> Option<Rect> {
    let near = Rect::at(board.frog()).grown(MAX_PAINTED_SIDE, board.size());
    let cells = near.size().cells().map(|cell| near.outer(cell));
    let painted = cells.filter(|&cell| board.colour(cell) != Some(Colour::White));
    let area = painted.clone().fold(Rect::at(board.frog()), Rect::including);
    let is_small = area.size().rows().max(area.size().cols()) <= MAX_PAINTED_SIDE;
    (is_small && painted.count() + board.white_count() == board.size().area()).then_some(area)
}

/// One way to cut a board into strips.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    turn: Symmetry,
    margin: u32,
}

/// The plans for `position`, the most promising first. There are none unless it [`applies`].
pub(crate) fn plans(position: &Position) -> impl Iterator<Item = Plan> + use<> {
    let (size, frog, applies) =
        (position.board().size(), position.board().frog(), applies(position));
    MARGINS.filter(move |_| applies).flat_map(move |margin| {
        route::turns(size, frog, margin).into_iter().map(move |turn| Plan { turn, margin })
    })
}

/// A winning game, with turns found by a beam of `width`. It fails with [`Stop::DiedOut`] if some
/// patch could not be crossed.
pub(crate) fn build(
    position: &Position,
    Plan { turn, margin }: Plan,
    width: usize,
    run: &Run,
) -> Result<Game, Stop> {
    let (size, frog) = (position.board().size(), position.board().frog());
    let painted = painted_area(position.board()).ok_or(Stop::DiedOut)?;
    let mut board =
        Board::new(turn.size(size), turn.cell(size, frog)).expect("the frog is on the board");
    for cell in painted.size().cells().map(|cell| painted.outer(cell)) {
        board.paint(turn.cell(size, cell), position.board().colour(cell).unwrap_or(Colour::White));
    }
    let painted = Rect::at(turn.cell(size, painted.first)).including(turn.cell(size, painted.last));
    let room = if board.is_blank() { 0 } else { ROOM_TO_PASS };
    let strips = route::strips(board.size(), painted.grown(room, board.size()), margin);

    let mut memory = run.monitor().reserve();
    // Two bits a cell for the board, and a byte for each move.
    memory.resize(size.area())?;
    let mut painter = Painter {
        template: position,
        board,
        moves: Vec::with_capacity(size.area() / 4 * 3),
        patch: Vec::new(),
        last: None,
        known: AHashMap::new(),
        width,
        run: run.for_part().alone().reseeded(margin.into()),
    };
    for (strip, number) in strips.iter().zip(1..) {
        // The last patch cannot grow, so it gets more room from the start.
        painter.follow(strip, margin, if number == strips.len() { 2 * margin } else { margin })?;
    }
    painter.cross(std::iter::once(None))?;
    let back = Direction::ALL.map(|direction| turn.inverse().direction(direction));
    painter.moves.iter_mut().for_each(|direction| *direction = back[*direction as usize]);
    Ok(painter.moves.into())
}

/// A waypoint at `place` along a strip that is painted up to `from`.
#[derive(Clone, Copy)]
struct Goal<'a> {
    strip: &'a Strip,
    from: u32,
    place: u32,
}

/// A crossing that was made, and what it takes to undo it.
struct Crossing {
    zones: Vec<Rect>,
    frog: Cell,
    white: Vec<Cell>,
    moves: Range<usize>,
}

struct Painter<'a> {
    template: &'a Position,
    board: Board,
    moves: Vec<Direction>,
    /// The ends of the strips that were left for the next crossing.
    patch: Vec<Rect>,
    last: Option<Crossing>,
    known: AHashMap<(Position, usize), Option<Game>>,
    width: usize,
    run: Run,
}

impl Painter<'_> {
    /// Paints `strip`, whose first `head` places join the patch before, and whose last `tail` the next.
    fn follow(&mut self, strip: &Strip, head: u32, tail: u32) -> Result<(), Stop> {
        let head = if strip.zigzag().is_some() { head } else { head.max(WAYPOINT_GAP) };
        let end = strip.last().saturating_sub(tail - 1);
        let (mut from, mut next) = (0, strip.lead + head - 1);
        // After a strip with no waypoint, an early one would leave a narrow pocket behind the frog.
        if self
            .patch
            .last()
            .is_some_and(|zone| !strip.upright && zone.size().cols() == strip.last() + 1)
        {
            next = next.max(end.saturating_sub(2));
        }
        while next <= end {
            let places = next..=end.min(next + MAX_GROWTH);
            let goals = places.map(|place| Some(Goal { strip, from, place }));
            let Some(Goal { place, .. }) = self.cross(goals)? else { break };
            if let Some(zigzag) = strip.zigzag() {
                (place..end).for_each(|_| self.play(&zigzag));
                from = end;
                break;
            }
            (from, next) = (place + 1, place + WAYPOINT_GAP);
        }
        self.patch.push(strip.zone(from, strip.last()));
        if self.patch.len() > MAX_ZONES { Err(Stop::DiedOut) } else { Ok(()) }
    }

    #[inline]
    fn play(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.board.play(direction).expect("a patch and a zigzag never get in each other's way");
            self.moves.push(direction);
        }
    }

    /// Paints the patch on the way to the first of `goals` that a beam can reach, and returns that.
    /// With no goal the game ends in the patch.
    fn cross<'l>(
        &mut self,
        goals: impl Iterator<Item = Option<Goal<'l>>> + Clone,
    ) -> Result<Option<Goal<'l>>, Stop> {
        self.run.monitor().check()?;
        match self.search(goals.clone()) {
            Err(Stop::DiedOut) => {}
            crossed => return crossed,
        }
        // The crossing before may have left no way on, so both patches are searched as one.
        let last = self.last.take().filter(|last| last.moves.end == self.moves.len());
        let Crossing { zones, frog, white, moves } = last.ok_or(Stop::DiedOut)?;
        self.board.take_back(&white, frog);
        self.moves.truncate(moves.start);
        self.patch.extend(zones);
        let crossed = self.search(goals);
        self.last = None;
        crossed
    }

    fn search<'l>(
        &mut self,
        goals: impl Iterator<Item = Option<Goal<'l>>> + Clone,
    ) -> Result<Option<Goal<'l>>, Stop> {
        // Another goal is a fresh chance, and far cheaper than a wider beam.
        for (widening, goal) in WIDENINGS
            .into_iter()
            .flat_map(|widening| goals.clone().map(move |goal| (widening, goal)))
        {
            let approach = goal.map(|Goal { strip, from, place }| strip.approach(from, place));
            let zones: Vec<_> =
                self.patch.iter().copied().chain(approach.into_iter().flatten()).collect();
            let (frog, corners) =
                (self.board.frog(), zones.iter().flat_map(|zone| [zone.first, zone.last]));
            let area = corners.fold(Rect::at(frog), Rect::including).grown(1, self.board.size());
            let task = (self.problem(area, &zones, goal), self.width * widening);
            let found = match self.known.entry(task) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let (problem, width) = new.key();
                    let found = patch::search(problem, *width, &self.run)?;
                    new.insert(found).clone()
                }
            };
            if let Some(game) = found {
                let cells = area.size().cells().map(|cell| area.outer(cell));
                let white = cells.filter(|&cell| self.board.colour(cell) == Some(Colour::White));
                let moves = self.moves.len()..self.moves.len() + game.len();
                self.last = Some(Crossing { zones, frog, white: white.collect(), moves });
                self.play(&game);
                self.patch.clear();
                return Ok(goal);
            }
        }
        Err(Stop::DiedOut)
    }

    /// The `zones` and the way to `goal`, as a position of their own that covers `area`.
    fn problem(&self, area: Rect, zones: &[Rect], goal: Option<Goal>) -> Position {
        let colour = |cell: Cell| match self.board.colour(cell) {
            Some(Colour::White) if !zones.iter().any(|zone| zone.inner(cell).is_some()) => {
                // Later patches can bear a few red cells at their edge. The way out cannot.
                let is_exit =
                    goal.is_some_and(|goal| goal.strip.exit(goal.place).inner(cell).is_some());
                if is_exit { Colour::Blue } else { Colour::Red }
            }
            colour => colour.unwrap_or(Colour::Red),
        };
        let frog = area.inner(self.board.frog()).unwrap_or_default();
        let board = Board::from_fn(area.size(), frog, |cell| colour(area.outer(cell)));
        let mut problem = self.template.with_board(board.expect("the frog is in the area"));
        problem.finish = goal.and_then(|goal| area.inner(goal.strip.waypoint(goal.place)));
        problem
    }
}
