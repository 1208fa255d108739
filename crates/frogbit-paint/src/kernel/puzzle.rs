//! The game as a [`Puzzle`], for each size of plane.

use frogbit_engine::board::{Direction, Directions, MAX_LANES, Storage, Symmetry, Words};
use frogbit_engine::kernel::{Descent, StepMemory};
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Children, Puzzle, Stop};

use super::expand::{Expand, Parents};
use super::paint::{MAX_WORDS_IN_LANES, Paint};
use super::state::{IDENTITY, State};
use crate::prune::{Recycled, inherits};
use crate::rules::{Chunk, Facts, PositionView, Symmetries};

/// A search of a user's own may hand over any number of parents, which go into the lanes so many at a time.
const MOST_PARENTS: usize = 256;

const UNTIMED: &str = "only work under a monitor is given up";

/// A size of plane that has kernels: `Words<N>` for an `N` of 2 or 7, and off the web also 1, 4, 11 or 17.
///
/// Its methods are not generic, so each kernel is compiled once, in this crate.
pub trait Width: Storage {
    /// The position after one move, or with none the start.
    fn make(
        puzzle: &Paint<Self>,
        step: Option<(&State<Self>, Direction)>,
        monitor: Option<&Monitor>,
    ) -> Result<State<Self>, Stop>;

    /// Makes the children that are not lost by the built-in rules.
    fn expand(
        puzzle: &Paint<Self>,
        parents: Parents<Self>,
        descent: Option<&mut Descent>,
        children: &mut Children<Paint<Self>>,
        monitor: Option<&Monitor>,
    ) -> Result<(), Stop>;
}

macro_rules! dispatch {
    ($storage:ty) => {
        impl Width for $storage {
            #[inline(never)]
            fn make(
                puzzle: &Paint<Self>,
                step: Option<(&State<Self>, Direction)>,
                monitor: Option<&Monitor>,
            ) -> Result<State<Self>, Stop> {
                puzzle.make(step, monitor)
            }

            #[inline(never)]
            fn expand(
                puzzle: &Paint<Self>,
                parents: Parents<Self>,
                descent: Option<&mut Descent>,
                children: &mut Children<Paint<Self>>,
                monitor: Option<&Monitor>,
            ) -> Result<(), Stop> {
                StepMemory::lend(|memory| {
                    puzzle.cpu.run(Expand { puzzle, parents, descent, children, monitor, memory })
                })
            }
        }
    };
}

#[cfg(not(target_family = "wasm"))]
dispatch!(Words<1>);
dispatch!(Words<2>);
#[cfg(not(target_family = "wasm"))]
dispatch!(Words<4>);
dispatch!(Words<7>);
#[cfg(not(target_family = "wasm"))]
dispatch!(Words<11>);
#[cfg(not(target_family = "wasm"))]
dispatch!(Words<17>);
dispatch!(Recycled);

impl<S: Width> Puzzle for Paint<S> {
    type State = State<S>;
    type Move = Direction;
    const REPEATS: bool = false;
    /// The step's own word, the frog, the white and the blocked cells, the moves, and whether any was cut.
    const INHERITED_WORDS: usize = match S::WORDS {
        Some(words) if inherits::<S>() => 3 + 10 * words,
        _ => 0,
    };

    fn start(&self) -> State<S> {
        S::make(self, None, None).expect(UNTIMED)
    }

    #[inline]
    fn is_goal(&self, state: &State<S>) -> bool {
        state.facts.white == 0 && !state.facts.lost
    }

    #[inline]
    fn moves(&self, state: &State<S>, visit: impl FnMut(Direction)) {
        state.facts.legal.for_each(visit);
    }

    fn play(&self, state: &State<S>, mv: Direction) -> State<S> {
        S::make(self, Some((state, mv)), None).expect(UNTIMED)
    }

    #[inline]
    fn key(&self, state: &State<S>) -> impl AsRef<[u64]> {
        state.chunks.as_ref().as_flattened()
    }

    #[inline]
    fn bound(&self, state: &State<S>) -> Option<u32> {
        self.own_rules
            .raise((!state.facts.lost).then_some(state.facts.bound)?, &self.view_of(state))
    }

    /// Each move lands on a white cell.
    #[inline]
    fn upper_bound(&self, state: &State<S>) -> Option<i64> {
        Some(state.facts.white.into())
    }

    #[inline]
    fn multiplicity(&self, state: &State<S>, mv: Direction) -> u32 {
        if state.facts.symmetries == IDENTITY { 1 } else { orbit(state.facts.symmetries, mv) }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if S::WORDS.is_none() { (self.words() + 1) * size_of::<Chunk>() } else { 0 }
    }

    #[inline]
    fn scratch_bytes(&self) -> usize {
        // By the measured peak of the pruner on one lane.
        const PLANES: usize = 48;
        // The columns of parents and of children each have two planes for three vectors of rows.
        const IN_COLUMNS: usize = 12;
        // The same on every CPU, so that whether a search fits does not depend on it.
        let is_in_lanes = self.words() <= MAX_WORDS_IN_LANES;
        let planes = if is_in_lanes { (PLANES + IN_COLUMNS) * MAX_LANES } else { PLANES };
        if S::WORDS.is_none() { planes * self.words() * size_of::<u64>() } else { 0 }
    }

    #[inline]
    fn expand(&self, parents: &[State<S>], children: &mut Children<Self>) {
        self.expand_within(parents, children, None).expect(UNTIMED);
    }

    fn try_starts(&self, monitor: &Monitor) -> Result<Vec<State<S>>, Stop> {
        Ok(vec![S::make(self, None, Some(monitor))?])
    }

    fn try_play(
        &self,
        state: &State<S>,
        mv: Direction,
        monitor: &Monitor,
    ) -> Result<State<S>, Stop> {
        S::make(self, Some((state, mv)), Some(monitor))
    }

    #[inline]
    fn try_expand(
        &self,
        parents: &[State<S>],
        children: &mut Children<Self>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        self.expand_within(parents, children, Some(monitor))
    }

    fn descend(
        &self,
        parents: &[State<S>],
        descent: &mut Descent,
        children: &mut Children<Self>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        S::expand(
            self,
            Parents { batch: parents, first: 0 },
            Some(descent),
            children,
            Some(monitor),
        )?;
        // A child that a user's rule drops must leave its row too.
        let (mut row, mut kept) = (0, 0);
        self.apply_own_rules(children, |is_kept| {
            descent.bequeathed.copy_row(Self::INHERITED_WORDS, row, kept);
            (row, kept) = (row + 1, kept + usize::from(is_kept));
        });
        Ok(())
    }
}

/// The number of images of `mv`, or 0 unless it is the first of them.
#[cold]
fn orbit(symmetries: Symmetries, mv: Direction) -> u32 {
    let holding = Symmetry::all().zip(0..).filter(|(_, bit)| symmetries >> bit & 1 == 1);
    let mut images: Directions = holding.map(|(symmetry, _)| symmetry.direction(mv)).collect();
    if images.next() == Some(mv) { images.len() as u32 + 1 } else { 0 }
}

impl<S: Width> Paint<S> {
    #[inline]
    fn expand_within(
        &self,
        parents: &[State<S>],
        children: &mut Children<Self>,
        monitor: Option<&Monitor>,
    ) -> Result<(), Stop> {
        if S::WORDS.is_none() && self.words() > MAX_WORDS_IN_LANES {
            self.expand_one_by_one(parents, children, monitor)?;
        } else {
            for (batch, first) in parents.chunks(MOST_PARENTS).zip((0..).step_by(MOST_PARENTS)) {
                S::expand(self, Parents { batch, first }, None, children, monitor)?;
            }
        }
        self.apply_own_rules(children, |_| {});
        Ok(())
    }

    /// Asks the user's rules about each child in turn, and says to `note` whether it is kept.
    #[inline]
    fn apply_own_rules(&self, children: &mut Children<Self>, mut note: impl FnMut(bool)) {
        if !self.own_rules.is_empty() {
            children.revise(|state, bound| {
                let bound = self.own_rules.raise(bound, &self.view_of(state));
                note(bound.is_some());
                bound
            });
        }
    }

    fn expand_one_by_one(
        &self,
        parents: &[State<S>],
        children: &mut Children<Self>,
        monitor: Option<&Monitor>,
    ) -> Result<(), Stop> {
        for (index, parent) in parents.iter().enumerate() {
            for mv in parent.facts.promising {
                let state = S::make(self, Some((parent, mv)), monitor)?;
                let Facts { lost, bound, .. } = state.facts;
                if lost {
                    children.count_lost(1);
                } else {
                    children.push(index, mv, state, bound);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn view_of<'a>(&'a self, state: &'a State<S>) -> PositionView<'a> {
        PositionView::new(&self.frame, state.chunks.as_ref(), &state.facts)
    }
}
