//! What a depth-first search with a table computes.

use crate::{BigUint, Stop};

/// How far a position is from the start.
#[derive(Clone, Copy)]
pub struct Depth {
    /// In moves.
    pub moves: usize,
    /// In cost.
    pub cost: u64,
}

/// A value that is folded up the tree.
pub trait Fold {
    /// What is known of the subtree below one position.
    type Value;

    /// Whether the search pauses at each goal that [`Fold::settle`] lets through.
    const SEEKS_GOALS: bool = false;

    /// Adds the value that one of the task's roots gave its parent. The root lies `moves` deep, and
    /// stands for `ways` positions.
    fn add_root_value(&mut self, value: &Self::Value, moves: usize, ways: &BigUint);

    /// The value of a position without children.
    fn dead_end() -> Self::Value;

    /// The value of a goal.
    fn goal(depth: Depth) -> Self::Value;

    /// Adds a child's value to its parent's. The child stands for `ways` children. Returns by how much
    /// the parent's heap memory has grown.
    fn accumulate(parent: &mut Self::Value, child: &Self::Value, ways: u32) -> usize;

    /// The heap memory that `value` owns.
    fn heap_bytes(_value: &Self::Value) -> usize {
        0
    }

    /// The value of a position with at least `cost_left` to come, if it needs no search.
    fn settle(&self, is_goal: bool, _cost_left: u64, depth: Depth) -> Option<Self::Value> {
        is_goal.then(|| Self::goal(depth))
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
