//! Feeding the searches from the kernel.

use std::cell::RefCell;
use std::ops::Range;

use frogbit_board::Packed;
use frogbit_search::dfs::{Expansion, Keep, Plies, Root};
use frogbit_search::{Children, Cost, Puzzle, exact_hash};
use smallvec::SmallVec;

use super::kernel::{
    All, Described, Expand, LOST, Output, Ply, Scratch, Within, compares_keys, state_words,
};
use super::move_list::MOVE_BITS;
use super::{InLanes, LanePuzzle};
use crate::frontier::{Stage, Successor};

impl Ply {
    /// Fills it with `states`, leaving room for their keys.
    fn load<'a, P: LanePuzzle<State: 'a>>(
        &mut self,
        puzzle: &P,
        states: impl ExactSizeIterator<Item = &'a P::State>,
    ) {
        let mut states = states.peekable();
        let Some(&shape) = states.peek() else { return };
        self.columns.prepare(
            1 + state_words::<P>(shape) + puzzle.key::<u64>(shape).as_ref().len(),
            states.len(),
        );
        let (table, stride) = self.columns.table_mut();
        for (mut at, state) in states.enumerate() {
            P::State::visit::<u64>(state, &mut |word| {
                at += stride;
                table[at] = word;
            });
        }
    }

    #[inline(always)]
    fn state<S: Packed<In<u64> = S>>(&self, shape: &S, row: usize) -> S {
        let mut column = 0;
        shape.build(0, &mut || {
            column += 1;
            self.columns.get(column, row)
        })
    }

    #[inline(always)]
    fn step(&self, row: usize) -> (usize, u16) {
        let entry = self.columns.get(0, row);
        (self.first_parent + (entry >> MOVE_BITS) as usize, entry as u16)
    }
}

/// The stack of a plain search, which stays in columns from top to bottom.
pub(super) struct LanePlies<'a, P: LanePuzzle> {
    puzzle: &'a InLanes<P>,
    shape: P::State,
    plies: Vec<Ply>,
    scratch: Scratch,
    bytes: usize,
}

impl<'a, P: LanePuzzle> LanePlies<'a, P> {
    pub(super) fn new(puzzle: &'a InLanes<P>) -> Self {
        Self {
            puzzle,
            shape: puzzle.start(),
            plies: vec![Ply::default()],
            scratch: Scratch::default(),
            bytes: 0,
        }
    }

    #[inline(never)]
    fn run(&mut self, ply: usize, parents: Range<usize>, output: impl Output) -> Expansion {
        let Self { puzzle: InLanes { puzzle, cpu }, shape, plies, scratch, bytes } = self;
        plies.resize_with(plies.len().max(ply + 2), Ply::default);
        let [from, to, ..] = &mut plies[ply..] else { unreachable!() };
        *bytes -= to.columns.bytes();
        let expansion = cpu.run(Expand { puzzle, shape, output, from, parents, to, scratch });
        *bytes += to.columns.bytes();
        expansion
    }
}

impl<P: LanePuzzle> Plies<InLanes<P>> for LanePlies<'_, P> {
    fn load(&mut self, roots: &[Root<InLanes<P>>]) {
        let (puzzle, ply) = (&self.puzzle.puzzle, &mut self.plies[0]);
        ply.load(puzzle, roots.iter().map(|root| &root.state));
        for (row, Root { line, state, previous, .. }) in roots.iter().enumerate() {
            ply.has_moves = !line.moves.is_empty();
            ply.columns.set(0, row, line.moves.last().copied().unwrap_or(0).into());
            let key = puzzle.key::<u64>(previous.as_ref().unwrap_or(state));
            for (&word, column) in key
                .as_ref()
                .iter()
                .zip(1 + state_words::<P>(state)..)
                .take_while(|_| compares_keys(puzzle))
            {
                ply.columns.set(column, row, word);
            }
        }
    }

    fn expand(&mut self, ply: usize, parents: Range<usize>, keep: Keep) -> Expansion {
        let expansion = match keep {
            Keep::All => self.run(ply, parents, All),
            Keep::Within(0) => self.run(ply, parents, Within::<true>(0)),
            Keep::Within(left) => self.run(ply, parents, Within::<false>(left)),
        };
        // The kernel tells only whether there may be a goal.
        let is_goal = |&place: &usize| self.puzzle.is_goal(&self.state(ply + 1, place));
        Expansion {
            goal: expansion.goal.and_then(|_| (0..expansion.kept).find(is_goal)),
            ..expansion
        }
    }

    fn state(&self, ply: usize, place: usize) -> P::State {
        self.plies[ply].state(&self.shape, place)
    }

    fn step(&self, ply: usize, place: usize) -> (usize, u16) {
        self.plies[ply].step(place)
    }

    fn bytes(&self) -> usize {
        self.bytes + size_of_val(&self.plies[..])
    }
}

/// Fewer parents than this are quicker to expand one by one than to put in columns.
const WORTH_COLUMNS: usize = 8;

thread_local! {
    static BATCH: RefCell<(Ply, Ply, Scratch)> = RefCell::default();
}

/// The children of `parents`, for a search that keeps each as a state of its own.
pub(super) fn expand<P: LanePuzzle>(
    lanes: &InLanes<P>,
    parents: &[P::State],
    children: &mut Children<InLanes<P>>,
    mut hashes: Option<&mut Vec<u64>>,
) {
    if parents.len() < WORTH_COLUMNS && hashes.is_none() {
        return children.make_all(lanes, parents);
    }
    with_children(lanes, parents, Described, |to, shape, kept| {
        let (bounds, key_words) = (1 + state_words::<P>(shape), lanes.key(shape).as_ref().len());
        for row in 0..kept {
            let ((parent, mv), bound) = (to.step(row), to.columns.get(bounds, row));
            if bound >= LOST {
                children.count_lost(1);
                continue;
            }
            children.push(parent, mv, to.state(shape, row), bound as u32);
            if let Some(hashes) = &mut hashes {
                let word = |word| to.columns.get(bounds + word, row);
                hashes.push(match key_words {
                    1 => exact_hash(&[word(1)]),
                    _ => exact_hash(&(1..=key_words).map(word).collect::<SmallVec<[u64; 8]>>()),
                });
            }
        }
    });
}

impl<P: LanePuzzle> Stage<P::State> for InLanes<P> {
    /// The children that are not lost.
    fn expand(&self, states: &[P::State], _: &[u32], successors: &mut Vec<Successor<P::State>>) {
        const { assert!(!P::REPEATS, "a step of a sweep must set REPEATS to false") };
        with_children(self, states, Within::<false>(u64::MAX), |to, shape, kept| {
            successors.extend((0..kept).map(|row| {
                let ((parent, choice), state) = (to.step(row), to.state(shape, row));
                let cost =
                    self.puzzle.cost(&states[parent], choice).get().try_into().unwrap_or(u32::MAX);
                Successor { state, parent: parent as u16, choice, cost }
            }));
        });
    }
}

/// Expands `parents`, and gives `read` their children, the shape of a state and their number.
#[inline(always)]
fn with_children<P: LanePuzzle>(
    InLanes { puzzle, cpu }: &InLanes<P>,
    parents: &[P::State],
    output: impl Output,
    read: impl FnOnce(&Ply, &P::State, usize),
) {
    let Some(shape) = parents.first() else { return };
    let (mut from, mut to, mut scratch) = BATCH.take();
    from.load(puzzle, parents.iter());
    let parents = 0..parents.len();
    let kept = cpu
        .run(Expand {
            puzzle,
            shape,
            output,
            from: &from,
            parents,
            to: &mut to,
            scratch: &mut scratch,
        })
        .kept;
    read(&to, shape, kept);
    BATCH.set((from, to, scratch));
}
