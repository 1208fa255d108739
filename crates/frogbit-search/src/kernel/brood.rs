//! Turning the children that a puzzle has made into the nodes that a search wants.

use super::{Candidate, Node, Order, Purpose, Request, Verdict};
use crate::puzzle::{cost_after, cost_left, has_unit_costs};
use crate::{Children, Puzzle, hash_words};

/// A batch of parents, and the children that a puzzle has made of them.
pub(super) struct Brood<'a, P: Puzzle> {
    pub(super) puzzle: &'a P,
    pub(super) parents: &'a [P::State],
    /// The search's number for the first parent.
    pub(super) first: u32,
    pub(super) children: &'a Children<P>,
}

impl<P: Puzzle> Brood<'_, P> {
    /// Adds to `nodes` the children that `request` admits, and says whether one of them is a goal. The
    /// parents were reached for these `costs`. Where every move costs 1, the first is that of all.
    #[inline(always)]
    pub(super) fn admit(
        &self,
        costs: &[u64],
        request: &Request,
        nodes: &mut Vec<Node>,
        cuts: &mut [u64],
    ) -> bool {
        let &Self { puzzle, parents, first, children } = self;
        let (request, is_unit, mut has_goal) = (*request, has_unit_costs(puzzle), false);
        let unit_cost = costs[0] + 1;
        for (child, place) in children.list[children.first..].iter().zip(children.first as u32..) {
            let (before, mv) = (&parents[child.parent as usize], child.mv());
            let ways = if request.folds { puzzle.multiplicity(before, mv) } else { 1 };
            if ways == 0 {
                continue;
            }
            let cost = match is_unit {
                true => unit_cost,
                false => cost_after(puzzle, costs[child.parent as usize], before, mv),
            };
            let is_goal = puzzle.is_goal(&child.state);
            let left = cost_left(puzzle, is_goal, child.bound);
            match request.judge(cost, left, is_goal, is_unit) {
                Verdict::Admitted => has_goal |= is_goal,
                Verdict::TooLong => continue,
                Verdict::Cut(total) => {
                    cuts[child.parent as usize] = total.min(cuts[child.parent as usize]);
                    continue;
                }
            }
            nodes.push(Node {
                place,
                parent: first + child.parent,
                mv: child.number,
                ways,
                hash: if request.hashes {
                    hash_words(puzzle.key(&child.state).as_ref())
                } else {
                    0
                },
                cost,
                score: (cost + left) as i64,
                tie: 0,
                is_goal,
            });
        }
        has_goal
    }

    /// Ranks the `nodes` that were admitted, where there is something to compare them with.
    #[inline(never)]
    pub(super) fn rank(
        &self,
        nodes: &mut [Node],
        order: Order,
        are_hashed: bool,
        score: impl Fn(Candidate<'_, P>) -> f64,
    ) {
        let &Self { puzzle, parents, children, .. } = self;
        for index in 0..nodes.len() {
            let is_sibling = |other: usize| {
                nodes.get(other).is_some_and(|other| other.parent == nodes[index].parent)
            };
            let is_compared = match order.purpose {
                // A beam ends at its first goals.
                Purpose::Beam => !nodes[index].is_goal,
                _ => is_sibling(index.wrapping_sub(1)) | is_sibling(index + 1),
            };
            if !is_compared {
                continue;
            }
            let node = &mut nodes[index];
            let child = &children.list[node.place as usize];
            node.score = as_integer(score(Candidate {
                puzzle,
                parent: &parents[child.parent as usize],
                mv: child.mv(),
                child: &child.state,
                estimate: node.score as u64,
                hash: are_hashed.then_some(node.hash),
                order,
            }));
            if order.purpose != Purpose::Siblings {
                node.tie = hash_words(&[node.hash, order.seed]) as u32;
            }
        }
    }
}

/// An integer that sorts as `score` does. A float's bits order as a sign and a magnitude, and a NaN
/// goes last.
#[inline(always)]
fn as_integer(score: f64) -> i64 {
    let magnitude = score.abs().to_bits() as i64;
    if score < 0.0 { -magnitude } else { magnitude }
}
