//! A depth-first search of one task, as the code that shares out tasks sees it.

use super::{Split, Task};
use crate::kernel::{Kernel, Order};
use crate::puzzle::{Line, Shape};
use crate::{Monitor, Stop, Table};

/// How a search goes.
#[derive(Clone, Default)]
pub struct Plan {
    /// How many positions move down at a time.
    pub batching: Batching,
    /// Whether to use the plain stack, which ignores the rest of this.
    pub plain: bool,
    /// Whether one move may stand for its mirror images.
    pub symmetry: bool,
    /// How siblings are sorted, if they are.
    pub order: Option<Order>,
    /// How positions that were met before are treated.
    pub duplicates: Duplicates,
}

/// How many positions a search moves down at a time.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Batching {
    /// As many as suit the puzzle. That is fastest for an exhaustive search.
    #[default]
    Full,
    /// One at first, and more as the search backtracks, which suits a search for a first game.
    Widening,
    /// The same for a search that goes on after each game, and so must meet equal positions one by one.
    Listing,
    /// Only the best child, so that the search never goes back.
    Greedy,
}

/// How a search treats a position that it has met before.
///
/// A result that skipped a position for being on the current path holds only for that path, so it
/// must never be stored. The two cannot be combined.
#[derive(Clone, Default)]
pub enum Duplicates {
    /// It is searched again.
    #[default]
    Ignored,
    /// It is skipped if it is on the current path.
    OnPath,
    /// Its result is looked up.
    Table(Table),
}

impl Duplicates {
    /// The least that keeps a search from going round for ever.
    pub fn without_table(shape: Shape) -> Self {
        if shape.repeats { Self::OnPath } else { Self::Ignored }
    }
}

/// What a search works out. Each task answers for its own subtrees, and the answers are joined.
pub trait Answer: Send + Sync + Sized {
    /// The same question, with nothing answered yet.
    fn fork(&self) -> Self;

    /// Adds another task's answer to this one.
    fn join(&mut self, other: Self);

    /// A search of `roots` that has not begun.
    fn traverse<'k>(
        self,
        kernel: &'k Kernel,
        roots: Task<'k>,
        plan: &Plan,
        monitor: &Monitor,
    ) -> Result<Box<dyn Traversal<'k, Self> + 'k>, Stop>;
}

/// Why a search returned.
pub enum Event {
    /// It reached a goal.
    Goal(Line),
    /// It is time for [`Traversal::check`].
    Paused,
    /// Every subtree is done.
    Finished,
}

/// A search in progress. All that it gives away comes, in its order, after all that it keeps.
pub trait Traversal<'k, A> {
    /// Searches on until something happens. If the kernel gives up a batch, that batch is lost, and
    /// the search must be dropped.
    fn advance(&mut self) -> Result<Event, Stop>;

    /// Checks the limits. After a failure the search is still whole.
    fn check(&mut self) -> Result<(), Stop>;

    /// Gives away some of the positions that wait. The tasks come in the reverse of its order.
    fn split(&mut self, split: Split) -> Vec<Task<'k>>;

    /// The answer for all that was searched, which leaves out whatever was given away.
    fn finish(self: Box<Self>) -> A;
}
