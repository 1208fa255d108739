//! For a puzzle in lanes that numbers its positions: turning a batch of ranks into the ranks of their children.

use std::convert::identity;

use frogbit_board::{Kernel, Lanes, MAX_LANES, Packed};
use frogbit_search::puzzle::{RankedChildren, RankedMoves};

use super::kernel::{Expand, OnlyRanks, state_words};
use super::{InLanes, LanePuzzle, StepMemory};

pub(super) struct RankedLanes<'a, P: LanePuzzle> {
    lanes: &'a InLanes<P>,
    /// Any position, for its shape.
    shape: P::State,
    /// The parents, of which the last is repeated to fill a vector.
    padded: Vec<u64>,
    memory: StepMemory,
}

impl<'a, P: LanePuzzle> RankedLanes<'a, P> {
    pub(super) fn new(lanes: &'a InLanes<P>) -> Self {
        Self {
            lanes,
            shape: lanes.puzzle.start(),
            padded: Vec::new(),
            memory: StepMemory::default(),
        }
    }
}

impl<P: LanePuzzle> RankedMoves for RankedLanes<'_, P> {
    fn make(&mut self, parents: &[u64], few: Option<usize>, children: &mut RankedChildren) {
        self.padded.clear();
        self.padded.extend_from_slice(parents);
        self.padded.resize(
            parents.len().next_multiple_of(MAX_LANES),
            parents.last().map_or(0, |&last| last),
        );
        self.lanes.cpu.run(Make { moves: self, parents: parents.len(), few, children });
    }
}

struct Make<'m, 'a, P: LanePuzzle> {
    moves: &'m mut RankedLanes<'a, P>,
    parents: usize,
    few: Option<usize>,
    children: &'m mut RankedChildren,
}

impl<P: LanePuzzle> Kernel for Make<'_, '_, P> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { moves: RankedLanes { lanes, shape, padded, memory }, parents, few, children } =
            self;
        let (puzzle, StepMemory { from, list, to }) = (&lanes.puzzle, memory);
        from.prepare(1 + state_words::<P>(shape), parents);
        let (table, stride) = from.table_mut();
        for row in (0..parents).step_by(L::COUNT) {
            let (state, mut at) = (puzzle.unrank(zero.load(&padded[row..])), row);
            P::State::visit::<L>(
                &state,
                &mut identity(
                    #[inline(always)]
                    |word: L| {
                        at += stride;
                        word.store(&mut table[at..]);
                    },
                ),
            );
        }
        let expand = Expand {
            puzzle,
            shape,
            output: OnlyRanks { few },
            from,
            has_moves: false,
            parents: 0..parents,
            to,
            list,
        };
        let made = expand.run(zero).kept;
        children.ranks.clear();
        children.ranks.extend_from_slice(&to.column(1)[..made]);

        let (words, mut end) = (puzzle.moves::<u64>(shape).as_ref().len(), 0);
        children.ends.resize(parents, 0);
        for parent in 0..parents {
            for word in 0..words {
                end += list.sets.get(word, parent).count_ones() as usize;
            }
            children.ends[parent] = end;
        }
    }
}
