//! Making children and pruning them, a different child in each lane.

use frogbit_engine::Children;
use frogbit_engine::board::{Direction, Directions, Grid, Kernel, Lanes, MAX_LANES, Plane, Width};

use super::kernels::Kernels;
use super::{Facts, Paint, State, Symmetries, after_move};
use crate::prune::Pruner;
use crate::rules::Chunk;

/// One word for each lane.
type Column = [u64; MAX_LANES];

/// Positions on their way into and out of the lanes.
struct Stage<W: Width> {
    chunks: Plane<W, [Column; 2]>,
    frogs: [u32; MAX_LANES],
    symmetries: [Symmetries; MAX_LANES],
    lost: Column,
    /// Pairs of verdict, packed so that fewer columns are stored.
    moves: Column,
    cells: Column,
    scores: Column,
}

impl<W: Width> Stage<W> {
    /// Lanes that stay unused hold a red board, which the pruner finishes at once.
    #[inline(always)]
    fn new(width: W) -> Self {
        let empty = [0; MAX_LANES];
        Self {
            chunks: width.plane([empty, [u64::MAX; MAX_LANES]]),
            frogs: [0; MAX_LANES],
            symmetries: [0; MAX_LANES],
            lost: empty,
            moves: empty,
            cells: empty,
            scores: empty,
        }
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, chunks: &[Chunk], frog: u32, symmetries: Symmetries) {
        for (index, &[blue, red]) in chunks.iter().enumerate() {
            (self.chunks[index][0][lane], self.chunks[index][1][lane]) = (blue, red);
        }
        (self.frogs[lane], self.symmetries[lane]) = (frog, symmetries);
    }

    #[inline(always)]
    fn put_child(&mut self, lane: usize, puzzle: &Paint<W>, parent: &State<W>, mv: Direction) {
        let Facts { frog, symmetries, .. } = parent.facts;
        let offset = puzzle.offsets[mv as usize];
        let landing = frog.wrapping_add_signed(offset);
        for (index, &chunk) in parent.chunks.as_ref().iter().enumerate() {
            let [blue, red] = after_move(chunk, index, frog, offset);
            (self.chunks[index][0][lane], self.chunks[index][1][lane]) = (blue, red);
        }
        (self.frogs[lane], self.symmetries[lane]) =
            (landing, symmetries & puzzle.fixing[mv as usize]);
    }

    #[inline(always)]
    fn prune<L: Lanes>(&mut self, zero: L, puzzle: &Paint<W>, grid: &Grid<L, W>) {
        let (mut white, mut blue, mut frog) = (grid.empty(), grid.empty(), grid.empty());
        for index in grid.words() {
            blue[index] = zero.load(&self.chunks[index][0]);
            let red = zero.load(&self.chunks[index][1]);
            frog[index] = blue[index] & red;
            white[index] = zero.splat(puzzle.inside[index]) & !(blue[index] | red);
        }
        let pruner = Pruner::new(grid, white.clone(), blue, frog.clone());
        let blocking = pruner.blocking_cells();
        for index in grid.words() {
            let red = zero.splat(puzzle.inside[index]) & !(white[index] | blocking[index]);
            (blocking[index] | frog[index]).store(&mut self.chunks[index][0]);
            (red | frog[index]).store(&mut self.chunks[index][1]);
        }

        let found = pruner.run(puzzle.rules, puzzle.finish.as_ref());
        let (one, half) = (zero.splat(1), zero.splat(32));
        // A move paints two cells unless it is wasted, and visits one.
        let bound = (found.white + found.waste + one).down(one).greater(found.must_visit);
        found.lost.store(&mut self.lost);
        (found.legal | found.promising.up(half)).store(&mut self.moves);
        (found.white | found.must_visit.up(half)).store(&mut self.cells);
        (found.perimeter | bound.up(half)).store(&mut self.scores);
    }

    #[inline(always)]
    fn state(&self, lane: usize, width: W) -> State<W> {
        let mut chunks = width.plane([0; 2]);
        for index in 0..width.words() {
            chunks[index] = [self.chunks[index][0][lane], self.chunks[index][1][lane]];
        }
        let halves = |column: &Column| (column[lane] as u32, (column[lane] >> 32) as u32);
        let ((legal, promising), (white, must_visit), (perimeter, bound)) =
            (halves(&self.moves), halves(&self.cells), halves(&self.scores));
        let facts = Facts {
            frog: self.frogs[lane],
            white,
            must_visit,
            perimeter,
            bound,
            lost: self.lost[lane] != 0,
            legal: Directions::from_bits(legal as u8),
            promising: Directions::from_bits(promising as u8),
            symmetries: self.symmetries[lane],
        };
        State { chunks, facts }
    }
}

impl<W: Width> Paint<W> {
    #[inline(always)]
    pub(super) fn make(&self, step: Option<(&State<W>, Direction)>) -> State<W> {
        let mut stage = Stage::new(self.width);
        match step {
            Some((parent, mv)) => stage.put_child(0, self, parent, mv),
            None => stage.put(0, self.start.0.as_ref(), self.start.1, self.start.2),
        }
        stage.prune(0, self, &Grid::new(0, self.width, self.frame.layout));
        stage.state(0, self.width)
    }
}

/// Makes the children of a batch that are not lost.
pub(super) struct Expand<'a, W: Kernels> {
    pub(super) puzzle: &'a Paint<W>,
    pub(super) parents: &'a [State<W>],
    pub(super) children: &'a mut Children<Paint<W>>,
}

impl<W: Kernels> Kernel for Expand<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { puzzle, parents, children } = self;
        let grid = Grid::new(zero, puzzle.width, puzzle.frame.layout);
        let mut stage = Stage::new(puzzle.width);
        let mut steps = Steps::new(parents);
        while let Some(steps) = steps.next_block() {
            for steps in steps.chunks(L::COUNT) {
                for (lane, &(parent, mv)) in steps.iter().enumerate() {
                    stage.put_child(lane, puzzle, &parents[parent as usize], mv);
                }
                stage.prune(zero, puzzle, &grid);
                let mut alive = 0u32;
                for lane in 0..steps.len() {
                    alive |= u32::from(stage.lost[lane] == 0) << lane;
                }
                children.count_lost(steps.len() - alive.count_ones() as usize);
                while alive != 0 {
                    let lane = alive.trailing_zeros() as usize % MAX_LANES;
                    alive &= alive - 1;
                    let ((parent, mv), state) = (steps[lane], stage.state(lane, puzzle.width));
                    let bound = state.facts.bound;
                    children.push(parent as usize, mv, state, bound);
                }
            }
        }
    }
}

/// The promising moves of a batch, listed a block at a time without a branch for each move.
struct Steps<'a, W: Width> {
    parents: &'a [State<W>],
    next: usize,
    block: [(u32, Direction); BLOCK + 8],
}

const BLOCK: usize = 248;

impl<'a, W: Width> Steps<'a, W> {
    #[inline(always)]
    fn new(parents: &'a [State<W>]) -> Self {
        Self { parents, next: 0, block: [(0, Direction::A); BLOCK + 8] }
    }

    #[inline(always)]
    fn next_block(&mut self) -> Option<&[(u32, Direction)]> {
        let mut len = 0;
        while len <= BLOCK
            && let Some(parent) = self.parents.get(self.next)
        {
            let moves = parent.facts.promising;
            for (slot, mv) in self.block[len..][..8].iter_mut().zip(moves.padded()) {
                *slot = (self.next as u32, mv);
            }
            len += moves.len();
            self.next += 1;
        }
        (len > 0).then(|| &self.block[..len])
    }
}
