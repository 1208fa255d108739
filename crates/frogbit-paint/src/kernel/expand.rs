//! Making children and pruning them, a different child in each lane.

use frogbit_engine::board::{
    Bitboard, Direction, Directions, Geometry, Kernel, Lanes, MAX_LANES, Storage,
};
use frogbit_engine::kernel::MoveList;
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Children, Stop};

use super::paint::Paint;
use super::puzzle::Width;
use super::state::{State, after_move};
use crate::prune::{Pruner, Timed, find_blocking_cells};
use crate::rules::{Chunk, Facts, Symmetries};

/// Positions on their way into and out of the lanes.
struct Stage<S: Storage, L: Lanes> {
    chunks: S::Array<[L; 2]>,
    frogs: [u32; MAX_LANES],
    symmetries: [Symmetries; MAX_LANES],
    lost: L,
    /// Pairs of counts, packed so that fewer words are stored.
    moves: L,
    cells: L,
    scores: L,
}

impl<S: Storage, L: Lanes> Stage<S, L> {
    /// Lanes that stay unused hold a red board, which the pruner finishes at once.
    #[inline(always)]
    fn new(puzzle: &Paint<S>, zero: L) -> Self {
        Self {
            chunks: S::array([zero, if L::COUNT > 1 { !zero } else { zero }], puzzle.words()),
            frogs: [0; MAX_LANES],
            symmetries: [0; MAX_LANES],
            lost: zero,
            moves: zero,
            cells: zero,
            scores: zero,
        }
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, index: usize, [blue, red]: Chunk) {
        let [blues, reds] = &mut self.chunks.as_mut()[index];
        (blues.lanes_mut()[lane], reds.lanes_mut()[lane]) = (blue, red);
    }

    #[inline(always)]
    fn put_child(&mut self, lane: usize, puzzle: &Paint<S>, parent: &State<S>, mv: Direction) {
        let Facts { frog, symmetries, .. } = parent.facts;
        let offset = puzzle.offsets[mv as usize];
        for (index, &chunk) in parent.chunks.as_ref()[..puzzle.words_in_use()].iter().enumerate() {
            self.put(lane, index, after_move(chunk, index, frog, offset));
        }
        self.frogs[lane] = frog.wrapping_add_signed(offset);
        self.symmetries[lane] = symmetries & puzzle.fixing[mv as usize];
    }

    #[inline(always)]
    fn prune(&mut self, puzzle: &Paint<S>, monitor: Option<&Monitor>) -> Result<(), Stop> {
        if const { L::COUNT == 1 } {
            self.prune_one_lane(puzzle, monitor)
        } else {
            self.prune_inline(puzzle, monitor)
        }
    }

    /// One lane needs no instruction set, so all its callers can share one copy.
    #[inline(never)]
    fn prune_one_lane(&mut self, puzzle: &Paint<S>, monitor: Option<&Monitor>) -> Result<(), Stop> {
        self.prune_inline(puzzle, monitor)
    }

    #[inline(always)]
    fn prune_inline(&mut self, puzzle: &Paint<S>, monitor: Option<&Monitor>) -> Result<(), Stop> {
        let (geometry, zero) = (puzzle.geometry(monitor), self.lost.splat(0));
        let _recycling = S::WORDS.is_none().then(|| puzzle.free_lists.recycle::<L>());
        let (chunks, inside) = (self.chunks.as_mut(), puzzle.inside.as_ref());
        let blue = Bitboard::from_fn(
            geometry,
            zero,
            #[inline(always)]
            |index| chunks[index][0],
        );
        let red = Bitboard::from_fn(
            geometry,
            zero,
            #[inline(always)]
            |index| chunks[index][1],
        );
        let board = Bitboard::from_fn(
            geometry,
            zero,
            #[inline(always)]
            |index| zero.splat(inside[index]),
        );
        geometry.check()?;
        let (white, frog) = ((&board - &blue - &red).eval(), red & &blue);

        let mut blocking = white.cleared();
        find_blocking_cells([&white, &blue, &frog], &mut blocking)?;
        let (red, blocking) = ((board - &white - &blocking) | &frog, blocking | &frog);
        for (index, chunk) in chunks[..geometry.words()].iter_mut().enumerate() {
            *chunk = [blocking.words()[index], red.words()[index]];
        }

        let mut finish = None;
        if let Some(bit) = puzzle.finish {
            let word = |index| u64::from(index == bit / 64) << (bit % 64);
            finish = Some(Bitboard::from_fn(
                geometry,
                zero,
                #[inline(always)]
                |index| zero.splat(word(index)),
            ));
        }
        let found = Pruner::judge(white, blue, frog, puzzle.rules, finish.as_ref())?;
        // A move paints two cells unless it is wasted, and visits one.
        let bound =
            (found.white + found.waste + zero.splat(1)).down_by(1).greater(found.must_visit);
        self.lost = found.lost;
        self.moves = found.legal | found.promising.up_by(32);
        self.cells = found.white | found.must_visit.up_by(32);
        self.scores = found.perimeter | bound.up_by(32);
        Ok(())
    }

    #[inline(always)]
    fn state(&self, lane: usize, puzzle: &Paint<S>) -> State<S> {
        let mut chunks = S::array([0; 2], puzzle.words());
        for (chunk, [blue, red]) in
            chunks.as_mut()[..puzzle.words_in_use()].iter_mut().zip(self.chunks.as_ref())
        {
            *chunk = [blue.lanes()[lane], red.lanes()[lane]];
        }
        let halves = |pairs: &L| (pairs.lanes()[lane] as u32, (pairs.lanes()[lane] >> 32) as u32);
        let ((legal, promising), (white, must_visit), (perimeter, bound)) =
            (halves(&self.moves), halves(&self.cells), halves(&self.scores));
        let facts = Facts {
            frog: self.frogs[lane],
            white,
            must_visit,
            perimeter,
            bound,
            lost: self.lost.lanes()[lane] != 0,
            legal: Directions::from_bits(legal as u8),
            promising: Directions::from_bits(promising as u8),
            symmetries: self.symmetries[lane],
        };
        State { chunks, facts }
    }
}

/// The position after one move, or with none the start.
#[inline(always)]
pub(super) fn make<S: Storage>(
    puzzle: &Paint<S>,
    step: Option<(&State<S>, Direction)>,
    monitor: Option<&Monitor>,
) -> Result<State<S>, Stop> {
    let mut stage = Stage::new(puzzle, 0);
    if let Some((parent, mv)) = step {
        stage.put_child(0, puzzle, parent, mv);
    } else {
        let (chunks, frog, symmetries) = &puzzle.start;
        for (index, &chunk) in chunks.as_ref()[..puzzle.words_in_use()].iter().enumerate() {
            stage.put(0, index, chunk);
        }
        (stage.frogs[0], stage.symmetries[0]) = (*frog, *symmetries);
    }
    stage.prune(puzzle, monitor)?;
    Ok(stage.state(0, puzzle))
}

/// Makes the children of a batch that are not lost.
pub(super) struct Expand<'a, S: Width> {
    pub(super) puzzle: &'a Paint<S>,
    pub(super) parents: &'a [State<S>],
    pub(super) children: &'a mut Children<Paint<S>>,
    pub(super) monitor: Option<&'a Monitor>,
}

impl<S: Width> Kernel for Expand<'_, S> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Result<(), Stop> {
        let Self { puzzle, parents, children, monitor } = self;
        let mut stage = Stage::new(puzzle, zero);
        let mut list = MoveList::empty();
        for (block, first) in
            parents.chunks(MoveList::PARENTS).zip((0..).step_by(MoveList::PARENTS))
        {
            let sets = block.iter().map(|parent| parent.facts.promising.bits());
            for steps in list.of(sets).chunks(L::COUNT) {
                for (lane, &step) in steps.iter().enumerate() {
                    let (parent, mv) = read(step);
                    stage.put_child(lane, puzzle, &block[parent], mv);
                }
                stage.prune(puzzle, monitor)?;
                let mut alive = 0u32;
                for lane in 0..steps.len() {
                    alive |= u32::from(stage.lost.lanes()[lane] == 0) << lane;
                }
                children.count_lost(steps.len() - alive.count_ones() as usize);
                while alive != 0 {
                    let lane = alive.trailing_zeros() as usize % MAX_LANES;
                    alive &= alive - 1;
                    let ((parent, mv), state) = (read(steps[lane]), stage.state(lane, puzzle));
                    let (number, bound) =
                        (block[parent].facts.legal.count_before(mv), state.facts.bound);
                    children.push_numbered(first + parent, number, mv, state, bound);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn read(step: u32) -> (usize, Direction) {
    let (parent, mv) = MoveList::read(step);
    (parent, Direction::ALL[mv])
}
