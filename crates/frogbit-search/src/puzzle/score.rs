//! The score of a move, and what a search for the best game goes by.

use super::cost::UnitCost;
use super::{MAX_COST, Puzzle, cost_after};
use crate::Stop;

/// What [`Puzzle::score`] may give: a whole number of any of the usual types.
///
/// ```
/// use frogbit_search::Score;
///
/// assert_eq!((7u8.points(), (-3i32).points()), (7, -3));
/// ```
pub trait Score: sealed::Sealed {
    /// The number. One that does not fit counts as the greatest that does.
    fn points(self) -> i64;
}

mod sealed {
    pub trait Sealed {
        const IS_UNIT: bool = false;
    }
}

macro_rules! scores {
    ($($type:ty)*) => {$(
        impl sealed::Sealed for $type {}

        impl Score for $type {
            #[inline(always)]
            fn points(self) -> i64 {
                self.try_into().unwrap_or(i64::MAX)
            }
        }
    )*};
}

scores!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl sealed::Sealed for UnitCost {
    const IS_UNIT: bool = true;
}

impl Score for UnitCost {
    #[inline(always)]
    fn points(self) -> i64 {
        1
    }
}

/// Whether `puzzle` leaves every move its default score of 1.
#[inline(always)]
pub(crate) fn has_unit_scores<'a, P: Puzzle>(puzzle: &'a P) -> bool {
    // The type that `score` gives has no name, so it is taken from a closure that is never called.
    fn gives_unit_score<A, S: Score>(_: impl FnOnce(A) -> S) -> bool {
        S::IS_UNIT
    }
    gives_unit_score(|(state, mv): (&'a P::State, P::Move)| puzzle.score(state, mv, state))
}

/// What makes one game better than another.
///
/// Every search minimises a *loss*. That is the cost, or else a fixed large number less the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// The least [cost](Puzzle::cost).
    #[default]
    Cost,
    /// The greatest [score](Puzzle::score).
    Score,
    /// The most moves.
    Length,
}

/// The loss of a score of 0.
const EVEN: i64 = MAX_COST as i64 / 2;

impl Objective {
    /// The loss of a game that has this cost, score or length.
    pub fn loss_of(self, value: i64) -> u64 {
        if self == Self::Cost { value } else { EVEN.saturating_sub(value) }.max(0) as u64
    }

    /// The cost, score or length of a game that has this `loss`.
    #[inline(always)]
    pub fn value_of(self, loss: u64) -> i64 {
        if self == Self::Cost { loss as i64 } else { EVEN - loss as i64 }
    }

    /// Whether a game of the puzzle `P` may stop at any position, even a lost one.
    #[inline(always)]
    pub(crate) fn stops_anywhere<P: Puzzle>(self) -> bool {
        P::STOPS_ANYWHERE && self != Self::Cost
    }

    /// Whether it counts the moves of `puzzle`.
    #[inline(always)]
    pub(crate) fn is_length(self, puzzle: &impl Puzzle) -> bool {
        self == Self::Length || self == Self::Score && has_unit_scores(puzzle)
    }

    /// The loss after `mv` leads from `parent`, which was reached with `loss`, to `child`. A score must stay within 2^61 of 0.
    #[inline(always)]
    pub fn loss_after<P: Puzzle>(
        self,
        puzzle: &P,
        loss: u64,
        (parent, mv, child): (&P::State, P::Move, &P::State),
    ) -> Result<u64, Stop> {
        match self {
            Self::Cost => Ok(cost_after(puzzle, loss, parent, mv)),
            _ if self.is_length(puzzle) => Ok(loss - 1),
            _ => {
                let after = loss.checked_sub_signed(puzzle.score(parent, mv, child).points());
                after.filter(|after| (1..MAX_COST).contains(after)).ok_or(Stop::CostOverflow)
            }
        }
    }

    /// For a score or a length: the most that can still be gained from `state`, if that is known.
    #[inline(always)]
    pub fn most_to_come<P: Puzzle>(
        self,
        puzzle: &P,
        state: &P::State,
        is_goal: bool,
    ) -> Option<i64> {
        if is_goal {
            return Some(0);
        }
        let most = (self == Self::Score || has_unit_scores(puzzle))
            .then(|| puzzle.upper_bound(state))??;
        Some(if P::STOPS_ANYWHERE { most.max(0) } else { most })
    }
}

/// Whether a position that was reached with `loss`, and has at `most` so much to come, cannot lead to a loss within `ceiling`.
#[inline(always)]
pub(crate) fn is_hopeless(loss: u64, most: Option<i64>, ceiling: u64) -> bool {
    most.is_some_and(|most| (loss as i64).saturating_sub(most) > ceiling as i64)
}
