//! A heuristic as the algorithms use it: applied to one representation, with a seed.

use std::marker::PhantomData;

use crate::puzzle::hash_state;
use crate::{Form, Heuristic, Problem, Puzzle, Step, hash_words};

/// A score as an integer, and a tie-break. The lowest goes first.
pub(crate) type Rank = (i64, u32);

/// A position that was made and kept.
pub struct Node<P: Puzzle> {
    pub(crate) state: P::State,
    /// `None` for the root of a search.
    pub(crate) mv: Option<P::Move>,
    pub(crate) parent: u32,
    /// For how many moves of its parent it stands.
    pub(crate) ways: u32,
    pub(crate) hash: u64,
    /// The cost of the moves that lead to it.
    pub(crate) cost: u64,
    /// Until it is ranked, the first part is its [`Step::estimate`].
    pub(crate) rank: Rank,
}

/// Ranks nodes. It is called once a batch through a pointer, so that no search is compiled again
/// for each heuristic, and the heuristic is still inlined into the loop over the batch.
pub trait Order<P: Puzzle>: Sync {
    /// Ranks `nodes`. `parents` begins with parent number `first`.
    fn rank(&self, puzzle: &P, parents: &[P::State], first: usize, nodes: &mut [Node<P>]);
}

/// An order, or `None` for the puzzle's own.
pub type AnyOrder<'a, P> = Option<&'a dyn Order<P>>;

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

/// Ranks nodes by a heuristic.
pub struct Ranked<'a, Q, H> {
    heuristic: &'a H,
    seed: u64,
    purpose: Purpose,
    problem: PhantomData<fn(Q)>,
}

impl<'a, Q: Problem, H: Heuristic<Q>> Ranked<'a, Q, H> {
    /// The order of `heuristic`.
    pub const fn new(heuristic: &'a H, seed: u64, purpose: Purpose) -> Self {
        Self { heuristic, seed, purpose, problem: PhantomData }
    }

    /// This order, unless it would change nothing.
    pub fn get<P: Form<Q>>(&self) -> AnyOrder<'_, P> {
        (self.purpose != Purpose::Siblings || !self.heuristic.is_constant()).then_some(self)
    }
}

impl<Q: Problem, P: Form<Q>, H: Heuristic<Q>> Order<P> for Ranked<'_, Q, H> {
    fn rank(&self, puzzle: &P, parents: &[P::State], first: usize, nodes: &mut [Node<P>]) {
        for Node { state, mv, parent, hash, rank, .. } in nodes {
            let Some(mv) = *mv else { continue };
            // A search with no use for hashes leaves them 0. This is dropped unless it is needed.
            let hash = if *hash == 0 { hash_state(puzzle, state) } else { *hash };
            let (parent, child) =
                (puzzle.view(&parents[*parent as usize - first]), puzzle.view(state));
            let step = Step { parent, mv, child, estimate: rank.0 as u64, seed: self.seed, hash };
            let score = if self.purpose == Purpose::Beam {
                self.heuristic.beam_score(&step)
            } else {
                self.heuristic.score(&step)
            };
            let tie = if self.purpose != Purpose::Siblings {
                hash_words(&[hash, self.seed]) as u32
            } else {
                0
            };
            // A float's bits order as a sign and a magnitude. A NaN goes last.
            let magnitude = score.abs().to_bits() as i64;
            *rank = (if score < 0.0 { -magnitude } else { magnitude }, tie);
        }
    }
}

impl<P: Puzzle> Node<P> {
    /// Sorts by rank, and keeps the order of equals.
    pub(crate) fn sort(nodes: &mut [Self]) {
        if nodes.len() > 16 {
            return nodes.sort_by_cached_key(|node| node.rank);
        }
        for mut place in 1..nodes.len() {
            while place > 0 && nodes[place].rank < nodes[place - 1].rank {
                nodes.swap(place, place - 1);
                place -= 1;
            }
        }
    }
}
