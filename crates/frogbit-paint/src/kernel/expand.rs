//! Making children and pruning them, a different child in each lane.
//!
//! The lanes go over a batch twice. First they make every child and prune it. Then they describe those that
//! are left, which are about a third.

// A closure takes an attribute only where it is an argument.
use std::convert::identity;

use frogbit_engine::board::{Bitboard, Direction, Kernel, Lanes, Storage};
use frogbit_engine::kernel::{LaneStep, MoveList, StepMemory};
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Children, Stop};

use super::describe::Description;
use super::paint::Paint;
use super::planes::{Planes, write_plane};
use super::puzzle::Width;
use super::state::State;
use crate::prune::{Moves, Pruner, Verdict};

/// The words of a [`Verdict`] that go into a child's columns, after its planes.
const VERDICT_WORDS: usize = 3;

impl<S: Storage> Paint<S> {
    /// The position after one move, or with none the start.
    #[inline(always)]
    pub(super) fn make(
        &self,
        step: Option<(&State<S>, Direction)>,
        monitor: Option<&Monitor>,
    ) -> Result<State<S>, Stop> {
        let (_recycling, geometry) = (self.recycle::<u64>(), self.geometry(monitor));
        let (chunks, frog, mut symmetries) = match step {
            Some((parent, _)) => (&parent.chunks, parent.facts.frog, parent.facts.symmetries),
            None => (&self.start.0, self.start.1, self.start.2),
        };
        let mut read = 0;
        let mut planes = Planes::read(geometry, &mut || {
            read += 1;
            self.plane_word(chunks.as_ref(), frog, read - 1)
        });
        if let Some((_, mv)) = step {
            planes.play(mv as u64);
            symmetries &= self.fixing[mv as usize];
        }
        let Planes { frog, white, blocked } = planes;
        let moves = Moves::onto(&white);
        let mut pruner = Pruner::new(white, blocked, Bitboard::single(geometry, frog), moves);
        let (verdict, mut description) =
            (pruner.judge(self.rules, self.finish)?, Description::blank(self, 0));
        description.describe(self, frog, [&pruner.known().white, &pruner.known().blocked])?;
        Ok(description.state(0, self, &verdict, symmetries))
    }

    /// Puts `parents` in columns, and lists and counts their promising moves.
    #[inline(never)]
    fn list_moves(&self, parents: &[State<S>], memory: &mut StepMemory) -> usize {
        memory.from.prepare(1 + self.plane_words(), parents.len());
        for (row, State { chunks, facts }) in parents.iter().enumerate() {
            for index in 0..self.plane_words() {
                memory.from.set(
                    1 + index,
                    row,
                    self.plane_word(chunks.as_ref(), facts.frog, index),
                );
            }
        }
        let rows = parents.iter().enumerate();
        memory
            .list
            .list_bytes(rows.map(|(row, parent)| (row as u32, parent.facts.promising.bits())))
    }
}

/// Makes the children of a batch that are not lost.
pub(super) struct Expand<'a, S: Width> {
    pub(super) puzzle: &'a Paint<S>,
    pub(super) parents: &'a [State<S>],
    pub(super) children: &'a mut Children<Paint<S>>,
    pub(super) monitor: Option<&'a Monitor>,
    pub(super) memory: &'a mut StepMemory,
}

impl<S: Width> Kernel for Expand<'_, S> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn run<L: Lanes>(mut self, zero: L) -> Result<(), Stop> {
        let _recycling = self.puzzle.recycle::<L>();
        let moves = self.puzzle.list_moves(self.parents, self.memory);
        let kept = self.prune(zero)?;
        self.children.count_lost(moves - kept);
        self.describe(zero, kept)
    }
}

impl<S: Width> Expand<'_, S> {
    /// Makes the children that are listed, and returns how many of them are not lost.
    #[inline(always)]
    fn prune<L: Lanes>(&mut self, zero: L) -> Result<usize, Stop> {
        let (puzzle, StepMemory { from, list, to }) = (self.puzzle, &mut *self.memory);
        let (geometry, parents) = (puzzle.geometry(self.monitor), 0..self.parents.len());
        let words = [puzzle.plane_words(), puzzle.plane_words() + VERDICT_WORDS];
        LaneStep::<true> { from, parents, list, to, words }.run(
            zero,
            #[inline(always)]
            |mut source, mv, outlet| {
                let next = &mut identity(
                    #[inline(always)]
                    || source.word(),
                );
                let mut planes = Planes::read(geometry, next);
                planes.play(mv);
                let Planes { frog, white, blocked } = planes;
                let moves = Moves::onto(&white);
                let mut pruner =
                    Pruner::new(white, blocked, Bitboard::single(geometry, frog), moves);
                let verdict = pruner.judge(puzzle.rules, puzzle.finish)?;

                let put = &mut outlet.keep(Some(zero.splat(1).unless(verdict.lost)));
                put(frog);
                write_plane(&pruner.known().white, put);
                write_plane(&pruner.known().blocked, put);
                put(verdict.promising);
                put(verdict.must_visit);
                put(verdict.bound);
                Ok(())
            },
        )
    }

    /// Makes a state of each child that was `kept`.
    #[inline(always)]
    fn describe<L: Lanes>(self, zero: L, kept: usize) -> Result<(), Stop> {
        let Self { puzzle, parents, children, monitor, memory } = self;
        let ((table, stride), mut description) =
            (memory.to.table(), Description::blank(puzzle, zero));
        for row in (0..kept).step_by(L::COUNT) {
            let mut at = row;
            let next = &mut identity(
                #[inline(always)]
                || {
                    at += stride;
                    zero.load(&table[at..])
                },
            );
            let Planes { frog, white, blocked } = Planes::read(puzzle.geometry(monitor), next);
            let verdict =
                Verdict { lost: zero, promising: next(), must_visit: next(), bound: next() };
            description.describe(puzzle, frog, [&white, &blocked])?;
            for lane in 0..L::COUNT.min(kept - row) {
                let (parent, mv) = MoveList::read(table[row + lane]);
                let (before, mv) = (&parents[parent].facts, Direction::ALL[mv as usize % 8]);
                let symmetries = before.symmetries & puzzle.fixing[mv as usize];
                let state = description.state(lane, puzzle, &verdict, symmetries);
                let (number, bound) = (before.legal.count_before(mv), state.facts.bound);
                children.push_numbered(parent, number, mv, state, bound);
            }
        }
        Ok(())
    }
}
