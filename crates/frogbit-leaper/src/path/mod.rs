//! Tours as the engine searches them: a path that grows at one end.

mod view;

use frogbit_engine::board::{Cell, Symmetry};
use frogbit_engine::{Children, Form, Problem, Puzzle, Visitor};
use smallvec::SmallVec;

pub use self::view::TourView;
use crate::Tours;

/// A header word, then a bit for each unvisited cell. The header holds the frog's cell and, for a
/// closed tour, 1 more than the second cell above that.
pub(crate) trait Words: Clone + Send + Sync + AsRef<[u64]> + AsMut<[u64]> {
    /// Whether each cell's neighbours are kept as such a set too. They take quadratic memory.
    const MASKS: bool;

    fn zeroed(len: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    const MASKS: bool = true;

    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Vec<u64> {
    const MASKS: bool = false;

    fn zeroed(len: usize) -> Self {
        vec![0; len]
    }
}

/// No cell: the frog before its first move, or an end that is not yet known.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct State<W> {
    words: W,
    unvisited: u32,
    /// A cell that is known to be the last.
    end: u32,
    /// A bit for each of the board's symmetries that leaves the path as it is.
    symmetries: u8,
}

#[inline(always)]
fn contains(words: &[u64], cell: u32) -> bool {
    words[1 + cell as usize / 64] >> (cell % 64) & 1 == 1
}

fn set_of<W: Words>(area: usize, cells: impl Iterator<Item = u32>) -> W {
    let mut words = W::zeroed(1 + area.div_ceil(64));
    cells.for_each(|cell| words.as_mut()[1 + cell as usize / 64] |= 1 << (cell % 64));
    words
}

impl<W: Words> State<W> {
    #[inline(always)]
    fn frog(&self) -> u32 {
        self.words.as_ref()[0] as u32
    }

    #[inline(always)]
    fn second(&self) -> u32 {
        (self.words.as_ref()[0] >> 32) as u32
    }
}

struct Path<'a, W> {
    tours: &'a Tours,
    masks: Vec<W>,
    /// The first cell, if it is fixed.
    home: Option<u32>,
    /// The cells that a closed tour may end on, or for an open one the corners' colour.
    marked: W,
    symmetries: Vec<Symmetry>,
}

impl<'a, W: Words> Path<'a, W> {
    fn new(tours: &'a Tours) -> Self {
        let (graph, size) = (&tours.graph, tours.size());
        let mask = |cell| set_of(size.area(), graph.neighbours(cell));
        let home = tours.start.map(|cell| size.index(cell) as u32).or(tours.closed.then_some(0));
        let is_even = |&cell: &u32| matches!(size.cell(cell as usize), Cell { row, col } if (row + col) % 2 == 0);
        Self {
            tours,
            masks: graph.cells().take_while(|_| W::MASKS).map(mask).collect(),
            home,
            marked: home
                .filter(|_| tours.closed)
                .map_or_else(|| set_of(size.area(), graph.cells().filter(is_even)), mask),
            // A closed tour is searched one way round only, which already breaks the symmetry.
            symmetries: Symmetry::of(size)
                .take(if tours.symmetry && !tours.closed { 8 } else { 1 })
                .collect(),
        }
    }

    #[inline(always)]
    fn for_each_free_neighbour(&self, state: &State<W>, cell: u32, mut visit: impl FnMut(u32)) {
        let free = state.words.as_ref();
        if !W::MASKS {
            return self
                .tours
                .graph
                .neighbours(cell)
                .filter(|&next| contains(free, next))
                .for_each(visit);
        }
        for (index, (free, mask)) in
            (0..).zip(free.iter().zip(self.masks[cell as usize].as_ref()).skip(1))
        {
            let mut word = free & mask;
            while word != 0 {
                visit(64 * index + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    /// The unvisited neighbours of `cell`. Any number above 1 means several.
    #[inline(always)]
    fn rough_degree(&self, state: &State<W>, cell: u32) -> u32 {
        let free = state.words.as_ref();
        if !W::MASKS {
            return self.tours.graph.neighbours(cell).filter(|&next| contains(free, next)).count()
                as u32;
        }
        let words = free
            .iter()
            .zip(self.masks[cell as usize].as_ref())
            .skip(1)
            .map(|(free, mask)| free & mask);
        words.map(|word| u32::from(word != 0) + u32::from(word & word.wrapping_sub(1) != 0)).sum()
    }

    #[inline(always)]
    fn for_each_move(&self, state: &State<W>, visit: impl FnMut(u32)) {
        match (state.frog(), self.home) {
            (NOWHERE, Some(home)) => std::iter::once(home).for_each(visit),
            (NOWHERE, None) => self.tours.graph.cells().for_each(visit),
            (frog, _) => self.for_each_free_neighbour(state, frog, visit),
        }
    }

    #[inline(always)]
    fn jump(&self, state: &State<W>, to: u32, end: u32) -> State<W> {
        let is_second = self.tours.closed && state.frog() != NOWHERE && state.second() == 0;
        let mut words = state.words.clone();
        words.as_mut()[0] =
            u64::from(if is_second { to + 1 } else { state.second() }) << 32 | u64::from(to);
        words.as_mut()[1 + to as usize / 64] &= !(1 << (to % 64));
        let symmetries = if state.symmetries == 1 { 1 } else { self.fixing(state, to) };
        State { words, unvisited: state.unvisited - 1, end, symmetries }
    }

    /// The images of `cell` under the symmetries of `state`, each with its symmetry's bit.
    fn images(&self, state: &State<W>, cell: Cell) -> impl Iterator<Item = (u8, Cell)> {
        let (holding, size) = (state.symmetries, self.tours.size());
        let bits =
            self.symmetries.iter().enumerate().map(|(index, symmetry)| (1 << index, symmetry));
        bits.filter(move |(bit, _)| holding & bit != 0)
            .map(move |(bit, symmetry)| (bit, symmetry.cell(size, cell)))
    }

    #[cold]
    fn fixing(&self, state: &State<W>, cell: u32) -> u8 {
        let cell = self.tours.size().cell(cell as usize);
        self.images(state, cell).filter(|&(_, image)| image == cell).map(|(bit, _)| bit).sum()
    }

    /// Whether `cell` could be the last. Of a cycle and its reverse, the one that counts is the one
    /// whose last cell comes after its second.
    #[inline(always)]
    fn may_end(&self, state: &State<W>, cell: u32) -> bool {
        let marked = |cell| contains(self.marked.as_ref(), cell);
        if self.tours.closed {
            marked(cell) && cell >= state.second()
        } else {
            !self.tours.graph.alternates
                || (marked(cell) == marked(state.frog())) == state.unvisited.is_multiple_of(2)
        }
    }

    /// Makes the children that leave at most one dead end, and that in a place where a tour may end.
    #[inline(always)]
    fn expand_pruned(&self, parent: usize, state: &State<W>, children: &mut Children<Self>) {
        // A neighbour with one other way in or out is a dead end unless the frog goes there now.
        let (mut weak, mut stranded) = (SmallVec::<[u32; 8]>::new(), false);
        self.for_each_free_neighbour(state, state.frog(), |cell| {
            match self.rough_degree(state, cell) {
                0 => stranded = true,
                1 => weak.push(cell),
                _ => {}
            }
        });
        if stranded || weak.len() > 2 {
            return;
        }
        self.for_each_free_neighbour(state, state.frog(), |to| {
            let mut end = state.end;
            for &cell in weak.iter().filter(|&&cell| cell != to) {
                if end != NOWHERE && end != cell || !self.may_end(state, cell) {
                    return;
                }
                end = cell;
            }
            self.offer(parent, self.jump(state, to, end), children);
        });
    }

    #[inline(always)]
    fn offer(&self, parent: usize, child: State<W>, children: &mut Children<Self>) {
        match self.bound(&child) {
            Some(bound) => {
                children.push(parent, self.tours.size().cell(child.frog() as usize), child, bound)
            }
            None => children.count_lost(1),
        }
    }
}

impl<W: Words> Puzzle for Path<'_, W> {
    type State = State<W>;
    type Move = Cell;
    const REPEATS: bool = false;

    fn start(&self) -> State<W> {
        let area = self.tours.size().area();
        let mut words: W = set_of(area, self.tours.graph.cells());
        words.as_mut()[0] = NOWHERE.into();
        State {
            words,
            unvisited: area as u32,
            end: NOWHERE,
            symmetries: u8::MAX >> (8 - self.symmetries.len()),
        }
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        state.unvisited == 0 && self.may_end(state, state.frog())
    }

    fn moves(&self, state: &State<W>, mut visit: impl FnMut(Cell)) {
        self.for_each_move(state, |cell| visit(self.tours.size().cell(cell as usize)));
    }

    fn play(&self, state: &State<W>, to: Cell) -> State<W> {
        self.jump(state, self.tours.size().index(to) as u32, NOWHERE)
    }

    #[inline]
    fn key(&self, state: &State<W>) -> impl AsRef<[u64]> {
        state.words.as_ref()
    }

    #[inline]
    fn bound(&self, state: &State<W>) -> Option<u32> {
        let mut words = state.words.as_ref().iter().zip(self.marked.as_ref()).skip(1);
        let cannot_close = self.tours.closed
            && self.tours.dead_ends
            && state.unvisited > 0
            && words.all(|(free, ends)| free & ends == 0);
        (!cannot_close).then_some(state.unvisited)
    }

    #[inline]
    fn multiplicity(&self, state: &State<W>, to: Cell) -> u32 {
        if state.symmetries == 1 || state.frog() == NOWHERE && self.home.is_some() {
            return 1;
        }
        let is_first = self.images(state, to).all(|(_, image)| image >= to);
        let fixing = self.fixing(state, self.tours.size().index(to) as u32);
        if is_first { state.symmetries.count_ones() / fixing.count_ones() } else { 0 }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if W::MASKS { 0 } else { size_of_val(self.marked.as_ref()) + 16 }
    }

    #[inline]
    fn expand(&self, parents: &[State<W>], children: &mut Children<Self>) {
        for (parent, state) in parents.iter().enumerate() {
            if self.tours.dead_ends && state.frog() != NOWHERE && state.unvisited > 1 {
                self.expand_pruned(parent, state, children);
            } else {
                self.for_each_move(state, |to| {
                    self.offer(parent, self.jump(state, to, NOWHERE), children)
                });
            }
        }
    }
}

impl<W: Words> Form<Tours> for Path<'_, W> {
    #[inline]
    fn view<'a>(&'a self, state: &'a State<W>) -> TourView<'a>
    where
        Tours: 'a,
    {
        TourView::new(&self.tours.graph, state.words.as_ref(), state.unvisited)
    }
}

impl Problem for Tours {
    type Move = Cell;
    type Game = Vec<Cell>;
    type View<'a> = TourView<'a>;

    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output {
        match self.size().area() {
            ..=64 => visitor.visit::<Path<[u64; 2]>>(Path::new(self)),
            65..=256 => visitor.visit::<Path<[u64; 5]>>(Path::new(self)),
            _ => visitor.visit::<Path<Vec<u64>>>(Path::new(self)),
        }
    }
}
