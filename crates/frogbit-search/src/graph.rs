//! A puzzle as A* and breadth-first search see it. They keep its own states in a table, and so are generic.

use std::ops::Deref;

use crate::best_first::{AnyBestFirst, BestFirst, Priority, WithinMoves};
use crate::breadth_first::{self, Aim, Found};
use crate::layered::Threads;
use crate::puzzle::is_unit;
use crate::{Cost, Monitor, Puzzle, Stop};

/// A puzzle of any type, on which best-first and breadth-first searches can start. They keep its own states, so
/// whoever makes one compiles them for it.
pub struct Graph<'a> {
    puzzle: Box<dyn AnyPuzzle + 'a>,
    max_length: Option<usize>,
}

impl<'a> Graph<'a> {
    /// The games of `puzzle` that have at most `max_length` moves.
    pub fn new<P: Puzzle + 'a>(
        puzzle: impl Deref<Target = P> + Sync + 'a,
        max_length: Option<usize>,
    ) -> Self {
        Self { puzzle: Box::new(WithinMoves(puzzle, max_length.unwrap_or(usize::MAX))), max_length }
    }

    /// A best-first search by `priority`.
    pub fn best_first(
        &self,
        priority: Priority,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop> {
        self.puzzle.best_first(priority, self.max_length, monitor)
    }

    /// A breadth-first search.
    pub fn breadth_first(
        &self,
        aim: Aim,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<Found, Stop> {
        self.puzzle.breadth_first(aim, self.max_length, threads, monitor)
    }
}

trait AnyPuzzle {
    fn best_first(
        &self,
        priority: Priority,
        max_length: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop>;

    fn breadth_first(
        &self,
        aim: Aim,
        max_length: Option<usize>,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<Found, Stop>;
}

impl<D: Deref<Target: Puzzle> + Sync> AnyPuzzle for WithinMoves<D> {
    fn best_first(
        &self,
        priority: Priority,
        max_length: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Box<dyn AnyBestFirst + '_>, Stop> {
        let puzzle = &*self.0;
        by_cost(self, (priority, max_length, monitor), |(state, mv)| puzzle.cost(state, mv))
    }

    fn breadth_first(
        &self,
        aim: Aim,
        max_length: Option<usize>,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<Found, Stop> {
        breadth_first::search(&*self.0, aim, max_length, threads, monitor)
    }
}

/// The closure only names the type of a cost, so that the search which counts moves as well is not even compiled where
/// each costs 1.
fn by_cost<'a, P: Puzzle + 'a, C: Cost>(
    within: &'a WithinMoves<impl Deref<Target = P> + Sync>,
    (priority, max_length, monitor): (Priority, Option<usize>, &Monitor),
    _: impl FnOnce((&'a P::State, P::Move)) -> C,
) -> Result<Box<dyn AnyBestFirst + 'a>, Stop> {
    if const { !is_unit::<C>() } && max_length.is_some() {
        return Ok(Box::new(BestFirst::new(within, within.successors(), priority, None, monitor)?));
    }
    let (puzzle, ceiling) = (&*within.0, max_length.map(|moves| moves as u64));
    Ok(Box::new(BestFirst::new(puzzle, puzzle.successors(), priority, ceiling, monitor)?))
}
