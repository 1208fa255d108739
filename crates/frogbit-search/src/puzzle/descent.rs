//! What a depth-first search tells a puzzle when it asks for children: what each parent inherited, and the cost that is
//! left.

use super::Columns;

/// One batch on the way down a depth-first search. See [`Puzzle::descend`](crate::Puzzle::descend).
///
/// What a child inherits depends on the path to it. So it may prune, but it must never change a key or
/// the legal moves.
#[non_exhaustive]
pub struct Descent<'a> {
    /// What the parents inherited, and the row of each. Where a search begins, they have nothing.
    pub inherited: Option<(&'a Columns, &'a [u32])>,
    /// To be filled with what the children inherit: a row for each, in the order in which they are pushed.
    pub bequeathed: &'a mut Columns,
    /// Under a ceiling, the most that a game may still cost from any of the parents.
    pub cost_left: Option<u64>,
    /// Whether the search will put the children in order, and so may read their bounds.
    pub is_ranked: bool,
    /// To be set if any child of the batch was pruned or bounded by something that holds only within the cost
    /// left. That includes whatever was deduced in that way further up its path, so the puzzle must hand that fact
    /// down too. The search then concludes of the parents only that they need more than the cost left.
    pub is_cut: bool,
}

impl<'a> Descent<'a> {
    /// A descent with no ceiling.
    pub fn new(inherited: Option<(&'a Columns, &'a [u32])>, bequeathed: &'a mut Columns) -> Self {
        Self { inherited, bequeathed, cost_left: None, is_ranked: true, is_cut: false }
    }
}
