//! Making the children of a batch in lanes.
//!
//! First the lanes hold parents, and give each its set of moves. Those are listed parent by parent.
//! Then the lanes hold children: each takes its parent and its move from the list. So no lane is
//! spent on an illegal move, and the children come in the same order on every CPU.

// A closure takes an attribute only where it is an argument.
use std::convert::identity;
use std::ops::Range;

use frogbit_board::{Kernel, Lanes, MAX_LANES, Packed};
use frogbit_search::puzzle::{Columns, Expansion};

use super::move_list::{self, MOVE_BITS};
use super::{In, LanePuzzle};

/// A child's bound, if it is lost.
pub(super) const LOST: u64 = 1 << 32;

/// Some positions of one depth. The columns are each one's entry in the list of moves, the words of
/// its state, and then what the [`Output`] adds.
#[derive(Default)]
pub(super) struct Ply {
    pub(super) columns: Columns,
    /// The place of the first parent of the batch that made it.
    pub(super) first_parent: usize,
    /// Whether the entries name moves. Those of the starts do not.
    pub(super) has_moves: bool,
}

/// What becomes of the children.
pub(super) trait Output: Copy {
    /// Whether a parent may be a goal, which has no children.
    const MEETS_GOALS: bool = false;
    /// Whether only the children within some number of moves of a goal are kept. Unless the puzzle
    /// knows its reverse moves, each then carries its parent's key.
    const PRUNES: bool = false;
    /// Whether that number is 0.
    const MUST_WIN: bool = false;
    /// Whether each carries its bound, and after that its key.
    const DESCRIBES: bool = false;

    fn moves_left(self) -> u64 {
        0
    }
}

#[derive(Clone, Copy)]
pub(super) struct All;

/// Unless the children are the `LAST`, it does not matter whether they need no more moves or one.
#[derive(Clone, Copy)]
pub(super) struct Within<const LAST: bool>(pub(super) u64);

#[derive(Clone, Copy)]
pub(super) struct Described;

impl Output for All {
    const MEETS_GOALS: bool = true;
}

impl<const LAST: bool> Output for Within<LAST> {
    const MUST_WIN: bool = LAST;
    const PRUNES: bool = true;

    fn moves_left(self) -> u64 {
        self.0.min(LOST - 1)
    }
}

impl Output for Described {
    const DESCRIBES: bool = true;
}

/// Memory that a batch needs only while it is expanded.
#[derive(Default)]
pub(super) struct Scratch {
    sets: Columns,
    list: Vec<u32>,
}

pub(super) struct Expand<'a, P: LanePuzzle, O> {
    pub(super) puzzle: &'a P,
    /// Any position, for its shape.
    pub(super) shape: &'a P::State,
    pub(super) output: O,
    pub(super) from: &'a Ply,
    pub(super) parents: Range<usize>,
    pub(super) to: &'a mut Ply,
    pub(super) scratch: &'a mut Scratch,
}

/// The words of a state.
#[inline(always)]
pub(super) fn state_words<P: LanePuzzle>(shape: &P::State) -> usize {
    let mut words = 0;
    P::State::visit::<u64>(shape, &mut |_| words += 1);
    words
}

/// Whether a return to the grandparent is found by comparing keys.
#[inline(always)]
pub(super) fn compares_keys<P: LanePuzzle>(puzzle: &P) -> bool {
    P::REPEATS && puzzle.reverse(0u64).is_none()
}

impl<P: LanePuzzle, O: Output> Kernel for Expand<'_, P, O> {
    type Output = Expansion;

    #[inline(always)]
    fn run<L: Lanes>(mut self, zero: L) -> Expansion {
        let moves = self.list_moves(zero);
        self.make_children(zero, moves)
    }
}

impl<P: LanePuzzle, O: Output> Expand<'_, P, O> {
    #[inline(always)]
    fn list_moves<L: Lanes>(&mut self, zero: L) -> usize {
        let (puzzle, Scratch { sets, list }) = (self.puzzle, &mut *self.scratch);
        let (words, parents) = (puzzle.moves::<u64>(self.shape).as_ref().len(), self.parents.len());
        sets.prepare(words, parents);
        let ((table, stride), (sets, sets_stride)) = (self.from.columns.table(), sets.table_mut());
        let (mut any, mut count) = (zero, zero);
        let has_moves = zero.splat((O::PRUNES && self.from.has_moves).into());
        let (table, span) = (&table[self.parents.start..], table.len() - self.parents.end);
        check_once::<L>(&table[..span], stride, 1 + state_words::<P>(self.shape));
        for row in (0..parents).step_by(L::COUNT) {
            let (table, mut at) = (&table[row..][..span], 0);
            let last_move = zero.load(&table[at..]) & ((1 << MOVE_BITS) - 1);
            let state: In<P, L> = self.shape.build(
                zero,
                &mut identity(
                    #[inline(always)]
                    || {
                        at += stride;
                        zero.load(&table[at..])
                    },
                ),
            );
            let is_over = if O::MEETS_GOALS { puzzle.is_goal::<L>(&state) } else { zero };
            for (word, &set) in puzzle.moves::<L>(&state).as_ref().iter().enumerate() {
                let set = match puzzle.reverse(last_move) {
                    Some(back) if O::PRUNES => {
                        set & !back
                            .wrapping_minus(zero.splat(64 * word as u64))
                            .as_bit()
                            .when(has_moves)
                    }
                    _ => set.unless(is_over),
                };
                set.store(&mut sets[word * sets_stride + row..]);
                any = any | set;
                count = if words > 1 { count + set.ones() } else { count };
            }
        }
        let any = any.lanes().iter().fold(0, |any, lane| any | lane);
        let most = if words > 1 {
            count.lanes().iter().sum::<u64>() as usize
        } else {
            parents * any.count_ones() as usize
        };
        if list.len() < most + 2 * MAX_LANES {
            list.resize(2 * (most + MAX_LANES), 0);
        }
        move_list::list((sets, sets_stride, words), parents, any, list)
    }

    #[inline(always)]
    fn make_children<L: Lanes>(&mut self, zero: L, moves: usize) -> Expansion {
        let (puzzle, shape) = (self.puzzle, self.shape);
        let (compares, key_words) =
            (O::PRUNES && compares_keys(puzzle), puzzle.key::<u64>(shape).as_ref().len());
        self.to.columns.prepare(2 + state_words::<P>(shape) + key_words, moves);
        (self.to.first_parent, self.to.has_moves) = (self.parents.start, true);
        let ((table, stride), (out, out_stride)) =
            (self.from.columns.table(), self.to.columns.table_mut());
        let (table, too_many) = (&table[self.parents.start..], self.output.moves_left() + 1);
        let (mut kept, mut least_excess, mut goals) = (0, !zero, zero);
        let (span, out_span) = (table.len().saturating_sub(self.parents.len()), out.len() - moves);
        let columns = 1 + state_words::<P>(shape) + if compares { key_words } else { 0 };
        check_once::<L>(&table[..span], stride, columns);
        check_once::<L>(&out[..out_span], out_stride, columns);
        let list = &self.scratch.list[..moves.next_multiple_of(L::COUNT)];
        // Read apart from the vector, the first and last entry arrive a dozen cycles sooner.
        for (entries, again) in
            list.chunks_exact(L::COUNT).zip(std::hint::black_box(list).chunks_exact(L::COUNT))
        {
            let [first, last] =
                [again[0], again[L::COUNT - 1]].map(|entry| (entry >> MOVE_BITS) as usize);
            let entries = zero.load_narrow(entries);
            let (parents, mv) = (entries >> MOVE_BITS, entries & ((1 << MOVE_BITS) - 1));
            let mut source = Source {
                near: &table[first..][..span],
                far: &table[first..],
                stride,
                at: 0,
                offsets: parents - first as u64,
            };
            // The parents of one vector of children nearly always lie within one vector.
            let is_near = last - first < L::COUNT;

            let parent: In<P, L> = if is_near {
                shape.build(
                    zero,
                    &mut identity(
                        #[inline(always)]
                        || source.next(true),
                    ),
                )
            } else {
                frogbit_search::cold_path();
                shape.build(
                    zero,
                    &mut identity(
                        #[inline(always)]
                        || source.next(false),
                    ),
                )
            };
            let child = puzzle.play(&parent, mv);

            let mut keep = zero;
            if O::PRUNES {
                let is_goal = puzzle.is_goal::<L>(&child);
                let mut is_idle = puzzle.is_lost::<L>(&child);
                if compares {
                    let mut differs = zero;
                    for &word in puzzle.key::<L>(&child).as_ref() {
                        differs = differs | (word ^ source.next(is_near));
                    }
                    is_idle = is_idle | zero.splat(1).unless(differs);
                }
                let bound = puzzle.bound::<L>(&child);
                let needed = if O::MUST_WIN {
                    (bound | zero.splat(1).unless(bound)).unless(is_goal)
                } else {
                    bound
                };
                // It wraps round for those that are kept.
                let excess =
                    (needed | zero.splat(LOST).when(is_idle)).wrapping_minus(zero.splat(too_many));
                (keep, least_excess) = (excess >> 63, least_excess.lesser(excess));
                goals = goals | is_goal;
            }

            let (out, mut at) = (&mut out[kept..][..out_span], 0);
            let put = &mut identity(
                #[inline(always)]
                |word: L| {
                    if O::PRUNES { word.pack(keep) } else { word }.store(&mut out[at..]);
                    at += out_stride;
                },
            );
            put(entries);
            P::State::visit::<L>(&child, put);
            if O::DESCRIBES {
                put(puzzle.bound::<L>(&child) | zero.splat(LOST).when(puzzle.is_lost::<L>(&child)));
            }
            if O::DESCRIBES || compares {
                for &word in puzzle.key::<L>(if compares { &parent } else { &child }).as_ref() {
                    put(word);
                }
            }
            kept += if O::PRUNES { keep.nonzero_lanes() } else { L::COUNT };
        }
        // The last entry was repeated to fill its vector.
        if kept > 0 && list.last().is_some_and(|&last| out[kept - 1] == u64::from(last)) {
            kept -= list.len() - moves;
        }
        let least_excess =
            least_excess.lanes().iter().fold(u64::MAX, |least, &lane| least.min(lane));
        Expansion {
            made: moves as u64,
            kept,
            least_cut: least_excess.checked_add(too_many).filter(|&cut| cut < LOST),
            goal: (goals.nonzero_lanes() > 0).then_some(0),
        }
    }
}

/// The parents of one vector of children, column by column.
struct Source<'a, L> {
    /// From the first parent on: as far as one vector of the last column, and to the end.
    near: &'a [u64],
    far: &'a [u64],
    stride: usize,
    at: usize,
    /// How far each parent lies after the first.
    offsets: L,
}

impl<L: Lanes> Source<'_, L> {
    #[inline(always)]
    fn next(&mut self, is_near: bool) -> L {
        self.at += self.stride;
        match (L::COUNT, is_near) {
            (1, _) => self.offsets.load(&self.near[self.at..]),
            (_, true) => self.offsets.load(&self.near[self.at..]).permuted(self.offsets),
            (_, false) => self.offsets.look_up(&self.far[self.at..]),
        }
    }
}

/// Checks the bounds of a vector in each column. A loop that then reads or writes slices of the
/// same length has no checks left, which were a third of its instructions.
#[inline(always)]
fn check_once<L: Lanes>(table: &[u64], stride: usize, columns: usize) {
    let mut at = 0;
    for _ in 0..columns {
        let _ = &table[at..][..L::COUNT];
        at += stride;
    }
}
