//! A heuristic as the algorithms use it: applied to one representation, with a seed.

use std::marker::PhantomData;

use crate::{Form, Heuristic, Problem, Puzzle, Step, hash_words};

/// Ranks children. The lowest rank goes first.
pub trait Order<P: Puzzle>: Sync {
    /// Whether ranks differ at all.
    const SORTS: bool = true;

    /// The score, as an integer, and a tie-break for the child whose key has this `hash`.
    fn rank(
        &self,
        puzzle: &P,
        parent: &P::State,
        mv: P::Move,
        child: &P::State,
        hash: u64,
    ) -> (i64, u32);
}

/// Leaves children in the puzzle's own order.
pub struct Unordered;

impl<P: Puzzle> Order<P> for Unordered {
    const SORTS: bool = false;

    #[inline]
    fn rank(&self, _: &P, _: &P::State, _: P::Move, _: &P::State, _: u64) -> (i64, u32) {
        (0, 0)
    }
}

/// Ranks children by a heuristic.
pub struct Ranked<'a, Q, H> {
    heuristic: &'a H,
    seed: u64,
    shuffle_ties: bool,
    problem: PhantomData<fn(Q)>,
}

impl<'a, Q, H> Ranked<'a, Q, H> {
    /// Ties go by the seed and the child's key if `shuffle_ties`, and else in the puzzle's order.
    pub const fn new(heuristic: &'a H, seed: u64, shuffle_ties: bool) -> Self {
        Self { heuristic, seed, shuffle_ties, problem: PhantomData }
    }
}

impl<Q: Problem, P: Form<Q>, H: Heuristic<Q>> Order<P> for Ranked<'_, Q, H> {
    #[inline]
    fn rank(
        &self,
        puzzle: &P,
        parent: &P::State,
        mv: Q::Move,
        child: &P::State,
        hash: u64,
    ) -> (i64, u32) {
        let (parent, child) = (puzzle.view(parent), puzzle.view(child));
        let score = self.heuristic.score(&Step { parent, mv, child, seed: self.seed, hash });
        let tie = if self.shuffle_ties { hash_words(&[hash, self.seed]) as u32 } else { 0 };
        // A float's bits order as a sign and a magnitude. A NaN goes last.
        let magnitude = score.abs().to_bits() as i64;
        (if score < 0.0 { -magnitude } else { magnitude }, tie)
    }
}
