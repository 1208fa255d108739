//! What a depth-first search computes from a position's children: a game, a count or a greatest length.

use crate::kernel::Request;
use crate::{BigUint, Stop};

/// A value that is folded up the tree.
pub(super) trait Fold {
    /// What is known of the subtree below one position.
    type Value;

    /// Whether the search pauses at each goal that is admitted.
    const SEEKS_GOALS: bool = false;

    /// Sets in `request` the limits on the games through positions at `depth`.
    fn limit(&self, _request: &mut Request, _depth: usize) {}

    /// Adds the value that one of the task's roots gave its parent. The root lies `moves` deep, and
    /// stands for `ways` positions.
    fn add_root_value(&mut self, value: &Self::Value, moves: usize, ways: &BigUint);

    /// The value of a position without children.
    fn dead_end() -> Self::Value;

    /// The value of a goal that was reached for `cost`.
    fn goal(cost: u64) -> Self::Value;

    /// The value of a position whose games the ceiling cut off, since they cost at least `total`.
    fn cut(_total: u64) -> Self::Value {
        Self::dead_end()
    }

    /// Adds a child's value to its parent's. The child stands for `ways` children. Returns by how much
    /// the parent's heap memory has grown.
    fn accumulate(parent: &mut Self::Value, child: &Self::Value, ways: u32) -> usize;

    /// The heap memory that `value` owns.
    fn heap_bytes(_value: &Self::Value) -> usize {
        0
    }

    /// The word to store in the table for the `value` of a position that was reached for `cost`.
    fn to_entry(&self, value: &Self::Value, cost: u64) -> Option<u64>;

    /// The value of a position that was reached for `cost`, if the table's `word` settles it.
    fn entry_value(&self, word: u64, cost: u64) -> Option<Self::Value>;

    /// Fails if the fold cannot go on.
    fn check(&self) -> Result<(), Stop> {
        Ok(())
    }
}
