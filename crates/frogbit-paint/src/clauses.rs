//! The game as clauses, for the complete search that follows no order of moves.
//!
//! Each white cell is red, or has one move in. No cell has two moves out, a move points at a red cell,
//! and some move points at each. With no cycle, the moves are then one path from the frog.

use frogbit_engine::board::{Cell, Direction, Rect};
use frogbit_engine::paths::{Choice, Paths};
use frogbit_engine::{Run, Stop};

use crate::{Board, Colour, Game};

/// For each cell of a board in reading order, the move out of it.
pub(crate) type Exits = Vec<Option<Direction>>;

/// The game that makes the moves of `exits`.
pub(crate) fn game(board: &Board, exits: &Exits) -> Game {
    let (size, mut frog) = (board.size(), board.frog());
    let moves = std::iter::from_fn(|| {
        let direction = exits[size.index(frog)]?;
        frog = size.offset(frog, direction.step())?;
        Some(direction)
    });
    moves.take(size.area()).collect()
}

/// The moves within a window of a board, where all the other moves are given.
pub(crate) struct Clauses {
    paths: Paths,
    /// Each move that may be made, by the place of its cell on the board.
    moves: Vec<(usize, Direction, Choice)>,
    /// The places of the cells whose given moves lie within the window.
    replaced: Vec<usize>,
}

/// What may happen at one cell. A move that is given is a choice that always holds.
#[derive(Clone, Default)]
struct Around {
    entries: Vec<Choice>,
    exits: Vec<Choice>,
    pointers: Vec<Choice>,
}

impl Clauses {
    /// All the moves of `board`.
    pub(crate) fn whole(board: &Board, run: &Run) -> Result<Self, Stop> {
        Self::within(board, board.landing_area(u32::MAX), None, run)
    }

    /// The moves between two cells of `window`. The others are those that are `given`, which must be
    /// part of a win of a board that differs from this one only well within the window.
    pub(crate) fn within(
        board: &Board,
        window: Rect,
        given: Option<&Exits>,
        run: &Run,
    ) -> Result<Self, Stop> {
        let (size, near) = (board.size(), window.grown(1, board.size()));
        let mut memory = run.monitor().reserve();
        memory.resize(near.size().area() * 256)?;
        let (mut paths, mut moves) = (Paths::new(near.size().area(), run), Vec::new());
        let (mut around, always) = (vec![Around::default(); near.size().area()], paths.choice());
        paths.any([always])?;
        let place = |cell: Cell| near.inner(cell).map(|inner| near.size().index(inner));
        let (is_inside, is_white) =
            (|cell| window.inner(cell).is_some(), |cell| board.colour(cell) == Some(Colour::White));
        let exit = |cell: Cell| given.and_then(|given| given[size.index(cell)]);
        let next = |cell: Cell| size.offset(cell, exit(cell)?.step());

        let wider = near.grown(2, size);
        for from in wider.size().cells().map(|cell| wider.outer(cell)) {
            for direction in Direction::ALL {
                let Some(to) = size.offset(from, direction.step()) else { continue };
                let beyond = size.offset(to, direction.step());
                let choice = if is_inside(from) && is_inside(to) {
                    let is_legal = (is_white(from) || from == board.frog())
                        && is_white(to)
                        && beyond.is_none_or(|cell| board.colour(cell) != Some(Colour::Blue));
                    let (true, Some(one), Some(other)) = (is_legal, place(from), place(to)) else {
                        continue;
                    };
                    let link = paths.link(one, other);
                    moves.push((size.index(from), direction, link));
                    link
                } else if exit(from) == Some(direction) {
                    always
                } else {
                    continue;
                };
                place(from).into_iter().for_each(|place| around[place].exits.push(choice));
                place(to).into_iter().for_each(|place| around[place].entries.push(choice));
                beyond
                    .and_then(place)
                    .into_iter()
                    .for_each(|place| around[place].pointers.push(choice));
            }
        }

        // Where the frog leaves the window for good, the game ends outside it.
        let (mut ends, mut ends_outside, mut reds) = (Vec::new(), false, Vec::new());
        for cell in near.size().cells().map(|cell| near.outer(cell)) {
            let (Some(here), true) = (place(cell), is_white(cell) || cell == board.frog()) else {
                continue;
            };
            let Around { entries, exits, pointers } = &around[here];
            if is_inside(cell) && next(cell).is_some_and(|next| !is_inside(next)) {
                let back = std::iter::successors(next(cell), |&cell| next(cell))
                    .find(|&cell| is_inside(cell));
                ends_outside |= back.is_none();
                if let Some(back) = back.and_then(place) {
                    let detour = paths.link(here, back);
                    paths.any([detour])?;
                }
            }
            let red = if cell == board.frog() { !always } else { paths.choice() };
            if cell != board.frog() {
                reds.push((here, red));
                paths.between(1, 1, &[&entries[..], &[red]].concat())?;
            }
            paths.any(pointers.iter().copied().chain([!red]))?;
            pointers.iter().try_for_each(|&pointer| paths.any([!pointer, red]))?;
            if is_inside(cell) {
                let end = paths.choice();
                ends.push(end);
                paths.between(1, 1, &[&exits[..], &[red, end]].concat())?;
            }
        }
        paths.between(0, usize::from(!ends_outside), &ends)?;
        if let (None, Some(frog)) = (given, place(board.frog())) {
            paths.reaches(frog, reds);
        }
        let cells = window.size().cells().map(|cell| window.outer(cell));
        let replaced = cells
            .filter(|&cell| next(cell).is_some_and(is_inside))
            .map(|cell| size.index(cell))
            .collect();
        Ok(Self { paths, moves, replaced })
    }

    /// A win of the whole `board`, if there is one. See [`Paths::solve`].
    pub(crate) fn win(&mut self, board: &Board, conflicts: u64) -> Result<Option<Game>, Stop> {
        let mut exits = vec![None; board.size().area()];
        Ok(self.solve(conflicts, &mut exits)?.then(|| game(board, &exits)))
    }

    /// Whether there is a win; if so, its moves within the window are put in `exits`. See [`Paths::solve`].
    pub(crate) fn solve(&mut self, conflicts: u64, exits: &mut Exits) -> Result<bool, Stop> {
        let wins = self.paths.solve(conflicts)?;
        if wins {
            self.replaced.iter().for_each(|&cell| exits[cell] = None);
            let made = self.moves.iter().filter(|&&(_, _, choice)| self.paths.holds(choice));
            made.for_each(|&(cell, direction, _)| exits[cell] = Some(direction));
        }
        Ok(wins)
    }
}
