//! A heuristic as the algorithms use it: applied to one representation, with a seed.

use std::marker::PhantomData;

use super::puzzle::hash_state;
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

/// Ranks nodes by a heuristic.
pub struct Ranked<'a, Q, H> {
    heuristic: &'a H,
    seed: u64,
    shuffle_ties: bool,
    problem: PhantomData<fn(Q)>,
}

impl<'a, Q: Problem, H: Heuristic<Q>> Ranked<'a, Q, H> {
    /// Ties go by the seed and the child's key if `shuffle_ties`, and else in the puzzle's order.
    pub const fn new(heuristic: &'a H, seed: u64, shuffle_ties: bool) -> Self {
        Self { heuristic, seed, shuffle_ties, problem: PhantomData }
    }

    /// This order, unless it would change nothing.
    pub fn get<P: Form<Q>>(&self) -> AnyOrder<'_, P> {
        (self.shuffle_ties || !self.heuristic.is_constant()).then_some(self)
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
            let score = self.heuristic.score(&Step { parent, mv, child, seed: self.seed, hash });
            let tie = if self.shuffle_ties { hash_words(&[hash, self.seed]) as u32 } else { 0 };
            // A float's bits order as a sign and a magnitude. A NaN goes last.
            let magnitude = score.abs().to_bits() as i64;
            *rank = (if score < 0.0 { -magnitude } else { magnitude }, tie);
        }
    }
}
