//! A depth-first search of one task, as the code that shares out tasks sees it.

use super::{Plan, Task};
use crate::{AnyOrder, Line, Monitor, Puzzle, Stop};

/// What a search works out. Each task answers for its own subtrees, and the answers are joined.
pub trait Answer<P: Puzzle>: Send + Sync + Sized {
    /// The same question, with nothing answered yet.
    fn fork(&self) -> Self;

    /// Adds another task's answer to this one.
    fn join(&mut self, other: Self);

    /// A search of `roots` that has not begun.
    fn traverse<'a>(
        self,
        puzzle: &'a P,
        roots: Task<P>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Box<dyn Traversal<P, Self> + 'a>;
}

/// Why a search returned.
pub enum Event<M> {
    /// It reached a goal.
    Goal(Line<M>),
    /// It is time for [`Traversal::check`].
    Paused,
    /// Every subtree is done.
    Finished,
}

/// A search in progress. All that it gives away comes, in its order, after all that it keeps.
pub trait Traversal<P: Puzzle, A> {
    /// Searches on until something happens.
    fn advance(&mut self, puzzle: &P, order: AnyOrder<P>) -> Event<P::Move>;

    /// Checks the limits.
    fn check(&mut self, puzzle: &P) -> Result<(), Stop>;

    /// Gives away some of the waiting positions nearest the root, which hold the largest subtrees.
    fn split(&mut self, puzzle: &P) -> Option<Task<P>>;

    /// Gives away work that has waited long, so that every thread can stay near the front.
    fn split_overdue(&mut self) -> Option<Task<P>> {
        None
    }

    /// Gives away everything that waits, in the order of the search.
    fn split_all(&mut self) -> Vec<Task<P>>;

    /// The answer for all that was searched, which leaves out whatever was given away.
    fn finish(self: Box<Self>, puzzle: &P) -> A;
}
