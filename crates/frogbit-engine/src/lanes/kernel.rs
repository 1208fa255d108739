//! Making the children of a batch of a [`LanePuzzle`].
//!
//! First the lanes hold parents, and give each its set of moves. Those are listed parent by parent, and
//! a [`LaneStep`] plays them.

// A closure takes an attribute only where it is an argument.
use std::convert::{Infallible, identity};
use std::ops::Range;

use frogbit_board::{Kernel, Lanes, Packed};
use frogbit_search::puzzle::{Columns, Expansion};

use super::move_list::{MOVE_BITS, MoveList};
use super::step::{LaneStep, check_once};
use super::{In, LanePuzzle};

/// A child's bound, if it is lost.
const LOST: u64 = 1 << 32;

/// What becomes of the children.
pub(super) trait Output: Copy {
    /// Whether a parent may be a goal, which has no children.
    const MEETS_GOALS: bool = false;
    /// Whether only the children within some number of moves of a goal are kept. Unless the puzzle
    /// knows its reverse moves, each then carries its parent's key.
    const PRUNES: bool = false;
    /// Whether that number is 0.
    const MUST_WIN: bool = false;
    /// Whether the children that are lost or won are dropped, and the goals counted.
    const COUNTS: bool = false;
    /// Whether each carries its bound, and after that its key.
    const DESCRIBES: bool = false;
    /// Whether each has its rank in place of its state.
    const RANKS: bool = false;

    fn moves_left(self) -> u64 {
        0
    }

    fn keeps_lost(self) -> bool {
        false
    }

    /// If only some children are wanted, the most for each parent.
    fn few(self) -> Option<usize> {
        None
    }
}

#[derive(Clone, Copy)]
pub(super) struct All;

/// Unless the children are the `LAST`, it does not matter whether they need no more moves or one.
#[derive(Clone, Copy)]
pub(super) struct Within<const LAST: bool>(pub(super) u64);

#[derive(Clone, Copy)]
pub(super) struct Described {
    /// Whether lost children are kept too, with a bound of 0.
    pub(super) keeps_lost: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Unfinished;

impl Output for Unfinished {
    const COUNTS: bool = true;
}

#[derive(Clone, Copy)]
pub(super) struct OnlyRanks {
    pub(super) few: Option<usize>,
}

impl Output for OnlyRanks {
    const RANKS: bool = true;

    fn few(self) -> Option<usize> {
        self.few
    }
}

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

    fn keeps_lost(self) -> bool {
        self.keeps_lost
    }
}

pub(super) struct Expand<'a, P: LanePuzzle, O> {
    pub(super) puzzle: &'a P,
    /// Any position, for its shape.
    pub(super) shape: &'a P::State,
    pub(super) output: O,
    /// After its entry, each position has the words of its state, and then what the [`Output`] adds.
    pub(super) from: &'a Columns,
    /// Whether the parents' entries name moves. Those of the starts do not.
    pub(super) has_moves: bool,
    pub(super) parents: Range<usize>,
    pub(super) to: &'a mut Columns,
    pub(super) list: &'a mut MoveList,
}

/// The words of a state.
#[inline(always)]
pub(super) fn state_words<P: LanePuzzle>(shape: &P::State) -> usize {
    let mut words = 0;
    P::State::visit::<u64>(shape, &mut |_| words += 1);
    words
}

/// The lowest bits of `set`, up to so `many`.
#[inline(always)]
fn lowest_bits<L: Lanes>(set: L, many: usize) -> L {
    let mut others = set;
    for _ in 0..many {
        others = others ^ others.lowest_bit();
    }
    set ^ others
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
        if const { P::PREFETCHES && (O::PRUNES || O::DESCRIBES) } {
            self.prefetch(zero);
        }
        self.make_children(zero, moves)
    }
}

impl<P: LanePuzzle, O: Output> Expand<'_, P, O> {
    #[inline(always)]
    fn list_moves<L: Lanes>(&mut self, zero: L) -> usize {
        let (puzzle, list) = (self.puzzle, &mut *self.list);
        let (words, parents) = (puzzle.moves::<u64>(self.shape).as_ref().len(), self.parents.len());
        list.sets.prepare(words, parents);
        let ((table, stride), (sets, sets_stride)) = (self.from.table(), list.sets.table_mut());
        let (mut any, mut count) = (zero, zero);
        let has_moves = zero.splat((O::PRUNES && self.has_moves).into());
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
                let set = match self.output.few() {
                    Some(few) => lowest_bits(set, if word == 0 { few } else { 0 }),
                    None => set,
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
        list.list_sets(words, parents, any, most)
    }

    /// Plays each move and drops the child, so that only the fetches of `play` remain.
    #[inline(always)]
    fn prefetch<L: Lanes>(&mut self, zero: L) {
        let Self { puzzle, shape, from, parents, to, list, .. } = self;
        let (parents, words) = (parents.clone(), [state_words::<P>(shape), 0]);
        let Ok(_) = LaneStep::<true> { from, parents, list, to, words }.run(
            zero,
            #[inline(always)]
            |mut source, mv, _| {
                puzzle.play(&source.state::<P::State>(shape, zero), mv);
                Ok::<(), Infallible>(())
            },
        );
    }

    #[inline(always)]
    fn make_children<L: Lanes>(self, zero: L, moves: usize) -> Expansion {
        let Self { puzzle, shape, output, from, parents, to, list, .. } = self;
        let (compares, key_words) =
            (O::PRUNES && compares_keys(puzzle), puzzle.key::<u64>(shape).as_ref().len());
        let read = state_words::<P>(shape) + if compares { key_words } else { 0 };
        let written = read + if O::DESCRIBES { 1 + key_words } else { 0 };
        let too_many = output.moves_left() + 1;
        let drops_lost = if output.keeps_lost() { zero } else { !zero };
        let (mut least_excess, mut goals, mut last_goals) = (!zero, zero, zero);
        let Ok(kept) = LaneStep::<true> { from, parents, list, to, words: [read, written] }.run(
            zero,
            #[inline(always)]
            |mut source, mv, outlet| {
                let parent = source.state::<P::State>(shape, zero);
                let (child, mut keep) = (puzzle.play(&parent, mv), None);
                if O::PRUNES {
                    let mut is_idle = puzzle.is_lost::<L>(&child);
                    if compares {
                        let mut differs = zero;
                        for &word in puzzle.key::<L>(&child).as_ref() {
                            differs = differs | (word ^ source.word());
                        }
                        is_idle = is_idle | zero.splat(1).unless(differs);
                    }
                    let (is_goal, bound) = (puzzle.is_goal::<L>(&child), puzzle.bound::<L>(&child));
                    let needed = if O::MUST_WIN {
                        (bound | zero.splat(1).unless(bound)).unless(is_goal)
                    } else {
                        bound
                    };
                    // It wraps round for those that are kept.
                    let excess = (needed | zero.splat(LOST).when(is_idle))
                        .wrapping_minus(zero.splat(too_many));
                    (keep, least_excess) = (Some(excess >> 63), least_excess.lesser(excess));
                    goals = goals | is_goal;
                }
                if O::COUNTS {
                    let (is_lost, is_goal) =
                        (puzzle.is_lost::<L>(&child), puzzle.is_goal::<L>(&child));
                    keep = Some(zero.splat(1).unless(is_lost | is_goal));
                    last_goals = zero.splat(1).when(is_goal).unless(is_lost);
                    goals = goals + last_goals;
                }
                if O::DESCRIBES {
                    keep = Some(zero.splat(1).unless(puzzle.is_lost::<L>(&child) & drops_lost));
                }

                let put = &mut outlet.keep(keep);
                if const { O::RANKS } {
                    put(puzzle.rank::<L>(&child));
                } else {
                    P::State::visit::<L>(&child, put);
                }
                if O::DESCRIBES {
                    put(puzzle.bound::<L>(&child).unless(puzzle.is_lost::<L>(&child)));
                }
                if O::DESCRIBES || compares {
                    for &word in puzzle.key::<L>(if compares { &parent } else { &child }).as_ref() {
                        put(word);
                    }
                }
                Ok::<(), Infallible>(())
            },
        );
        let least_excess =
            least_excess.lanes().iter().fold(u64::MAX, |least, &lane| least.min(lane));
        // The last move was repeated to fill its vector.
        let repeats =
            (moves.next_multiple_of(L::COUNT) - moves) as u64 * last_goals.lanes()[L::COUNT - 1];
        Expansion {
            made: moves as u64,
            kept,
            least_cut: least_excess.checked_add(too_many).filter(|&cut| cut < LOST),
            goal: (O::PRUNES && goals.nonzero_lanes() > 0).then_some(0),
            goals: if O::COUNTS { goals.lanes().iter().sum::<u64>() - repeats } else { 0 },
        }
    }
}
