//! The cost of a move.

use super::Puzzle;
use crate::Stop;

/// Every total cost is below this. A search that reaches it ends with [`Stop::CostOverflow`].
pub const MAX_COST: u64 = 1 << 62;

/// What [`Puzzle::cost`] may give: a whole number of any of the usual types.
///
/// ```
/// use frogbit_search::{Cost, MAX_COST};
///
/// assert_eq!((7u8.get(), (-1i32).get()), (7, MAX_COST));
/// ```
pub trait Cost: sealed::Sealed {
    /// The number. One that is negative counts as too large.
    fn get(self) -> u64;
}

mod sealed {
    pub trait Sealed {
        const IS_UNIT: bool = false;
    }
}

macro_rules! costs {
    ($($type:ty)*) => {$(
        impl sealed::Sealed for $type {}

        impl Cost for $type {
            #[inline(always)]
            fn get(self) -> u64 {
                self.try_into().map_or(MAX_COST, |cost: u64| cost.min(MAX_COST))
            }
        }
    )*};
}

costs!(u8 u16 u32 u64 usize i32 i64);

/// The cost of every move by default. Its type alone tells a search so, which a number could not.
pub struct UnitCost;

impl sealed::Sealed for UnitCost {
    const IS_UNIT: bool = true;
}

impl Cost for UnitCost {
    #[inline(always)]
    fn get(self) -> u64 {
        1
    }
}

/// Whether `C` is the default cost.
pub(crate) const fn is_unit<C: Cost>() -> bool {
    C::IS_UNIT
}

/// Whether `puzzle` leaves every move its default cost of 1.
#[inline(always)]
pub(crate) fn has_unit_costs<'a, P: Puzzle>(puzzle: &'a P) -> bool {
    // The type that `cost` gives has no name, so it is taken from a closure that is never called.
    fn gives_unit_cost<A, C: Cost>(_: impl FnOnce(A) -> C) -> bool {
        is_unit::<C>()
    }
    gives_unit_cost(|(state, mv): (&'a P::State, P::Move)| puzzle.cost(state, mv))
}

/// The total after `mv` from `state`, which was reached for `total`. It stops at [`MAX_COST`].
#[inline(always)]
pub(crate) fn cost_after<P: Puzzle>(puzzle: &P, total: u64, state: &P::State, mv: P::Move) -> u64 {
    (total + puzzle.cost(state, mv).get()).min(MAX_COST)
}

/// `total`, unless it has overflowed.
#[inline]
pub fn checked_cost(total: u64) -> Result<u64, Stop> {
    if total < MAX_COST { Ok(total) } else { Err(Stop::CostOverflow) }
}

/// A lower bound on the cost left at a position with this `bound`.
#[inline(always)]
pub(crate) fn cost_left<P: Puzzle>(puzzle: &P, is_goal: bool, bound: u32) -> u64 {
    if is_goal { 0 } else { bound.max(has_unit_costs(puzzle).into()).into() }
}
