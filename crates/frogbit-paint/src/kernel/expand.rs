//! Making children and pruning them, a different child in each lane.
//!
//! The lanes go over a batch twice. First they make every child and prune it. Then they describe those that
//! are left, which are about a third. In between, the children are columns of words:
//!
//! ```text
//! the step's entry | frog | white | blocked | eight planes of moves | whether it is cut | the verdict
//! ```
//!
//! The moves and the cut are there only in a descent. A child then inherits all but the verdict.

// A closure takes an attribute only where it is an argument.
use std::convert::identity;

use frogbit_engine::board::{
    Bitboard, Direction, Kernel, Lanes, Storage, by_direction, each_direction,
};
use frogbit_engine::kernel::{Columns, Descent, LaneStep, MoveList, StepMemory};
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Children, Puzzle, Stop};

use super::describe::Description;
use super::paint::Paint;
use super::planes::{Planes, read_plane, write_plane};
use super::puzzle::Width;
use super::state::State;
use crate::prune::{Brief, Moves, Pruner, Verdict, inherits};

const VERDICT_WORDS: usize = 3;

/// Some parents, and the place of the first among all that were given.
pub struct Parents<'a, S: Storage> {
    pub(super) batch: &'a [State<S>],
    pub(super) first: usize,
}

/// Makes the children of a batch that are not lost.
pub(super) struct Expand<'a, 'd, S: Width> {
    pub(super) puzzle: &'a Paint<S>,
    pub(super) parents: Parents<'a, S>,
    pub(super) descent: Option<&'a mut Descent<'d>>,
    pub(super) children: &'a mut Children<Paint<S>>,
    pub(super) monitor: Option<&'a Monitor>,
    pub(super) memory: &'a mut StepMemory,
}

impl<S: Width> Kernel for Expand<'_, '_, S> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn run<L: Lanes>(mut self, zero: L) -> Result<(), Stop> {
        let _recycling = self.puzzle.recycle::<L>();
        let moves = self.list_moves();
        let kept = self.prune(zero)?;
        self.children.count_lost(moves - kept);
        self.bequeath(zero, kept);
        self.describe(zero, kept)
    }
}

impl<'d, S: Width> Expand<'_, 'd, S> {
    /// Wide planes never descend, and this lets the compiler see so.
    #[inline(always)]
    fn descent(&self) -> Option<&Descent<'d>> {
        if const { inherits::<S>() } { self.descent.as_deref() } else { None }
    }

    /// The columns that the parents inherited, and the row of each.
    #[inline(always)]
    fn inherited(&self) -> Option<(&'d Columns, &'d [u32])> {
        self.descent()?.inherited
    }

    /// The words of a child between its entry and its verdict.
    #[inline(always)]
    fn child_words(&self) -> usize {
        match self.descent() {
            Some(_) => Paint::<S>::INHERITED_WORDS - 1,
            None => self.puzzle.plane_words(),
        }
    }

    #[inline(always)]
    fn brief(&self) -> Brief {
        let brief = Brief { was_whole: true, ..self.puzzle.brief() };
        let Some(descent) = self.descent() else { return brief };
        Brief {
            inherits: descent.inherited.is_some(),
            moves_left: descent.cost_left.map(|moves| moves.saturating_sub(1)),
            // Under a ceiling, each round has counted the waste already.
            wants_bound: descent.is_ranked && descent.cost_left.is_none(),
            ..brief
        }
    }

    /// Lists and counts the promising moves. Parents that have no columns yet are put in some.
    #[inline(never)]
    fn list_moves(&mut self) -> usize {
        let (puzzle, parents, inherited) = (self.puzzle, self.parents.batch, self.inherited());
        let StepMemory { from, list, .. } = self.memory;
        let sets = parents.iter().map(|parent| parent.facts.promising.bits());
        if let Some((_, rows)) = inherited {
            return list.list_bytes(rows.iter().copied().zip(sets));
        }
        from.prepare(1 + puzzle.plane_words(), parents.len());
        for (row, State { chunks, facts }) in parents.iter().enumerate() {
            for index in 0..puzzle.plane_words() {
                from.set(1 + index, row, puzzle.plane_word(chunks.as_ref(), facts.frog, index));
            }
        }
        list.list_bytes((0..parents.len() as u32).zip(sets))
    }

    /// Makes the children that are listed, and returns how many of them are not lost.
    #[inline(always)]
    fn prune<L: Lanes>(&mut self, zero: L) -> Result<usize, Stop> {
        let (brief, inherited, child_words) = (self.brief(), self.inherited(), self.child_words());
        let (geometry, bequeaths) = (self.puzzle.geometry(self.monitor), self.descent().is_some());
        let (StepMemory { from, list, to }, mut any_cut) = (&mut *self.memory, zero);
        let (from, rows, read) = match inherited {
            Some((columns, rows)) => {
                (columns, rows.iter().fold(0, |end, &row| end.max(row as usize + 1)), child_words)
            }
            None => (&*from, self.parents.batch.len(), self.puzzle.plane_words()),
        };
        let words = [read, child_words + VERDICT_WORDS];
        let kept = LaneStep::<false> { from, parents: 0..rows, list, to, words }.run(
            zero,
            #[inline(always)]
            |mut source, mv, outlet| {
                let next = &mut identity(
                    #[inline(always)]
                    || source.word(),
                );
                let mut planes = Planes::read(geometry, next);
                planes.play(mv & 7);
                let Planes { frog, white, blocked } = planes;
                let (moves, was_cut) = if const { inherits::<S>() } && brief.inherits {
                    (Moves(by_direction!(_direction => read_plane(geometry, zero, next))), next())
                } else {
                    (Moves::onto(&white), zero)
                };
                let mut pruner =
                    Pruner::new(white, blocked, Bitboard::single(geometry, frog), moves);
                let verdict = pruner.judge(&brief)?;
                let (known, is_cut) = (pruner.known(), was_cut | verdict.is_cut);
                any_cut = any_cut | is_cut;

                let put = &mut outlet.keep(Some(zero.splat(1).unless(verdict.lost)));
                put(frog);
                write_plane(&known.white, put);
                write_plane(&known.blocked, put);
                if const { inherits::<S>() } && bequeaths {
                    each_direction!(direction => {
                        write_plane(known.moves.landings(direction), put);
                    });
                    put(is_cut);
                }
                put(verdict.promising);
                put(verdict.must_visit);
                put(verdict.bound);
                Ok(())
            },
        )?;
        if let Some(descent) = &mut self.descent {
            descent.is_cut = any_cut.nonzero_lanes() > 0;
        }
        Ok(kept)
    }

    /// Hands down what is known of the children that were `kept`. The copy needs no room for those that were lost.
    #[inline(always)]
    fn bequeath<L: Lanes>(&mut self, zero: L, kept: usize) {
        let (words, (table, stride)) = (self.child_words(), self.memory.to.table());
        if const { inherits::<S>() }
            && let Some(descent) = &mut self.descent
        {
            descent.bequeathed.prepare(1 + words, kept);
            let (copy, copy_stride) = descent.bequeathed.table_mut();
            let len = kept.next_multiple_of(L::COUNT);
            for column in 1..=words {
                let from = table[column * stride..][..len].chunks_exact(L::COUNT);
                let to = copy[column * copy_stride..][..len].chunks_exact_mut(L::COUNT);
                for (from, to) in from.zip(to) {
                    zero.load(from).store(to);
                }
            }
        }
    }

    /// Makes a state of each child that was `kept`.
    #[inline(always)]
    fn describe<L: Lanes>(self, zero: L, kept: usize) -> Result<(), Stop> {
        let child_words = self.child_words();
        let Self { puzzle, parents, children, monitor, memory, .. } = self;
        let (table, stride) = memory.to.table();
        let mut description = Description::blank(puzzle, zero);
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
            description.describe(puzzle, frog, [&white, &blocked])?;
            let found = &table[(1 + child_words) * stride + row..];
            let verdict = Verdict {
                lost: zero,
                is_cut: zero,
                promising: zero.load(found),
                must_visit: zero.load(&found[stride..]),
                bound: zero.load(&found[2 * stride..]),
            };
            for lane in 0..L::COUNT.min(kept - row) {
                let step = usize::from(MoveList::read(table[row + lane]).1);
                let (parent, mv) = (step / 8, Direction::ALL[step % 8]);
                let before = &parents.batch[parent].facts;
                let symmetries = before.symmetries & puzzle.fixing[mv as usize];
                let state = description.state(lane, puzzle, &verdict, symmetries);
                let (number, bound) = (before.legal.count_before(mv), state.facts.bound);
                children.push_numbered(parents.first + parent, number, mv, state, bound);
            }
        }
        Ok(())
    }
}
