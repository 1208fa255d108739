//! What goes into a kernel for one batch, and what comes out.

use super::AnyStates;
use crate::Puzzle;
use crate::puzzle::Objective;

/// The parents of a batch: at least one, and all of one depth.
pub struct Batch<'a, 'k> {
    /// Where they are.
    pub parents: Parents<'a, 'k>,
    /// What the children of the first have as their `parent`. The others follow.
    pub first: u32,
}

/// Where the parents of a batch are.
pub enum Parents<'a, 'k> {
    /// At these indices among the nodes that their children join.
    Own(&'a [u32]),
    /// In the layer of a beam, from this place on, with one parent for each of these losses so far.
    Layer(&'a dyn AnyStates<'k>, usize, &'a [u64], Sifting),
}

/// What came of a batch, apart from its nodes.
pub struct Expanded {
    /// The children that were made, admitted or not.
    pub made: u64,
    /// Those that were admitted, before any cutoff.
    pub admitted: u64,
    /// The length of the list of positions.
    pub states: usize,
    /// Whether a goal was admitted.
    pub has_goal: bool,
}

/// Which children a search wants, and what it needs to know of them.
#[derive(Clone, Copy, Default)]
pub struct Request {
    /// The most that a game may cost. Less a parent's cost, it is the cost that is left.
    pub ceiling: Option<u64>,
    /// The most moves that a game may have from a parent on.
    pub moves_left: Option<usize>,
    /// Whether one move may stand for its mirror images.
    pub folds: bool,
    /// Whether the search needs the hash of each key. It does if ties go by the keys.
    pub hashes: bool,
    /// How to rank the children, if not in the puzzle's own order.
    pub order: Option<Order>,
}

/// What a beam asks of the children, beside a [`Request`] whose ceiling is on their loss.
#[derive(Clone, Copy)]
pub struct Sifting {
    /// What the `cost` of a node is the loss of.
    pub objective: Objective,
    /// If the next layer is already full, the worst score in it. A child with a worse one is dropped, unless it ends a game.
    pub cutoff: Option<i64>,
}

/// What becomes of a child.
pub(crate) enum Verdict {
    Admitted,
    /// Any game through it costs at least this, which is above the ceiling.
    Cut(u64),
    /// No game through it has few enough moves.
    TooLong,
}

impl Request {
    /// Judges a position that was reached for `cost`, and has at least `left` to come. This is the one
    /// rule by which every search on a kernel admits a position.
    #[inline(always)]
    pub(crate) fn judge(&self, cost: u64, left: u64, is_goal: bool, is_unit: bool) -> Verdict {
        // Where moves have costs, a bound says nothing of their number.
        let moves_needed = if is_unit { left } else { (!is_goal).into() };
        if cost + left > self.ceiling.unwrap_or(u64::MAX) {
            Verdict::Cut(cost + left)
        } else if moves_needed >= self.moves_left.map_or(u64::MAX, |moves| moves as u64) {
            Verdict::TooLong
        } else {
            Verdict::Admitted
        }
    }
}

/// How the heuristic is applied.
#[derive(Clone, Copy)]
pub struct Order {
    /// What the ranks are for.
    pub purpose: Purpose,
    /// The seed of random scores and of ties.
    pub seed: u64,
}

/// What an order is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Siblings, whose ties go in the puzzle's order.
    Siblings,
    /// Siblings, whose ties go by the seed and their keys.
    Restarts,
    /// A whole layer, with ties as for restarts.
    Beam,
}

/// A move that is about to be scored.
pub struct Candidate<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    pub(crate) parent: &'a P::State,
    pub(crate) mv: P::Move,
    pub(crate) child: &'a P::State,
    pub(crate) objective: Objective,
    /// The loss of the game so far.
    pub(crate) loss: u64,
    /// The cost so far plus the bound, or the score so far plus any upper bound.
    pub(crate) outlook: i64,
    /// Where the search has no use for a hash, it is made only for a heuristic that asks.
    pub(crate) hash: Option<u64>,
    pub(crate) order: Order,
}

/// A score as an integer, and a tie-break. The lowest goes first.
pub(crate) type Rank = (i64, u32);

/// A position that was made and admitted, as a search sees it.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The place of its position in a list of [`States`](super::States), or of its move if only that was kept.
    pub(crate) place: u32,
    /// The search's own number for its parent.
    pub(crate) parent: u32,
    /// The number of the move that made it.
    pub(crate) mv: u32,
    /// For how many moves of its parent it stands.
    pub(crate) ways: u32,
    /// The [`hash_words`](crate::hash_words) of its key, if that was asked for. A beam has a hash of its own.
    pub(crate) hash: u64,
    /// The cost of the moves that lead to it, or their loss under another [`Objective`].
    pub(crate) cost: u64,
    /// Its [`Rank`]. With no order, the score is its cost plus its bound.
    pub(crate) score: i64,
    pub(crate) tie: u32,
    pub(crate) is_goal: bool,
}

impl Node {
    #[inline(always)]
    pub(crate) fn rank(&self) -> Rank {
        (self.score, self.tie)
    }

    /// Sorts by rank, and keeps the order of equals.
    #[inline]
    pub(crate) fn sort(nodes: &mut [Self]) {
        if nodes.len() > 16 {
            return nodes.sort_by_key(Self::rank);
        }
        for place in 1..nodes.len() {
            if nodes[place].rank() < nodes[place - 1].rank() {
                let (node, mut hole) = (nodes[place], place);
                while hole > 0 && node.rank() < nodes[hole - 1].rank() {
                    nodes[hole] = nodes[hole - 1];
                    hole -= 1;
                }
                nodes[hole] = node;
            }
        }
    }
}
