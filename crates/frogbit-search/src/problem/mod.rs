//! What a search is given: a puzzle, or a value that picks its own representation.

mod heuristic;
mod named;
mod order;
mod own_rules;
mod question;

use std::borrow::Borrow;
use std::ops::Deref;

pub use self::heuristic::{
    FixedOrder, Heuristic, Pohl, RandomOrder, RandomTies, Roth, Standard, Step, Warnsdorff,
};
pub use self::named::{Ordering, UnknownHeuristic};
#[doc(hidden)]
pub use self::order::{AnyOrder, Order, Purpose, Ranked};
pub(crate) use self::order::{Node, Rank};
pub use self::own_rules::{OwnRules, RulesName};
pub use self::question::{Answer, Question};
use crate::{Monitor, Puzzle, Report, Settings, cost_after};

/// Something to search. Every [`Puzzle`] is one.
///
/// Implement it yourself only to choose between several representations at run time, such as the
/// number of words in a bitboard, behind one type and one [`View`].
pub trait Problem: Sync + Sized {
    /// A move.
    type Move: Copy + PartialEq + Send + Sync;
    /// A list of moves.
    type Game: From<Vec<Self::Move>> + AsRef<[Self::Move]> + Send;
    /// What a heuristic sees of a position.
    type View<'a>: View
    where
        Self: 'a;

    /// Hands `visitor` the representation to search.
    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output;

    /// Hands `visitor` a representation for perft, which needs no bound, view or pruning. Its moves
    /// may have another type, but must come in the same order.
    fn specialise_for_perft<V: PuzzleVisitor>(&self, visitor: V) -> V::Output {
        self.specialise(AnyForm(visitor))
    }

    /// The memory that specialising takes. A search that has less stops before it begins.
    fn setup_bytes(&self) -> usize {
        0
    }

    /// The cost of `game`, if it is legal and ends at its first goal.
    fn replay(&self, game: &[Self::Move]) -> Option<u64> {
        self.specialise(Replay(game))
    }

    /// The answer of the problem's own solver, where it has one that beats the generic searches.
    fn answer(&self, _: Question, _: &Settings) -> Option<Report<Answer<Self::Game>>> {
        None
    }

    /// The same problem without its [`OwnRules`](crate::OwnRules), if it has any.
    fn without_own_rules(&self) -> Option<Self> {
        None
    }

    /// What a checkpoint records of those rules.
    fn rules_name(&self) -> RulesName<'_> {
        self.without_own_rules().map_or(RulesName::NoRules, |_| RulesName::Unnamed)
    }
}

struct Replay<'a, M>(&'a [M]);

impl<'q, Q: Problem> Visitor<'q, Q> for Replay<'_, Q::Move> {
    type Output = Option<u64>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Option<u64> {
        let puzzle: &P = puzzle.borrow();
        let end = |start| {
            self.0.iter().try_fold((start, 0), |(state, cost), &mv| {
                let mut is_legal = false;
                puzzle.moves(&state, |legal| is_legal |= legal == mv);
                (is_legal && !puzzle.is_goal(&state))
                    .then(|| (puzzle.play(&state, mv), cost_after(puzzle, cost, &state, mv)))
            })
        };
        let ends = puzzle.starts().into_iter().filter_map(end);
        ends.filter(|(state, _)| puzzle.is_goal(state)).map(|(_, cost)| cost).min()
    }
}

/// Work that is generic over a puzzle, whatever its moves are.
pub trait PuzzleVisitor {
    /// What the work returns.
    type Output;

    /// The limits of the work.
    fn monitor(&self) -> &Monitor;

    /// Does the work.
    fn visit<P: Puzzle>(self, puzzle: &P) -> Self::Output;
}

struct AnyForm<V>(V);

impl<'q, Q: Problem, V: PuzzleVisitor> Visitor<'q, Q> for AnyForm<V> {
    type Output = V::Output;

    fn monitor(&self) -> Option<&Monitor> {
        Some(self.0.monitor())
    }

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> V::Output {
        self.0.visit::<P>(puzzle.borrow())
    }
}

/// One representation of the problem `Q`.
pub trait Form<Q: Problem>: Puzzle<Move = Q::Move> {
    /// What a heuristic sees of `state`.
    fn view<'a>(&'a self, state: &'a Self::State) -> Q::View<'a>
    where
        Q: 'a;
}

/// Work that is generic over the representation, which a closure cannot be.
pub trait Visitor<'q, Q: Problem> {
    /// What the work returns.
    type Output;

    /// The limits of the work, if it has any. See [`Monitor::interrupts`].
    fn monitor(&self) -> Option<&Monitor> {
        None
    }

    /// Does the work.
    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output;
}

/// What the generic heuristics need to know of a position.
pub trait View: Copy {
    /// Whether it is won.
    fn is_goal(&self) -> bool;
    /// The number of legal moves.
    fn mobility(&self) -> u32;
    /// The number of legal moves, summed over the positions one move on.
    fn onward_mobility(&self) -> u32;
    /// The squared distance of the moving piece from the centre, or 0 where there is no such thing.
    fn off_centre(&self) -> f64 {
        0.0
    }
}

/// The view of a plain [`Puzzle`]. It dereferences to the position.
pub struct StateView<'a, P: Puzzle> {
    /// The puzzle.
    pub puzzle: &'a P,
    /// The position.
    pub state: &'a P::State,
}

impl<P: Puzzle> Clone for StateView<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle> Copy for StateView<'_, P> {}

impl<P: Puzzle> Deref for StateView<'_, P> {
    type Target = P::State;

    fn deref(&self) -> &P::State {
        self.state
    }
}

impl<P: Puzzle> View for StateView<'_, P> {
    fn is_goal(&self) -> bool {
        self.puzzle.is_goal(self.state)
    }

    fn mobility(&self) -> u32 {
        self.puzzle.mobility(self.state)
    }

    fn onward_mobility(&self) -> u32 {
        let Self { puzzle, state } = *self;
        let mut sum = 0;
        puzzle.moves(state, |mv| sum += puzzle.mobility(&puzzle.play(state, mv)));
        sum
    }
}

impl<P: Puzzle> Problem for P {
    type Move = P::Move;
    type Game = Vec<P::Move>;
    type View<'a>
        = StateView<'a, P>
    where
        P: 'a;

    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output {
        visitor.visit::<P>(self)
    }
}

impl<P: Puzzle> Form<P> for P {
    #[inline]
    fn view<'a>(&'a self, state: &'a P::State) -> StateView<'a, P>
    where
        P: 'a,
    {
        StateView { puzzle: self, state }
    }
}
