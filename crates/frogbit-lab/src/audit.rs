//! Checking a lower bound against the exact distances of a small puzzle.

use std::fmt;

use frogbit::{Cost, Distances, Puzzle};

use crate::Error;

/// What a lower bound is worth, on every position of a table of distances to the goals.
///
/// ```
/// use frogbit::{Puzzle, Search};
/// use frogbit_lab::Audit;
///
/// /// A dial of ten digits. It starts at its goal, and each move can be undone.
/// struct Dial;
///
/// impl Puzzle for Dial {
///     type State = u32;
///     type Move = u32;
///
///     fn start(&self) -> u32 { 0 }
///     fn is_goal(&self, &digit: &u32) -> bool { digit == 0 }
///     fn moves(&self, _: &u32, visit: impl FnMut(u32)) { [1, 9].into_iter().for_each(visit) }
///     fn play(&self, digit: &u32, turn: u32) -> u32 { (digit + turn) % 10 }
///     fn key(&self, &digit: &u32) -> impl AsRef<[u64]> { [digit.into()] }
/// }
///
/// let exact = Search::new(&Dial).distances().outcome?;
/// let one_way = Audit::of(&Dial, &exact, |_, &digit| digit)?;
/// assert_eq!(one_way.overestimate.map(|found| (found.state, found.distance)), Some((9, 1)));
/// let halved = Audit::of(&Dial, &exact, |_, &digit| digit.min(10 - digit) / 2)?;
/// assert!(halved.is_admissible() && halved.is_consistent() && halved.mean_bound < halved.mean_distance);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit<S> {
    /// The positions that were checked.
    pub positions: usize,
    /// Whether they include the puzzle's starts. If not, a search meets positions that were not checked, or has no game.
    pub covers_starts: bool,
    /// Of the positions whose bound is above their distance, one that is nearest to a goal.
    pub overestimate: Option<Estimate<S>>,
    /// Of the moves across which the bound falls by more than they cost, one that starts nearest to a goal.
    pub inconsistency: Option<Inconsistency<S>>,
    /// The mean bound. A position that is wrongly called lost counts as 0.
    pub mean_bound: f64,
    /// The mean distance.
    pub mean_distance: f64,
}

/// A position and its bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate<S> {
    /// The position.
    pub state: S,
    /// Its bound, or `None` if that calls it lost.
    pub bound: Option<u32>,
    /// The least cost from it to a goal.
    pub distance: u64,
}

/// A move across which a bound falls by more than it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Inconsistency<S> {
    /// The position before it.
    pub parent: Estimate<S>,
    /// Its cost.
    pub cost: u64,
    /// The position after it.
    pub child: S,
    /// The bound of that position.
    pub child_bound: u32,
}

impl<S: Clone> Audit<S> {
    /// Checks `bound`, which is as for [`Entry::bound`](crate::Entry::bound), on the moves of `puzzle`. The `exact` distances must be
    /// those to its goals: make them from a puzzle that starts there, and plays the moves backwards unless they can be undone.
    ///
    /// # Errors
    /// If the moves of `puzzle` do not lead to a goal in those distances.
    pub fn of<P: Puzzle<State = S>, B: Into<Option<u32>>>(
        puzzle: &P,
        exact: &Distances<impl Puzzle<State = S>>,
        bound: impl Fn(&P, &S) -> B,
    ) -> Result<Self, Error> {
        let bound = |state: &S| bound(puzzle, state).into();
        let (mut overestimate, mut inconsistency) = (None::<Estimate<S>>, None::<Inconsistency<S>>);
        let (mut positions, mut bounds, mut distances) = (0, 0.0, 0.0);
        for (state, distance) in exact.iter() {
            if !leads_to_goal(puzzle, exact, &state, distance) {
                return Err(Error::NotToGoals);
            }
            let estimate = Estimate { bound: bound(&state), state, distance };
            positions += 1;
            (bounds, distances) =
                (bounds + f64::from(estimate.bound.unwrap_or(0)), distances + distance as f64);
            // A game ends at a goal, so the moves from there do not count.
            if !puzzle.is_goal(&estimate.state)
                && inconsistency.as_ref().is_none_or(|known| distance < known.parent.distance)
            {
                inconsistency = estimate.first_inconsistency(puzzle, bound).or(inconsistency);
            }
            if estimate.is_above(distance)
                && overestimate.as_ref().is_none_or(|known| distance < known.distance)
            {
                overestimate = Some(estimate);
            }
        }
        let mean = |sum: f64| sum / positions as f64;
        Ok(Self {
            positions,
            covers_starts: puzzle.starts().into_iter().all(|start| exact.get(&start).is_some()),
            overestimate,
            inconsistency,
            mean_bound: mean(bounds),
            mean_distance: mean(distances),
        })
    }
}

/// Whether `state` is a goal at no distance, or has a move that bears out its `distance`.
fn leads_to_goal<P: Puzzle>(
    puzzle: &P,
    exact: &Distances<impl Puzzle<State = P::State>>,
    state: &P::State,
    distance: u64,
) -> bool {
    if puzzle.is_goal(state) {
        return distance == 0;
    }
    let mut leads = false;
    puzzle.moves(state, |mv| {
        let rest = exact.get(&puzzle.play(state, mv));
        leads |=
            rest.is_some_and(|rest| puzzle.cost(state, mv).get().saturating_add(rest) <= distance);
    });
    leads
}

impl<S> Audit<S> {
    /// Whether the bound is never above the distance. Only then are the proofs that rest on it true.
    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether it never falls by more than the cost of a move. A* then opens no position twice.
    pub fn is_consistent(&self) -> bool {
        self.inconsistency.is_none()
    }
}

impl<S: Clone> Estimate<S> {
    fn is_above(&self, cost: u64) -> bool {
        self.bound.is_none_or(|bound| u64::from(bound) > cost)
    }

    fn first_inconsistency<P: Puzzle<State = S>>(
        &self,
        puzzle: &P,
        bound: impl Fn(&S) -> Option<u32>,
    ) -> Option<Inconsistency<S>> {
        let mut first = None;
        puzzle.moves(&self.state, |mv| {
            let (child, cost) = (puzzle.play(&self.state, mv), puzzle.cost(&self.state, mv).get());
            if let Some(child_bound) = bound(&child)
                && self.is_above(cost + u64::from(child_bound))
            {
                first.get_or_insert_with(|| Inconsistency {
                    parent: self.clone(),
                    cost,
                    child,
                    child_bound,
                });
            }
        });
        first
    }
}

impl<S: fmt::Debug> fmt::Display for Estimate<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { state, bound, distance } = self;
        let verdict =
            bound.map_or("is called lost".into(), |bound| format!("has a bound of {bound}"));
        write!(f, "{state:?}, at a distance of {distance}, {verdict}")
    }
}

impl<S: fmt::Debug> fmt::Display for Audit<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, overestimate, inconsistency, mean_bound, mean_distance, .. } = self;
        writeln!(
            f,
            "On {positions} positions, the mean bound is {mean_bound:.2} and the mean distance {mean_distance:.2}."
        )?;
        if !self.covers_starts {
            writeln!(
                f,
                "A start of the puzzle is not among them, so they are only a part of what a search meets."
            )?;
        }
        match overestimate {
            None => writeln!(f, "It is admissible on those.")?,
            Some(estimate) => writeln!(f, "It is not admissible: {estimate}.")?,
        }
        match inconsistency {
            None => write!(f, "It is consistent on those."),
            Some(Inconsistency { parent, cost, child, child_bound }) => {
                write!(
                    f,
                    "It is not consistent: {parent}, and a move of cost {cost} leads to {child:?}, with {child_bound}."
                )
            }
        }
    }
}
