//! The children of a batch for a puzzle in lanes, as breadth-first search and A* take them: keys first, and states only
//! on demand.

use frogbit_search::puzzle::{Keys, Successor, Successors};
use frogbit_search::{Children, Monitor, Stop};

use super::kernel::{Described, Expand, state_words};
use super::plies::{load, state_at};
use super::{InLanes, LanePuzzle, MoveList, StepMemory};

pub(super) struct LaneSuccessors<'a, P: LanePuzzle> {
    lanes: &'a InLanes<P>,
    /// Any position, for its shape.
    shape: P::State,
    memory: Option<Box<StepMemory>>,
    keys: Keys,
}

impl<'a, P: LanePuzzle> LaneSuccessors<'a, P> {
    pub(super) fn new(lanes: &'a InLanes<P>) -> Self {
        let shape = lanes.puzzle.start();
        Self { lanes, shape, memory: None, keys: Keys::default() }
    }

    fn make_all(&mut self, parents: &[P::State], output: Described) -> u64 {
        let Self { lanes: InLanes { puzzle, cpu }, shape, memory, keys } = self;
        let StepMemory { from, list, to } = &mut **memory.get_or_insert_with(StepMemory::take);
        load(from, puzzle, shape, parents.iter());
        let (parents, has_moves) = (0..parents.len(), false);
        let expansion =
            cpu.run(Expand { puzzle, shape, output, from, has_moves, parents, to, list });
        let (first, words) = (2 + state_words::<P>(shape), puzzle.key::<u64>(shape).as_ref().len());
        keys.set_columns(expansion.kept, words, |word| to.column(first + word));
        expansion.made
    }
}

impl<P: LanePuzzle> Drop for LaneSuccessors<'_, P> {
    fn drop(&mut self) {
        self.memory.take().into_iter().for_each(StepMemory::put_back);
    }
}

impl<P: LanePuzzle> Successors<InLanes<P>> for LaneSuccessors<'_, P> {
    fn make(&mut self, parents: &[P::State], _: &Monitor) -> Result<u64, Stop> {
        Ok(self.make_all(parents, Described { keeps_lost: false }))
    }

    fn make_every(&mut self, parents: &[P::State]) -> u64 {
        self.make_all(parents, Described { keeps_lost: true })
    }

    #[inline(always)]
    fn steps(&self) -> impl Iterator<Item = (u32, u16)> {
        let entries = self.memory.as_ref().map_or(&[][..], |memory| memory.to.column(0));
        entries
            .iter()
            .take(self.keys.len())
            .map(|&entry| MoveList::read(entry))
            .map(|(parent, mv)| (parent as u32, mv))
    }

    #[inline(always)]
    fn keys(&self) -> &Keys {
        &self.keys
    }

    #[inline(always)]
    fn take(
        &mut self,
        places: impl Iterator<Item = u32>,
        mut visit: impl FnMut(Successor<InLanes<P>>),
    ) {
        let Some(StepMemory { list, to, .. }) = self.memory.as_deref() else { return };
        let words = self.lanes.puzzle.moves::<u64>(&self.shape).as_ref().len();
        for place in places {
            let row = place as usize;
            let (parent, mv) = MoveList::read(to.get(0, row));
            visit(Successor {
                place,
                hash: self.keys.hash(row),
                state: state_at(to, &self.shape, row),
                parent: parent as u32,
                mv,
                number: list.moves_before(mv, parent, words),
                bound: to.get(1 + state_words::<P>(&self.shape), row) as u32,
            });
        }
    }
}

/// Fewer parents than this are quicker to expand one by one than to put in columns.
const WORTH_COLUMNS: usize = 8;

/// The children of `parents`, for a search that keeps each as a state of its own.
pub(super) fn expand<P: LanePuzzle>(
    lanes: &InLanes<P>,
    parents: &[P::State],
    children: &mut Children<InLanes<P>>,
) {
    if parents.len() < WORTH_COLUMNS {
        return children.make_all(lanes, parents);
    }
    let mut successors = LaneSuccessors::new(lanes);
    let (made, mut kept) = (successors.make_all(parents, Described { keeps_lost: false }), 0);
    successors.take_all(|Successor { state, parent, mv, number, bound, .. }| {
        children.push_numbered(parent as usize, number, mv, state, bound);
        kept += 1;
    });
    children.count_lost(made as usize - kept);
}
