//! Turning the children that a puzzle has made into nodes: dropping those past a limit, and hashing and ranking the
//! rest.

use super::{Candidate, Node, Order, Purpose, Request, Sifting, Verdict};
use crate::puzzle::{Objective, cost_after, cost_left, has_unit_costs, is_hopeless};
use crate::sieve::push_if;
use crate::{Children, Puzzle, Stop, beam_hash, hash_words};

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
            if !(is_sibling(index.wrapping_sub(1)) | is_sibling(index + 1)) {
                continue;
            }
            let node = &mut nodes[index];
            let child = &children.list[node.place as usize];
            node.score = as_integer(score(Candidate {
                puzzle,
                parent: &parents[child.parent as usize],
                mv: child.mv(),
                child: &child.state,
                objective: Objective::Cost,
                loss: node.cost,
                outlook: node.score,
                hash: are_hashed.then_some(node.hash),
                order,
            }));
            if order.purpose != Purpose::Siblings {
                node.tie = tie(node.hash, order);
            }
        }
    }

    /// Admits and ranks the children for a beam, and keeps those that pass its cutoff. The parents
    /// were reached with these `losses`. Returns how many were admitted, and whether one of them is a goal.
    #[inline(never)]
    pub(super) fn sift(
        &self,
        losses: &[u64],
        (request, Sifting { objective, cutoff }): (&Request, Sifting),
        nodes: &mut Vec<Node>,
        score: impl Fn(Candidate<'_, P>) -> f64,
    ) -> Result<(u64, bool), Stop> {
        let &Self { puzzle, parents, first, children } = self;
        let (request, mut admitted, mut has_goal) = (*request, 0, false);
        let (order, earlier) = (request.order.expect("a beam has an order"), nodes.len());
        let hash_of = |state: &P::State| beam_hash(puzzle.key(state).as_ref());
        for (child, place) in children.list[children.first..].iter().zip(children.first as u32..) {
            let (parent, mv, state) = (&parents[child.parent as usize], child.mv(), &child.state);
            if request.folds && puzzle.multiplicity(parent, mv) == 0 {
                continue;
            }
            let loss =
                objective.loss_after(puzzle, losses[child.parent as usize], (parent, mv, state))?;
            let is_goal = puzzle.is_goal(state);
            let may_end = is_goal || objective.stops_anywhere::<P>();
            let (is_admitted, outlook) = if objective == Objective::Cost {
                let left = cost_left(puzzle, is_goal, child.bound);
                let verdict = request.judge(loss, left, is_goal, has_unit_costs(puzzle));
                (matches!(verdict, Verdict::Admitted), (loss + left) as i64)
            } else {
                let most = objective.most_to_come(puzzle, state, is_goal);
                let is_admitted =
                    request.moves_left.is_none_or(|moves| moves > usize::from(!may_end))
                        && request.ceiling.is_none_or(|ceiling| !is_hopeless(loss, most, ceiling));
                (is_admitted, objective.value_of(loss).saturating_add(most.unwrap_or(0)))
            };
            if !is_admitted {
                continue;
            }
            (admitted, has_goal) = (admitted + 1, has_goal | is_goal);
            let hash = cutoff.is_none().then(|| hash_of(state));
            let candidate = Candidate {
                puzzle,
                parent,
                mv,
                child: state,
                objective,
                loss,
                outlook,
                hash,
                order,
            };
            // A goal never joins a layer.
            let score = if is_goal { i64::MAX } else { as_integer(score(candidate)) };
            let is_kept = (score <= cutoff.unwrap_or(i64::MAX))
                | may_end & (loss <= request.ceiling.unwrap_or(u64::MAX));
            let (parent, mv, hash) = (first + child.parent, child.number, hash.unwrap_or(0));
            let node =
                Node { place, parent, mv, ways: 1, hash, cost: loss, score, tie: 0, is_goal };
            push_if(nodes, node, is_kept);
        }
        for node in &mut nodes[earlier..] {
            // Under a cutoff most children fail by their score, and so the hash waits until now.
            if cutoff.is_some() {
                node.hash = hash_of(&children.list[node.place as usize].state);
            }
            node.tie = tie(node.hash, order);
        }
        Ok((admitted, has_goal))
    }
}

/// What breaks a tie, for a key with this `hash`.
#[inline(always)]
fn tie(hash: u64, order: Order) -> u32 {
    hash_words(&[hash, order.seed]) as u32
}

/// An integer that sorts as `score` does. A float's bits order as a sign and a magnitude, and a NaN
/// goes last.
#[inline(always)]
fn as_integer(score: f64) -> i64 {
    let magnitude = score.abs().to_bits() as i64;
    if score < 0.0 { -magnitude } else { magnitude }
}
