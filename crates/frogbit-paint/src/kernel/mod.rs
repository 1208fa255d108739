//! The game as the engine searches it: on bit planes of a width that is chosen once a search.

mod expand;
mod kernels;
mod perft;
mod view;

use frogbit_engine::board::{
    Cell, Cpu, Direction, Directions, Fixed, Growable, Layout, MAX_LANES, Plane, Rect, Size,
    Symmetry, Width,
};
use frogbit_engine::{Children, Form, Problem, Puzzle, Visitor};

use self::kernels::Kernels;
use crate::rules::Chunk;
use crate::{Rule, Rules};

pub use self::view::PositionView;
use crate::{Game, Position};

/// Beyond this many words, a plane for every lane would take too much memory.
const MAX_WORDS_IN_LANES: usize = 1 << 12;

/// The puzzle on planes of width `W`.
pub(crate) struct Paint<W: Width> {
    width: W,
    frame: Frame,
    cpu: Cpu,
    rules: Rules,
    inside: Plane<W, u64>,
    finish: Option<Plane<W, u64>>,
    /// The start's planes, its frog and its symmetries.
    start: (Plane<W, Chunk>, u32, Symmetries),
    offsets: [i32; 8],
    /// For each direction, the symmetries that leave it as it is.
    fixing: [Symmetries; 8],
}

/// Where the planes lie: they cover only the part of the board that is still in play.
struct Frame {
    layout: Layout,
    area: Rect,
    board: Size,
}

/// A bit for each of [`Symmetry::all`].
type Symmetries = u8;

const IDENTITY: Symmetries = 1;

fn symmetries(keep: impl Fn(Symmetry) -> bool) -> Symmetries {
    Symmetry::all().zip(0..).map(|(symmetry, bit)| u8::from(keep(symmetry)) << bit).sum()
}

/// A position in a search.
///
/// Its planes are also its key. The frog's cell is set in both, and a blue cell that can no longer
/// block a move counts as red, so that positions with equal futures more often have equal keys.
#[derive(Clone)]
pub(crate) struct State<W: Width> {
    chunks: Plane<W, Chunk>,
    facts: Facts,
}

/// Chunk `index` of a position, after the frog on bit `frog` makes a legal move of `offset` bits.
#[inline(always)]
fn after_move([blue, red]: Chunk, index: usize, frog: u32, offset: i32) -> Chunk {
    let only = |bit: u32| u64::from(bit as usize / 64 == index) << (bit % 64);
    // Off the board, the cell beyond is a guard bit or in no word at all.
    let [landing, beyond] =
        [offset, 2 * offset].map(|offset| only(frog.wrapping_add_signed(offset)));
    [blue | landing, red & !blue | landing | beyond]
}

/// What the pruner found.
#[derive(Clone, Copy, PartialEq)]
struct Facts {
    /// The frog's bit.
    frog: u32,
    white: u32,
    must_visit: u32,
    perimeter: u32,
    bound: u32,
    lost: bool,
    legal: Directions,
    promising: Directions,
    symmetries: Symmetries,
}

impl<W: Width> Paint<W> {
    /// `position` is the part of a board of size `board` that lies in `area`.
    fn new(width: W, position: &Position, area: Rect, board: Size) -> Self {
        let layout = Layout::new(area.size());
        let (mut inside, mut chunks) = (width.plane(0), width.plane([0; 2]));
        for (index, &chunk) in position.board().chunks().iter().enumerate() {
            (inside[index], chunks[index]) = (layout.inside(index), chunk);
        }
        let frog = layout.bit(position.board().frog());
        chunks[frog / 64][1] |= 1 << (frog % 64);
        let plane_of = |cell: Cell| {
            let mut plane = width.plane(0);
            plane[layout.bit(cell) / 64] = 1 << (layout.bit(cell) % 64);
            plane
        };
        Self {
            width,
            frame: Frame { layout, area, board },
            cpu: if width.words() > MAX_WORDS_IN_LANES { Cpu::Portable } else { position.cpu() },
            rules: position.rules(),
            inside,
            finish: position.finish.map(plane_of),
            start: (chunks, frog as u32, symmetries(|symmetry| is_symmetric(position, symmetry))),
            offsets: Direction::ALL.map(|direction| layout.offset(direction) as i32),
            fixing: Direction::ALL.map(|mv| symmetries(|symmetry| symmetry.direction(mv) == mv)),
        }
    }
}

fn is_symmetric(position: &Position, symmetry: Symmetry) -> bool {
    let board = position.board();
    let size = board.size();
    let image = |cell| symmetry.cell(size, cell);
    symmetry == Symmetry::default()
        || position.rules().contains(Rule::Symmetry)
            && symmetry.size(size) == size
            && position.finish.into_iter().chain([board.frog()]).all(|cell| image(cell) == cell)
            && (board.is_blank()
                || size.cells().all(|cell| board.colour(image(cell)) == board.colour(cell)))
}

impl<W: Kernels> Puzzle for Paint<W> {
    type State = State<W>;
    type Move = Direction;
    const REPEATS: bool = false;
    const PERFT_TAIL: usize = if W::GROWABLE { 0 } else { perft::PLIES };

    fn start(&self) -> State<W> {
        W::make(self, None)
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        state.facts.white == 0 && !state.facts.lost
    }

    #[inline]
    fn moves(&self, state: &State<W>, visit: impl FnMut(Direction)) {
        state.facts.legal.for_each(visit);
    }

    fn play(&self, state: &State<W>, mv: Direction) -> State<W> {
        W::make(self, Some((state, mv)))
    }

    #[inline]
    fn key(&self, state: &State<W>) -> impl AsRef<[u64]> {
        state.chunks.as_ref().as_flattened()
    }

    #[inline]
    fn bound(&self, state: &State<W>) -> Option<u32> {
        (!state.facts.lost).then_some(state.facts.bound)
    }

    #[inline]
    fn multiplicity(&self, state: &State<W>, mv: Direction) -> u32 {
        if state.facts.symmetries == IDENTITY { 1 } else { orbit(state.facts.symmetries, mv) }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if W::GROWABLE { (self.width.words() + 1) * size_of::<Chunk>() } else { 0 }
    }

    #[inline]
    fn scratch_bytes(&self) -> usize {
        // By the measured peak of the pruner on one lane.
        const PLANES: usize = 48;
        // The same on every CPU, so that whether a search fits does not depend on it.
        let lanes = if self.width.words() > MAX_WORDS_IN_LANES { 1 } else { MAX_LANES };
        if W::GROWABLE { PLANES * lanes * self.width.words() * size_of::<u64>() } else { 0 }
    }

    #[inline]
    fn expand(&self, parents: &[State<W>], children: &mut Children<Self>) {
        W::expand(self, parents, children);
    }

    fn perft_tail(&self, parents: &[State<W>], counts: &mut [u64]) {
        W::perft(self, parents, counts);
    }
}

/// The number of images of `mv`, or 0 unless it is the first of them.
#[cold]
fn orbit(symmetries: Symmetries, mv: Direction) -> u32 {
    let holding = Symmetry::all().zip(0..).filter(|(_, bit)| symmetries >> bit & 1 == 1);
    let mut images: Directions = holding.map(|(symmetry, _)| symmetry.direction(mv)).collect();
    if images.next() == Some(mv) { images.len() as u32 + 1 } else { 0 }
}

impl<W: Kernels> Form<Position> for Paint<W> {
    #[inline]
    fn view<'a>(&'a self, state: &'a State<W>) -> PositionView<'a>
    where
        Position: 'a,
    {
        PositionView::new(&self.frame, state.chunks.as_ref(), &state.facts)
    }
}

impl Problem for Position {
    type Move = Direction;
    type Game = Game;
    type View<'a> = PositionView<'a>;

    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output {
        let (area, position) = self.in_play(u32::MAX);
        let (layout, board) = (Layout::new(area.size()), self.board().size());
        // These hold 7x7, 10x10, 15x15, 20x20 and 32x32. Each costs a copy of every search.
        macro_rules! try_widths {
            ($($words:literal)*) => {$(
                if let Some(width) = Fixed::<$words>::fitting(layout) {
                    return visitor.visit::<Paint<Fixed<$words>>>(Paint::new(width, &position, area, board));
                }
            )*};
        }
        try_widths!(1 2 4 7 17);
        visitor.visit::<Paint<Growable>>(Paint::new(Growable::new(layout), &position, area, board))
    }
}

#[cfg(test)]
mod tests {
    use frogbit_engine::board::run_on_eight_lanes;

    use super::expand::Expand;
    use super::*;

    /// Holds the eight-lane logic against the one-lane logic, even where there is no AVX-512.
    #[test]
    fn eight_lanes_make_the_same_children_as_one() {
        let (area, position) =
            crate::bench::mid_game().with_cpu(Cpu::Portable).unwrap().in_play(u32::MAX);
        let puzzle = Paint::new(Fixed::<2>, &position, area, area.size());
        let mut layer = vec![puzzle.start()];
        for _ in 0..8 {
            let [mut one, mut eight] = [Children::new(), Children::new()];
            puzzle.expand(&layer, &mut one);
            run_on_eight_lanes(Expand { puzzle: &puzzle, parents: &layer, children: &mut eight });
            let describe = |state: &State<_>| (state.chunks, state.facts);
            layer = one.drain().collect();
            assert!(layer.iter().map(describe).eq(eight.drain().map(|state| describe(&state))));
        }
        assert!(layer.len() > 8);
        let [mut one, mut eight] = [[0; 4]; 2];
        puzzle.perft_tail(&layer, &mut one);
        run_on_eight_lanes(perft::Tail { puzzle: &puzzle, parents: &layer, counts: &mut eight });
        assert!(one == eight && one[3] > 0);
    }
}
