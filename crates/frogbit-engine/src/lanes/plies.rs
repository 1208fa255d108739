//! The stack of a depth-first search for a puzzle in lanes. Positions are stored word by word, so that one load fills a
//! vector.

use std::marker::PhantomData;
use std::ops::Range;

use frogbit_board::Packed;
use frogbit_search::puzzle::{Columns, Expansion, Keeps, Kept, Plies, PlyRoot, nth_move};
use frogbit_search::{Cost, Monitor, Puzzle, Stop};

use super::kernel::{All, Expand, Output, Unfinished, Within, compares_keys, state_words};
use super::{InLanes, LanePuzzle, MoveList, StepMemory};
use crate::frontier::{Stage, Successor};

/// Fills `columns` with `states`, leaving room for their keys.
pub(super) fn load<'a, P: LanePuzzle<State: 'a>>(
    columns: &mut Columns,
    puzzle: &P,
    shape: &P::State,
    states: impl ExactSizeIterator<Item = &'a P::State>,
) {
    let key_words = puzzle.key::<u64>(shape).as_ref().len();
    columns.prepare(1 + state_words::<P>(shape) + key_words, states.len());
    let (table, stride) = columns.table_mut();
    for (mut at, state) in states.enumerate() {
        P::State::visit::<u64>(state, &mut |word| {
            at += stride;
            table[at] = word;
        });
    }
}

#[inline(always)]
pub(super) fn state_at<S: Packed<In<u64> = S>>(columns: &Columns, shape: &S, row: usize) -> S {
    let mut column = 0;
    shape.build(0, &mut || {
        column += 1;
        columns.get(column, row)
    })
}

/// Some positions of one depth.
#[derive(Default)]
struct Ply {
    columns: Columns,
    /// The place of the first parent of the batch that made it.
    first_parent: usize,
    /// Whether the entries name moves. Those of the starts do not.
    has_moves: bool,
}

/// The stack of a plain search, which stays in columns from top to bottom.
pub(super) struct LanePlies<'a, P: LanePuzzle, K> {
    puzzle: &'a InLanes<P>,
    shape: P::State,
    plies: Vec<Ply>,
    list: MoveList,
    bytes: usize,
    keeps: PhantomData<K>,
}

impl<'a, P: LanePuzzle, K> LanePlies<'a, P, K> {
    pub(super) fn new(lanes: &'a InLanes<P>, roots: &[PlyRoot<'_, P::State>]) -> Self {
        let (puzzle, shape, mut ply) = (&lanes.puzzle, lanes.start(), Ply::default());
        load(&mut ply.columns, puzzle, &shape, roots.iter().map(|root| root.state));
        for (row, &PlyRoot { state, previous }) in roots.iter().enumerate() {
            let last_move = previous.and_then(|(before, number)| nth_move(lanes, before, number));
            ply.has_moves = last_move.is_some();
            ply.columns.set(0, row, last_move.unwrap_or(0).into());
            if compares_keys(puzzle) {
                let key = puzzle.key::<u64>(previous.map_or(state, |(before, _)| before));
                for (&word, column) in key.as_ref().iter().zip(1 + state_words::<P>(state)..) {
                    ply.columns.set(column, row, word);
                }
            }
        }
        Self {
            puzzle: lanes,
            shape,
            plies: vec![ply],
            list: MoveList::default(),
            bytes: 0,
            keeps: PhantomData,
        }
    }

    #[inline(never)]
    fn run(&mut self, ply: usize, parents: Range<usize>, output: impl Output) -> Expansion {
        let Self { puzzle: InLanes { puzzle, cpu }, shape, plies, list, bytes, .. } = self;
        plies.resize_with(plies.len().max(ply + 2), Ply::default);
        let [from, to, ..] = &mut plies[ply..] else { unreachable!() };
        *bytes -= to.columns.bytes();
        (to.first_parent, to.has_moves) = (parents.start, true);
        let (has_moves, from, to) = (from.has_moves, &from.columns, &mut to.columns);
        let expansion =
            cpu.run(Expand { puzzle, shape, output, from, has_moves, parents, to, list });
        *bytes += to.bytes();
        expansion
    }
}

impl<P: LanePuzzle, K: Keeps> Plies<P::State> for LanePlies<'_, P, K> {
    fn expand(
        &mut self,
        ply: usize,
        parents: Range<usize>,
        moves_left: u64,
        _: &Monitor,
    ) -> Result<Expansion, Stop> {
        let expansion = if const { matches!(K::KEPT, Kept::Every) } {
            self.run(ply, parents, All)
        } else if const { matches!(K::KEPT, Kept::Unfinished) } {
            self.run(ply, parents, Unfinished)
        } else if moves_left == 0 {
            self.run(ply, parents, Within::<true>(0))
        } else {
            self.run(ply, parents, Within::<false>(moves_left))
        };
        // The kernel tells only whether there may be a goal.
        let is_goal = |&place: &usize| self.puzzle.is_goal(&self.state(ply + 1, place));
        let goal = expansion.goal.and_then(|_| (0..expansion.kept).find(is_goal));
        Ok(Expansion { goal, ..expansion })
    }

    fn state(&self, ply: usize, place: usize) -> P::State {
        state_at(&self.plies[ply].columns, &self.shape, place)
    }

    fn step(&self, ply: usize, place: usize) -> (usize, u32) {
        let (parent, mv) = MoveList::read(self.plies[ply].columns.get(0, place));
        let (parent, mut number) = (self.plies[ply].first_parent + parent, 0);
        self.puzzle.moves(&self.state(ply - 1, parent), |other| number += u32::from(other < mv));
        (parent, number)
    }

    fn bytes(&self) -> usize {
        self.bytes + size_of_val(&self.plies[..])
    }
}

impl<P: LanePuzzle> Stage<P::State> for InLanes<P> {
    /// The children that are not lost.
    fn expand(&self, states: &[P::State], _: &[u32], successors: &mut Vec<Successor<P::State>>) {
        const { assert!(!P::REPEATS, "a step of a sweep must set REPEATS to false") };
        let (Self { puzzle, cpu }, Some(shape)) = (self, states.first()) else { return };
        StepMemory::lend(|StepMemory { from, list, to }| {
            load(from, puzzle, shape, states.iter());
            let (output, parents, has_moves) = (Within::<false>(u64::MAX), 0..states.len(), false);
            let made =
                cpu.run(Expand { puzzle, shape, output, from, has_moves, parents, to, list });
            successors.extend((0..made.kept).map(|row| {
                let ((parent, choice), state) =
                    (MoveList::read(to.get(0, row)), state_at(to, shape, row));
                let cost =
                    puzzle.cost(&states[parent], choice).get().try_into().unwrap_or(u32::MAX);
                Successor { state, parent: parent as u16, choice, cost }
            }));
        });
    }
}
