//! The anytime search for a best game: ever wider beams, in turns with an attempt at a proof.
//!
//! Each beam looks only for a better game than the best so far. Under a limit on time or nodes, the last one is paced to end there.

use frogbit_search::kernel::{Order, Purpose};
use frogbit_search::layered::{self, Beam, Layered};
use frogbit_search::puzzle::{Line, Objective};
use frogbit_search::{Allowance, Heuristic, Problem, Stop};

use crate::Undecided::GaveUp;
use crate::pacing::{Pacer, Profile};
use crate::query::{Lent, Query, length_limit};
use crate::{Attempt, Run};

/// The first width, and the factor by which it grows.
pub(crate) const FIRST_WIDTH: usize = 8;
pub(crate) const WIDENING: usize = 4;
/// If a round would take more than this share of what is left, one last beam takes all of it instead.
const MOST_FOR_A_ROUND: f64 = 1.0 / 6.0;

/// What [`Run::widen`] looks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Widening {
    /// What makes a game better.
    pub objective: Objective,
    /// The most moves that a game may have.
    pub max_length: Option<usize>,
    /// The width of the first round, if not 8.
    pub first_width: Option<usize>,
    /// The width after which it gives up.
    pub widest: Option<usize>,
}

/// What the last round of beams has cost, by which an attempt at a proof can choose its effort.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// Their nodes. Once memory keeps them from growing, it doubles with each round.
    pub nodes: u64,
    /// A rough estimate of the nodes of the whole tree, where no two lines of play are merged.
    pub tree: f64,
    /// The nodes that the limits still allow, at the speed of these beams. It is infinite if there is no limit.
    pub nodes_left: f64,
}

/// A solver's best game so far, of type `G`. [`Run::widen`] has an example.
pub trait Incumbent<G> {
    /// Its cost, score or length, if there is one.
    fn value(&self) -> Option<i64>;

    /// Takes a better `game`, which has this `value`.
    fn improve(&mut self, game: G, value: i64);

    /// Has a turn after each round of beams, in which it may find a better game too. It gives up unless it knows that there is
    /// no better one.
    fn prove(&mut self, _effort: Effort) -> Attempt<()> {
        Err(GaveUp)
    }
}

impl Run {
    /// Improves on `incumbent` by ever wider beams, one for each of `heuristics` in a round. The last beam before a limit goes
    /// by the first alone.
    ///
    /// It succeeds once it is proven that no better game exists. It gives up at the widest beam, or if a wider one would keep no
    /// more positions.
    ///
    /// # Panics
    ///
    /// If there is no heuristic.
    ///
    /// ```
    /// use frogbit_engine::solver::{Incumbent, Objective, Widening};
    /// use frogbit_engine::{Puzzle, Run, Settings, Standard};
    ///
    /// /// From 0 to 20, in steps of 3 or 4.
    /// struct Stairs;
    ///
    /// impl Puzzle for Stairs {
    ///     type State = u64;
    ///     type Move = u64;
    ///     const REPEATS: bool = false;
    ///
    ///     fn start(&self) -> u64 { 0 }
    ///     fn is_goal(&self, &stair: &u64) -> bool { stair == 20 }
    ///     fn moves(&self, &stair: &u64, visit: impl FnMut(u64)) { (3..=4.min(20 - stair)).for_each(visit) }
    ///     fn play(&self, stair: &u64, step: u64) -> u64 { stair + step }
    ///     fn key(&self, &stair: &u64) -> impl AsRef<[u64]> { [stair] }
    /// }
    ///
    /// struct Best(Vec<u64>);
    ///
    /// impl Incumbent<Vec<u64>> for Best {
    ///     fn value(&self) -> Option<i64> { Some(self.0.len() as i64) }
    ///     fn improve(&mut self, game: Vec<u64>, _: i64) { self.0 = game }
    /// }
    ///
    /// let (mut best, longest) = (Best(vec![4; 5]), Widening { objective: Objective::Length, ..Widening::default() });
    /// assert_eq!(Run::start(&Settings::default()).widen(&Stairs, &[Standard], longest, &mut best), Ok(()));
    /// assert_eq!(best.0.len(), 6);
    /// ```
    pub fn widen<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristics: &[H],
        widening: Widening,
        incumbent: &mut dyn Incumbent<Q::Game>,
    ) -> Attempt<()> {
        let query = |heuristic| {
            Query::new(problem, Lent(heuristic), length_limit(widening.max_length), self)
        };
        let queries: Vec<_> = heuristics.iter().map(query).collect::<Result<_, _>>()?;
        widen(
            &queries,
            widening,
            &mut ByLines { incumbent, game: &|line| problem.game(line) },
            self,
        )
    }
}

/// An incumbent that is given lines in place of games.
struct ByLines<'a, G> {
    incumbent: &'a mut dyn Incumbent<G>,
    game: &'a dyn Fn(&Line) -> G,
}

impl<G> Incumbent<Line> for ByLines<'_, G> {
    fn value(&self) -> Option<i64> {
        self.incumbent.value()
    }

    fn improve(&mut self, line: Line, value: i64) {
        self.incumbent.improve((self.game)(&line), value);
    }

    fn prove(&mut self, effort: Effort) -> Attempt<()> {
        self.incumbent.prove(effort)
    }
}

/// [`Run::widen`], with a query for each heuristic.
pub(crate) fn widen(
    queries: &[Query],
    widening: Widening,
    incumbent: &mut dyn Incumbent<Line>,
    run: &Run,
) -> Attempt<()> {
    let Widening { objective, first_width, widest, .. } = widening;
    let (mut width, mut affordable) =
        (first_width.unwrap_or(FIRST_WIDTH).max(1), widest.unwrap_or(usize::MAX));
    // The record of the last beam by the first heuristic.
    let mut earlier = None::<Profile>;
    assert!(!queries.is_empty(), "a beam needs a heuristic");
    let mut least_effort = 0;
    for round in 0.. {
        let (allowance, loss) =
            (run.monitor().allowance(), incumbent.value().map(|value| objective.loss_of(value)));
        if loss == Some(0) {
            return Ok(());
        }
        let is_last = |earlier: &&Profile| {
            widest.is_none()
                && (WIDENING * queries.len()) as f64 * earlier.share_of(allowance)
                    > MOST_FOR_A_ROUND
        };
        let paced_by = earlier.as_ref().filter(is_last);
        let queries = if paced_by.is_some() { &queries[..1] } else { queries };
        let share = Allowance {
            nodes: allowance.nodes.map(|nodes| nodes / queries.len() as u64),
            ..allowance
        };
        let beam = Beam { width, objective, ceiling: loss.map(|loss| loss - 1), ..Beam::default() };
        let beams = run.reseeded(round).map(queries, |run, query| {
            let pacer = paced_by.map(|earlier| Pacer::new(earlier, share, affordable));
            recorded_beam(query, beam, pacer, share, run)
        });
        let mut effort = Effort { nodes: 0, tree: 0.0, nodes_left: 0.0 };
        let (mut is_complete, mut is_narrow, mut stop) = (false, false, None);
        for (number, (found, profile)) in beams.into_iter().enumerate() {
            (is_complete, is_narrow, stop) = (
                is_complete || found.is_complete(),
                is_narrow || found.is_narrow,
                stop.or(found.stop),
            );
            let is_better = |game: &Line| {
                incumbent.value().is_none_or(|value| game.cost < objective.loss_of(value))
            };
            if let Some(game) = found.game.filter(is_better) {
                let value = objective.value_of(game.cost);
                incumbent.improve(game, value);
            }
            (effort.nodes, effort.tree) =
                (effort.nodes + profile.nodes, effort.tree.max(profile.tree));
            effort.nodes_left =
                profile.nodes.max(1) as f64 / profile.share_of(run.monitor().allowance());
            if stop == Some(Stop::Memory) {
                affordable = affordable.min(profile.widest() / 2);
            } else if number == 0 {
                earlier = Some(profile);
            }
        }
        match stop {
            _ if is_complete => return Ok(()),
            // Until the limit, narrower beams with other seeds may yet find a better game.
            Some(Stop::Memory) if allowance.is_limited() && affordable > 0 => {}
            Some(stop) => return Err(stop.into()),
            None if !is_narrow => break,
            None => {}
        }
        // Where memory keeps the beams from growing, the attempts at a proof still do.
        effort.nodes = effort.nodes.max(least_effort);
        least_effort = if width >= affordable { effort.nodes.saturating_mul(2) } else { 0 };
        match incumbent.prove(effort) {
            Err(GaveUp) if widest.is_some() && width >= affordable => break,
            Err(GaveUp) => run.monitor().check()?,
            decided => return decided,
        }
        width = width.saturating_mul(WIDENING).min(affordable);
    }
    Err(GaveUp)
}

/// Runs one `beam` of `query`. It meets the node limit of its `allowance` at a place that threads cannot change.
pub(crate) fn recorded_beam(
    query: &Query,
    beam: Beam,
    mut pacer: Option<Pacer>,
    allowance: Allowance,
    run: &Run,
) -> (Layered, Profile) {
    let (monitor, order) =
        (run.monitor().overdrawing(), Some(Order { purpose: Purpose::Beam, seed: run.seed() }));
    let mut width = pacer.as_ref().map_or(beam.width, Pacer::first_width);
    // The width at which the layer that is being expanded was chosen.
    let (mut profile, mut chosen_at) = (Profile::begin(&monitor), width);
    let beam = Beam { width, order, max_length: query.max_length, nodes: allowance.nodes, ..beam };
    let mut pace = |work| {
        profile.push(work, std::mem::replace(&mut chosen_at, width), &monitor);
        width = pacer.as_mut().map_or(width, |pacer| pacer.width(&profile));
        width
    };
    (layered::search(&query.kernel, beam, &mut pace, run, &monitor), profile)
}
