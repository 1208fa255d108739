//! A puzzle as the best-first searches take it.

use std::ops::Deref;

use super::within_moves::WithinMoves;
use super::{AnyBestFirst, BestFirst, Priority};
use crate::puzzle::is_unit;
use crate::{Cost, Monitor, Puzzle, Stop};

/// A puzzle of any type, on which best-first searches can start. They keep its own states in their
/// tables, so whoever makes one compiles them for it.
pub struct Graph<'a> {
    puzzle: Box<dyn AnyPuzzle + 'a>,
    /// No game may cost more.
    ceiling: Option<u64>,
}

impl<'a> Graph<'a> {
    /// The games of `puzzle` that have at most `max_length` moves.
    pub fn new<P: Puzzle + 'a>(
        puzzle: impl Deref<Target = P> + Sync + 'a,
        max_length: Option<usize>,
    ) -> Self {
        Self::by_cost(puzzle, max_length, |(puzzle, state, mv): (&'a P, &'a P::State, P::Move)| {
            puzzle.cost(state, mv)
        })
    }

    /// The closure only names the type of a cost, so that the search which counts moves as well is not even
    /// compiled where each costs 1.
    fn by_cost<A, C: Cost>(
        puzzle: impl Deref<Target: Puzzle> + Sync + 'a,
        max_length: Option<usize>,
        _: impl FnOnce(A) -> C,
    ) -> Self {
        if const { is_unit::<C>() } {
            Self { puzzle: Box::new(puzzle), ceiling: max_length.map(|moves| moves as u64) }
        } else if let Some(moves) = max_length {
            Self { puzzle: Box::new(Box::new(WithinMoves(puzzle, moves))), ceiling: None }
        } else {
            Self { puzzle: Box::new(puzzle), ceiling: None }
        }
    }

    /// A search by `priority`.
    pub fn search(
        &self,
        priority: Priority,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop> {
        self.puzzle.search(priority, self.ceiling, monitor)
    }
}

trait AnyPuzzle {
    fn search(
        &self,
        priority: Priority,
        ceiling: Option<u64>,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop>;
}

impl<D: Deref<Target: Puzzle>> AnyPuzzle for D {
    fn search(
        &self,
        priority: Priority,
        ceiling: Option<u64>,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop> {
        Ok(Box::new(BestFirst::new(&**self, priority, ceiling, monitor)?))
    }
}
