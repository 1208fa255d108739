//! The seam between puzzles and searches.
//!
//! A [`Kernel`] hides the types of a puzzle. It keeps the positions, and makes their children a batch
//! at a time, for one dynamic call. A search sees each child only as a [`Node`]: a few numbers, with
//! the place of its position. So the searches are compiled once, and only the small adapter behind a
//! kernel is compiled again for each puzzle.

#[allow(unsafe_code)]
mod adapter;
mod batch;
mod brood;
mod erased;
mod inheritance;
mod list;

use std::ops::Deref;

use self::adapter::Adapter;
pub(crate) use self::batch::Verdict;
pub use self::batch::{
    Batch, Candidate, Expanded, Node, Order, Parents, Purpose, Request, Sifting,
};
pub(crate) use self::erased::AnyPlies;
use self::erased::AnyPuzzle;
pub use self::erased::{AnyState, AnyStates, Played, State, States};
use crate::puzzle::{Line, PlyRoot, Shape};
use crate::{Monitor, Puzzle, Stop};

/// A puzzle and a heuristic, with their types hidden. A [`Problem`](crate::Problem) makes one for
/// each search.
pub struct Kernel<'a> {
    puzzle: Box<dyn AnyPuzzle + 'a>,
}

impl<'a> Kernel<'a> {
    /// The kernel of `puzzle`, whose moves are put in order by `score`. That should call
    /// [`Candidate::score`].
    pub fn new<P: Puzzle + 'a>(
        puzzle: impl Deref<Target = P> + Sync + 'a,
        score: impl for<'s> Fn(&'s P, Candidate<'s, P>) -> f64 + Sync + 'a,
    ) -> Self {
        let shape = Shape::of(&*puzzle);
        Self { puzzle: Box::new(Adapter::<_, _, true> { puzzle, score, shape }) }
    }

    /// The kernel of `puzzle` for perft, which makes every position and so needs less code.
    pub fn for_perft<P: Puzzle + 'a>(puzzle: impl Deref<Target = P> + Sync + 'a) -> Self {
        let (shape, score) = (Shape::of(&*puzzle), |_: &P, _: Candidate<'_, P>| 0.0);
        Self { puzzle: Box::new(Adapter::<_, _, false> { puzzle, score, shape }) }
    }

    /// The facts about its puzzle.
    pub fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// The positions that a game may begin from. It fails if there is none.
    pub fn starts(&self, monitor: &Monitor) -> Result<Vec<State<'_>>, Stop> {
        Some(self.puzzle.starts(monitor)?).filter(|starts| !starts.is_empty()).ok_or(Stop::NoStart)
    }

    /// An empty list of its positions.
    pub(crate) fn states(&self) -> States<'_> {
        self.puzzle.states()
    }

    /// Plies that begin with `roots`. See [`Puzzle::plies`].
    pub(crate) fn plies<'k>(
        &'k self,
        roots: &[PlyRoot<'_, State<'k>>],
    ) -> Box<dyn AnyPlies<'k> + 'k> {
        self.puzzle.plies(roots)
    }

    /// Whether the bound at each position of `game` is at most the cost of the rest of it.
    pub fn bounds_hold(&self, game: &Line, monitor: &Monitor) -> Result<bool, Stop> {
        self.puzzle.bounds_hold(game, monitor)
    }
}
