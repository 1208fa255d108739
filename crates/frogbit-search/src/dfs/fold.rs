//! What a depth-first search computes.

use crate::{BigUint, Children, NodeCounter, Puzzle};

/// A value that is folded up the tree. Each task of a search answers for its own subtrees, and the
/// answers are joined.
pub trait Fold<P: Puzzle>: Send + Sync + Sized {
    /// What is known of the subtree below one position.
    type Value: Send;

    /// Whether the search pauses at each goal that [`Fold::settle`] lets through.
    const SEEKS_GOALS: bool = false;

    /// Whether a position that [`Puzzle::bound`] calls lost is a dead end.
    const PRUNES: bool = true;

    /// The same fold, with nothing answered yet.
    fn fork(&self) -> Self;

    /// Adds another task's answer to this one.
    fn join(&mut self, other: Self);

    /// Adds the value that one of the task's roots gave its parent. The root lies at `depth`, and
    /// stands for `ways` positions.
    fn add_root_value(&mut self, value: &Self::Value, depth: usize, ways: &BigUint);

    /// The value of a position without children.
    fn dead_end() -> Self::Value;

    /// The value of a goal.
    fn goal() -> Self::Value;

    /// Adds a child's value to its parent's. The child stands for `ways` children.
    fn accumulate(parent: &mut Self::Value, child: &Self::Value, ways: u32);

    /// The value of a position, if it needs no search.
    fn settle(&mut self, is_goal: bool, bound: u32, depth: usize) -> Option<Self::Value>;

    /// The word to store in the table for `value`.
    fn to_entry(&self, _value: &Self::Value) -> Option<u64> {
        None
    }

    /// The value of a position at `depth`, if the table's `word` settles it.
    fn entry_value(&self, _word: u64, _depth: usize) -> Option<Self::Value> {
        None
    }

    /// Makes the children of `batch`, which lies at `depth`.
    #[inline]
    fn expand(
        &mut self,
        puzzle: &P,
        batch: &[P::State],
        _depth: usize,
        children: &mut Children<P>,
        _counter: &NodeCounter,
    ) {
        puzzle.expand(batch, children);
    }
}
