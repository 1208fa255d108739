//! What a search is given: a puzzle, or a value that picks its own representation.

mod heuristic;
mod named;
mod own_rules;
mod replay;
mod view;

use std::ops::Deref;

pub use self::heuristic::{
    FixedOrder, Heuristic, Pohl, RandomOrder, RandomTies, Roth, Standard, Step, Warnsdorff,
};
pub use self::named::{NamedOrder, UnknownHeuristic};
pub use self::own_rules::{OwnRules, RulesName};
pub use self::view::{StateView, View};
use crate::kernel::Kernel;
use crate::layered::{Threads, count_games};
use crate::puzzle::{Line, Objective, Walk};
use crate::{
    Answer, BigUint, Graph, Monitor, Puzzle, Question, Report, Reservation, Settings, Stop, Total,
};

/// Something to search. Every [`Puzzle`] is one.
///
/// Implement it yourself only to choose between several puzzles at run time, such as one for each
/// number of words in a bitboard, behind one type and one [`View`]. They must all have the same
/// starts and moves, in the same order, and keys that differ only by zeros at the end.
pub trait Problem: Sync + Sized {
    /// A move.
    type Move: Copy + PartialEq + Send + Sync;
    /// A list of moves.
    type Game: From<Vec<Self::Move>> + AsRef<[Self::Move]> + Send;
    /// What a heuristic sees of a position.
    type View<'a>: View
    where
        Self: 'a;

    /// Whether a count begins with [`Problem::count_in_layers`]. If not, it goes depth first.
    const COUNTS_IN_LAYERS: bool = true;

    /// The kernel of the puzzle that suits it best. The depth-first searches and the beams run on that.
    /// It fails if making it would pass the limits of `monitor`.
    fn kernel<'a>(
        &'a self,
        heuristic: impl Heuristic<Self> + 'a,
        monitor: &Monitor,
    ) -> Result<Kernel<'a>, Stop>;

    /// A puzzle that suits any value of this type, however slow. The other methods use it by default.
    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = Self::Move>> + Sync;

    /// Its games of at most `max_length` moves, for the best-first and breadth-first searches. By default those are compiled
    /// for [`Problem::puzzle`], in each crate that calls them.
    fn graph(&self, max_length: Option<usize>) -> Graph<'_> {
        Graph::new(self.puzzle(), max_length)
    }

    /// What [`count_games`] gives for it. The default is compiled in the same way.
    fn count_in_layers(&self, threads: &dyn Threads, monitor: &Monitor) -> Total<Option<BigUint>> {
        count_games(&*self.puzzle(), threads, monitor)
    }

    /// A kernel for perft, which needs no bound, view or pruning.
    fn perft_kernel(&self, _monitor: &Monitor) -> Result<Kernel<'_>, Stop> {
        Ok(Kernel::for_perft(self.puzzle()))
    }

    /// The game that a search found as `line`.
    fn game(&self, line: &Line) -> Self::Game {
        line.moves_of(&*self.puzzle()).into()
    }

    /// The same for one line after another, where each may begin like the last. The positions that are kept
    /// for that are charged to `memory`.
    fn games(&self, memory: Reservation) -> impl FnMut(&Line) -> Result<Self::Game, Stop> {
        let (puzzle, mut walk) = (self.puzzle(), Walk::new(memory));
        move |line| walk.moves_of(&*puzzle, line).map(Into::into)
    }

    /// The cost of `game`, if it is legal and ends at its first goal.
    fn replay(&self, game: &[Self::Move]) -> Option<u64> {
        replay::least_loss(&*self.puzzle(), game, Objective::Cost)
    }

    /// The score of `game`, if it is legal, never comes back to a position, and ends where a game may.
    fn replay_score(&self, game: &[Self::Move]) -> Option<i64> {
        replay::least_loss(&*self.puzzle(), game, Objective::Score)
            .map(|loss| Objective::Score.value_of(loss))
    }

    /// The answer of the problem's own solver, where it has one that beats the generic searches. A
    /// `Search` asks this first: for a count always, and for a game
    /// unless it was given an order. So call a generic search through `Run`, and not `Search`.
    fn answer(&self, _: Question, _: &Settings) -> Option<Report<Answer<Self::Game>>> {
        None
    }

    /// The same problem without its [`OwnRules`], if it has any.
    fn without_own_rules(&self) -> Option<Self> {
        None
    }

    /// What a checkpoint records of those rules.
    fn rules_name(&self) -> RulesName<'_> {
        self.without_own_rules().map_or(RulesName::NoRules, |_| RulesName::Unnamed)
    }
}

impl<P: Puzzle> Problem for P {
    type Move = P::Move;
    type Game = Vec<P::Move>;
    type View<'a>
        = StateView<'a, P>
    where
        P: 'a;

    fn kernel<'a>(
        &'a self,
        heuristic: impl Heuristic<Self> + 'a,
        _: &Monitor,
    ) -> Result<Kernel<'a>, Stop> {
        Ok(Kernel::new(
            self,
            #[inline(always)]
            move |puzzle, candidate| {
                candidate.score(&heuristic, |state| StateView { puzzle, state })
            },
        ))
    }

    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = P::Move>> + Sync {
        self
    }

    fn answer(
        &self,
        question: Question,
        settings: &Settings,
    ) -> Option<Report<Answer<Self::Game>>> {
        self.own_answer(question, settings)
    }
}
