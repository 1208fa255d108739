//! Move orderings.

use super::{Problem, View};
use crate::kernel::{Candidate, Purpose};
use crate::puzzle::Objective;
use crate::{Puzzle, beam_hash, hash_words};

/// A move, with the positions before and after it.
pub struct Step<'a, Q: Problem + 'a> {
    /// The position before the move.
    pub parent: Q::View<'a>,
    /// The move.
    pub mv: Q::Move,
    /// The position after the move.
    pub child: Q::View<'a>,
    /// The cost of the game so far, this move included, plus the bound on the cost to come. It is 0 in a search for the best score
    /// or the most moves.
    pub estimate: u64,
    /// In such a search, the score or the moves of the game so far, this move included. It is 0 in any other.
    pub score: i64,
    /// That score plus any upper bound on the score to come.
    promise: i64,
    objective: Objective,
    seed: u64,
    hash: u64,
}

impl<Q: Problem> Step<'_, Q> {
    /// A random number in `0.0..1.0`. It depends on the seed and the child alone, so a search
    /// repeats on any number of threads.
    #[inline]
    pub fn random(&self) -> f64 {
        (hash_words(&[self.seed, self.hash]) >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// Scores moves. The lowest score goes first, and a beam keeps the lowest scores.
///
/// Any closure from `&Step` to `f64` is a heuristic.
pub trait Heuristic<Q: Problem>: Sync {
    /// The score of one move.
    fn score(&self, step: &Step<'_, Q>) -> f64;

    /// The score in a beam, which compares the children of different parents.
    #[inline(always)]
    fn beam_score(&self, step: &Step<'_, Q>) -> f64 {
        self.score(step)
    }

    /// Whether every move has the same score, so that nothing needs to be scored or sorted.
    fn is_constant(&self) -> bool {
        false
    }
}

impl<Q: Problem, F: Fn(&Step<'_, Q>) -> f64 + Sync> Heuristic<Q> for F {
    #[inline(always)]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        self(step)
    }
}

impl<'a, P: Puzzle> Candidate<'a, P> {
    /// The score that `heuristic` gives this move, where `view` shows it a position.
    #[inline(always)]
    pub fn score<Q: Problem<Move = P::Move> + 'a>(
        self,
        heuristic: &(impl Heuristic<Q> + ?Sized),
        view: impl Fn(&'a P::State) -> Q::View<'a>,
    ) -> f64 {
        let Self { puzzle, parent, mv, child, objective, loss, outlook, hash, order } = self;
        let hash = hash.unwrap_or_else(
            #[inline(always)]
            || match order.purpose {
                Purpose::Beam => beam_hash(puzzle.key(child).as_ref()),
                _ => hash_words(puzzle.key(child).as_ref()),
            },
        );
        let is_cost = objective == Objective::Cost;
        let step = Step {
            parent: view(parent),
            mv,
            child: view(child),
            estimate: if is_cost { outlook as u64 } else { 0 },
            score: if is_cost { 0 } else { objective.value_of(loss) },
            promise: outlook,
            objective: if objective.is_length(puzzle) { Objective::Length } else { objective },
            seed: order.seed,
            hash,
        };
        if order.purpose == Purpose::Beam {
            heuristic.beam_score(&step)
        } else {
            heuristic.score(&step)
        }
    }
}

/// The default: [`Warnsdorff`], except that a beam first goes by [`Step::estimate`].
///
/// A beam for the best score keeps the highest [`Step::score`] plus upper bound. One for the most moves does so too, and then the
/// children with the most legal moves.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

/// The puzzle's own order of moves.
#[derive(Clone, Copy, Debug)]
pub struct FixedOrder;

/// A random order.
#[derive(Clone, Copy, Debug)]
pub struct RandomOrder;

/// A win first, then the child with the fewest legal moves. Ties go in the puzzle's own order.
#[derive(Clone, Copy, Debug)]
pub struct Warnsdorff;

/// [`Warnsdorff`], with ties broken at random.
#[derive(Clone, Copy, Debug)]
pub struct RandomTies;

/// [`Warnsdorff`], with ties going to the least sum of onward degrees.
#[derive(Clone, Copy, Debug)]
pub struct Pohl;

/// [`Warnsdorff`], with ties going to the greatest distance from the centre.
#[derive(Clone, Copy, Debug)]
pub struct Roth;

impl<Q: Problem> Heuristic<Q> for FixedOrder {
    #[inline]
    fn score(&self, _: &Step<'_, Q>) -> f64 {
        0.0
    }

    fn is_constant(&self) -> bool {
        true
    }
}

impl<Q: Problem> Heuristic<Q> for RandomOrder {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        step.random()
    }
}

impl<Q: Problem> Heuristic<Q> for Warnsdorff {
    #[inline(always)]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        if step.child.is_goal() { -1.0 } else { step.child.mobility().into() }
    }
}

impl<Q: Problem> Heuristic<Q> for Standard {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        Warnsdorff.score(step)
    }

    // Only where this is inlined can the compiler leave out the hash of a step, which it does not read.
    #[inline(always)]
    fn beam_score(&self, step: &Step<'_, Q>) -> f64 {
        match step.objective {
            Objective::Cost => step.estimate as f64 + 1.0 - 1.0 / (2.0 + Warnsdorff.score(step)),
            Objective::Score => -(step.promise as f64),
            Objective::Length => {
                1.0 / (2.0 + f64::from(step.child.mobility())) - step.promise as f64
            }
        }
    }
}

// Each tie-break adds less than 1, so it never outweighs a legal move.

impl<Q: Problem> Heuristic<Q> for RandomTies {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        Warnsdorff.score(step) + step.random() / 2.0
    }
}

impl<Q: Problem> Heuristic<Q> for Pohl {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        Warnsdorff.score(step) + f64::from(step.child.onward_mobility()) / 2f64.powi(32)
    }
}

impl<Q: Problem> Heuristic<Q> for Roth {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        Warnsdorff.score(step) + 1.0 / (2.0 + step.child.off_centre().sqrt())
    }
}
