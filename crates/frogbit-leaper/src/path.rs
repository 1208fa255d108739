//! Tours as the engine searches them: a path that grows at one end.

use frogbit_engine::board::{Bitboard, Cell, Grid, Growable, Storage, Symmetry, Words};
use frogbit_engine::kernel::Kernel;
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Children, Heuristic, Puzzle, Stop};
use smallvec::SmallVec;

use crate::{Clue, TourView, Tours};

/// No cell: the frog before its first move, or an end that is not yet known.
const NOWHERE: u32 = u32::MAX;

/// Room for the free cells, and for a key: one word for the frog and the second cell, and those.
pub(crate) trait Keyed: Storage {
    type Key: Storage;
}

impl Keyed for Words<1> {
    type Key = Words<2>;
}

impl Keyed for Words<4> {
    type Key = Words<5>;
}

impl Keyed for Words<8> {
    type Key = Words<9>;
}

impl Keyed for Growable<0> {
    type Key = Growable<17>;
}

/// Cells are named by their place in reading order, which is also their bit.
#[derive(Clone)]
pub(crate) struct State<S: Keyed> {
    free: Bitboard<Grid<S>>,
    frog: u32,
    /// For a closed tour, 1 more than the cell after the fixed one once there is one, and else 0. With clues it is 1 more than the first cell.
    second: u32,
    unvisited: u32,
    /// A cell that is known to be the last.
    end: u32,
    /// A bit for each of the board's symmetries that leaves the path as it is.
    symmetries: u8,
}

struct Path<'a, S: Keyed> {
    tours: &'a Tours,
    grid: Grid<S>,
    /// The neighbours of each cell. They take quadratic memory, so only a small board has them.
    neighbours: Vec<Bitboard<Grid<S>>>,
    /// Whether the tour is closed, and a cycle counts once however it is numbered.
    is_cycle: bool,
    /// Whether it is closed and has clues, so that it is searched as an open one that must end beside its first cell.
    comes_back: bool,
    /// The clues and the fixed ends in the order of their numbers, if there are clues, and their cells.
    clues: Vec<Clue>,
    clued: Bitboard<Grid<S>>,
    /// The first cell, if it is fixed.
    home: Option<u32>,
    /// The last cell, if it is fixed.
    last: Option<u32>,
    /// Whether the last cell is the only fixed one of a closed tour.
    closes_on_last: bool,
    /// The cells that a closed tour may end on, or for an open one the corners' colour.
    marked: Bitboard<Grid<S>>,
    symmetries: Vec<Symmetry>,
}

impl<'a, S: Keyed> Path<'a, S> {
    const IS_SMALL: bool = S::WORDS.is_some();

    fn new(tours: &'a Tours, grid: Grid<S>) -> Self {
        let (size, steps) = (tours.size(), tours.leaper.steps());
        let neighbours = |cell| Bitboard::of(grid, [cell]).neighbours(&steps[..]);
        let (has_clues, [start, end]) = (tours.board().has_clues(), tours.with_clued_ends().ends());
        let (is_cycle, clues) = (
            tours.closed && !has_clues,
            if has_clues { tours.clues_and_ends() } else { Vec::new() },
        );
        let first = tours.board().cells().next().filter(|_| is_cycle && end.is_none());
        let (home, keeps_end) = (start.or(first), |symmetry: Symmetry| {
            end.is_none_or(|end| symmetry.cell(size, end) == end)
        });
        let even = size.cells().filter(|cell| (cell.row + cell.col) % 2 == 0);
        Self {
            tours,
            grid,
            neighbours: size.cells().take_while(|_| Self::IS_SMALL).map(neighbours).collect(),
            is_cycle,
            comes_back: tours.closed && has_clues,
            clued: Bitboard::of(grid, clues.iter().map(|clue| clue.cell)),
            clues,
            home: home.map(|cell| size.index(cell) as u32),
            last: end.map(|cell| size.index(cell) as u32),
            closes_on_last: is_cycle && home.is_none(),
            marked: home
                .or(end)
                .filter(|_| is_cycle)
                .map_or_else(|| Bitboard::of(grid, even), neighbours),
            // A closed tour is searched one way round only, which already breaks the symmetry.
            symmetries: Symmetry::of(size)
                .take(if tours.symmetry && !tours.closed { 8 } else { 1 })
                .filter(|&symmetry| keeps_end(symmetry) && tours.board().has_symmetry(symmetry))
                .collect(),
        }
    }

    #[inline(always)]
    fn for_each_free_neighbour(&self, state: &State<S>, cell: u32, mut visit: impl FnMut(u32)) {
        if Self::IS_SMALL {
            (&self.neighbours[cell as usize] & &state.free).for_each_bit(|next| visit(next as u32));
        } else {
            self.tours
                .graph
                .neighbours(cell)
                .filter(|&next| state.free.has_bit(next as usize))
                .for_each(visit);
        }
    }

    /// The unvisited neighbours of `cell`. Any number above 1 means several.
    #[inline(always)]
    fn rough_degree(&self, state: &State<S>, cell: u32) -> usize {
        if Self::IS_SMALL {
            (&self.neighbours[cell as usize] & &state.free).rough_len()
        } else {
            self.tours
                .graph
                .neighbours(cell)
                .filter(|&next| state.free.has_bit(next as usize))
                .count()
        }
    }

    #[inline(always)]
    fn for_each_move(&self, state: &State<S>, mut visit: impl FnMut(u32)) {
        let mut visit = |cell| {
            if self.may_land(state, cell) {
                visit(cell)
            }
        };
        match (state.frog, self.home) {
            (NOWHERE, Some(home)) => std::iter::once(home).for_each(visit),
            (NOWHERE, None) if self.closes_on_last => {
                (&self.marked & &state.free).for_each_bit(|cell| visit(cell as u32))
            }
            (NOWHERE, None) => self.tours.graph.cells().for_each(visit),
            (frog, _) => self.for_each_free_neighbour(state, frog, visit),
        }
    }

    #[inline(always)]
    fn jump(&self, state: &State<S>, to: u32, end: u32) -> State<S> {
        let is_second = self.tours.closed
            && (state.frog != NOWHERE || self.closes_on_last || self.comes_back)
            && state.second == 0;
        let (mut free, second) =
            (state.free.clone(), if is_second { to + 1 } else { state.second });
        free.toggle_bit(to as usize);
        let symmetries = if state.symmetries == 1 { 1 } else { self.fixing(state, to) };
        State { free, frog: to, second, unvisited: state.unvisited - 1, end, symmetries }
    }

    /// The images of `cell` under the symmetries of `state`, each with its symmetry's bit.
    fn images(&self, state: &State<S>, cell: Cell) -> impl Iterator<Item = (u8, Cell)> {
        let (holding, size) = (state.symmetries, self.tours.size());
        let bits =
            self.symmetries.iter().enumerate().map(|(index, symmetry)| (1 << index, symmetry));
        bits.filter(move |(bit, _)| holding & bit != 0)
            .map(move |(bit, symmetry)| (bit, symmetry.cell(size, cell)))
    }

    #[cold]
    fn fixing(&self, state: &State<S>, cell: u32) -> u8 {
        let cell = self.tours.size().cell(cell as usize);
        self.images(state, cell).filter(|&(_, image)| image == cell).map(|(bit, _)| bit).sum()
    }

    /// Whether `cell` could be the last. Of a cycle and its reverse, the one that counts is the one
    /// whose last cell comes after its second.
    #[inline(always)]
    fn may_end(&self, state: &State<S>, cell: u32) -> bool {
        let marked = |cell| self.marked.has_bit(cell as usize);
        if self.comes_back && !self.tours.graph.are_adjacent(state.second - 1, cell) {
            false
        } else if let Some(last) = self.last {
            cell == last
                && (!self.is_cycle || self.closes_on_last || marked(cell) && self.tours.jumps() > 2)
        } else if self.is_cycle {
            marked(cell) && cell >= state.second
        } else {
            !self.tours.graph.alternates
                || (marked(cell) == marked(state.frog)) == state.unvisited.is_multiple_of(2)
        }
    }

    /// The number of the frog's next cell, and the clues from that number on.
    fn clues_ahead(&self, state: &State<S>) -> (usize, &[Clue]) {
        let number = self.tours.board().len() - state.unvisited as usize + 1;
        (number, &self.clues[self.clues.partition_point(|clue| clue.number < number)..])
    }

    /// Whether the clues let the frog go to `cell` next.
    #[inline(always)]
    fn may_land(&self, state: &State<S>, cell: u32) -> bool {
        self.clues.is_empty() || self.suits_clues(state, self.tours.size().cell(cell as usize))
    }

    #[inline(never)]
    fn suits_clues(&self, state: &State<S>, cell: Cell) -> bool {
        let (number, ahead) = self.clues_ahead(state);
        // There are two with this number if a fixed end goes against a clue.
        let mut due = ahead.iter().take_while(|clue| clue.number == number).peekable();
        due.peek().is_some() == self.clued.contains(cell) && due.all(|clue| clue.cell == cell)
    }

    /// Whether the frog cannot get to the next clue by its number.
    #[inline(never)]
    fn is_late(&self, state: &State<S>) -> bool {
        let (number, ahead) = self.clues_ahead(state);
        state.frog != NOWHERE
            && ahead.first().is_some_and(|next| {
                let frog = self.tours.size().cell(state.frog as usize);
                self.tours.graph.least_jumps(frog, next.cell) as usize > next.number + 1 - number
            })
    }

    /// Makes the children that leave at most one dead end, and that in a place where a tour may end.
    #[inline(always)]
    fn expand_pruned(&self, parent: usize, state: &State<S>, children: &mut Children<Self>) {
        // A neighbour with one other way in or out is a dead end unless the frog goes there now.
        let (mut weak, mut stranded) = (SmallVec::<[u32; 8]>::new(), false);
        self.for_each_free_neighbour(state, state.frog, |cell| {
            match self.rough_degree(state, cell) {
                0 => stranded = true,
                1 => weak.push(cell),
                _ => {}
            }
        });
        if stranded || weak.len() > 2 {
            return;
        }
        let mut next_number = 0;
        self.for_each_free_neighbour(state, state.frog, |to| {
            if !self.may_land(state, to) {
                return;
            }
            let (mut end, number) = (state.end, next_number);
            next_number += 1;
            for &cell in weak.iter().filter(|&&cell| cell != to) {
                if end != NOWHERE && end != cell || !self.may_end(state, cell) {
                    return;
                }
                end = cell;
            }
            self.offer(parent, number, self.jump(state, to, end), children);
        });
    }

    #[inline(always)]
    fn view_of<'s>(&'s self, state: &'s State<S>) -> TourView<'s> {
        TourView {
            graph: &self.tours.graph,
            free: state.free.words(),
            frog: Some(state.frog).filter(|&frog| frog != NOWHERE),
            unvisited: state.unvisited,
        }
    }

    #[inline(always)]
    fn offer(&self, parent: usize, number: u32, child: State<S>, children: &mut Children<Self>) {
        match self.bound(&child) {
            Some(bound) => {
                let to = self.tours.size().cell(child.frog as usize);
                children.push_numbered(parent, number, to, child, bound);
            }
            None => children.count_lost(1),
        }
    }
}

impl<S: Keyed> Puzzle for Path<'_, S> {
    type State = State<S>;
    type Move = Cell;
    const REPEATS: bool = false;

    fn start(&self) -> State<S> {
        State {
            free: Bitboard::of(self.grid, self.tours.board().cells()),
            frog: NOWHERE,
            second: 0,
            unvisited: self.tours.board().len() as u32,
            end: NOWHERE,
            symmetries: u8::MAX >> (8 - self.symmetries.len()),
        }
    }

    #[inline]
    fn is_goal(&self, state: &State<S>) -> bool {
        state.unvisited == 0
            && self.may_end(state, state.frog)
            && (!self.comes_back || self.tours.jumps() > 2)
    }

    fn moves(&self, state: &State<S>, mut visit: impl FnMut(Cell)) {
        self.for_each_move(state, |cell| visit(self.tours.size().cell(cell as usize)));
    }

    fn play(&self, state: &State<S>, to: Cell) -> State<S> {
        self.jump(state, self.tours.size().index(to) as u32, NOWHERE)
    }

    #[inline]
    fn key(&self, state: &State<S>) -> impl AsRef<[u64]> {
        let (header, free) =
            (u64::from(state.second) << 32 | u64::from(state.frog), state.free.words());
        let mut key = S::Key::array(header, 1 + free.len());
        key.as_mut()[1..].copy_from_slice(free);
        key
    }

    #[inline]
    fn bound(&self, state: &State<S>) -> Option<u32> {
        let is_lost = match self.last {
            _ if state.unvisited == 0 => false,
            Some(last) => {
                !state.free.has_bit(last as usize)
                    || self.closes_on_last
                        && state.unvisited == 1
                        && (state.frog < state.second || state.frog == NOWHERE)
            }
            None => {
                self.is_cycle && self.tours.dead_ends && (&state.free & &self.marked).any() == 0
            }
        };
        let is_lost = is_lost || !self.clues.is_empty() && self.is_late(state);
        self.tours.own_rules.raise((!is_lost).then_some(state.unvisited)?, &self.view_of(state))
    }

    #[inline]
    fn multiplicity(&self, state: &State<S>, to: Cell) -> u32 {
        if state.symmetries == 1 || state.frog == NOWHERE && self.home.is_some() {
            return 1;
        }
        let is_first = self.images(state, to).all(|(_, image)| image >= to);
        let fixing = self.fixing(state, self.tours.size().index(to) as u32);
        if is_first { state.symmetries.count_ones() / fixing.count_ones() } else { 0 }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if Self::IS_SMALL { 0 } else { size_of_val(self.marked.words()) + 16 }
    }

    fn expand(&self, parents: &[State<S>], children: &mut Children<Self>) {
        self.expand_while(parents, children, || Ok(())).expect("nothing stops it");
    }

    #[inline]
    fn try_expand(
        &self,
        parents: &[State<S>],
        children: &mut Children<Self>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        self.expand_while(parents, children, || monitor.check_deadline())
    }
}

impl<'a, S: Keyed> Path<'a, S> {
    /// Makes the children of `parents`. On a large board the first moves take long, so each calls `check`.
    #[inline(always)]
    fn expand_while(
        &self,
        parents: &[State<S>],
        children: &mut Children<Self>,
        check: impl Fn() -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for (parent, state) in parents.iter().enumerate() {
            if self.tours.dead_ends && state.frog != NOWHERE && state.unvisited > 1 {
                self.expand_pruned(parent, state, children);
                continue;
            }
            let (mut number, mut result) = (0, Ok(()));
            self.for_each_move(state, |to| {
                if !Self::IS_SMALL && state.frog == NOWHERE {
                    result = result.and_then(|()| check());
                }
                if result.is_ok() {
                    self.offer(parent, number, self.jump(state, to, NOWHERE), children);
                }
                number += 1;
            });
            result?;
        }
        Ok(())
    }

    fn kernel(self, heuristic: Box<dyn Heuristic<Tours> + 'a>) -> Kernel<'a> {
        Kernel::new(Box::new(self), move |path, candidate| {
            candidate.score(&*heuristic, |state| path.view_of(state))
        })
    }
}

/// The kernel on the narrowest planes that hold the board.
pub(crate) fn kernel<'a>(
    tours: &'a Tours,
    heuristic: Box<dyn Heuristic<Tours> + 'a>,
) -> Kernel<'a> {
    if let Some(grid) = Grid::new(tours.size()) {
        Path::<Words<1>>::new(tours, grid).kernel(heuristic)
    } else if let Some(grid) = Grid::new(tours.size()) {
        Path::<Words<4>>::new(tours, grid).kernel(heuristic)
    } else if let Some(grid) = Grid::new(tours.size()) {
        Path::<Words<8>>::new(tours, grid).kernel(heuristic)
    } else {
        Path::<Growable<0>>::new(tours, tours.size().into()).kernel(heuristic)
    }
}

/// The tours on planes that are as long as their board needs.
pub(crate) fn of_any_size(tours: &Tours) -> impl Puzzle<Move = Cell> {
    Path::<Growable<0>>::new(tours, tours.size().into())
}

/// The tours on planes of one word, if those hold the board.
pub(crate) fn on_one_word(tours: &Tours) -> Option<impl Puzzle<Move = Cell>> {
    Some(Path::<Words<1>>::new(tours, Grid::new(tours.size())?))
}
