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
    assert!(!queries.is_empty(), "a beam needs a heuristic");
    let Widening { objective, first_width, widest, .. } = widening;
    let mut plan = Plan {
        width: first_width.unwrap_or(FIRST_WIDTH).max(1),
        affordable: widest.unwrap_or(usize::MAX),
        may_pace: widest.is_none(),
        earlier: None,
        least_effort: 0,
    };
    for round in 0.. {
        let loss = incumbent.value().map(|value| objective.loss_of(value));
        if loss == Some(0) {
            return Ok(());
        }
        let beam = Beam { objective, ceiling: loss.map(|loss| loss - 1), ..Beam::default() };
        let (found, profiles): (Vec<_>, _) =
            plan.run_round(queries, beam, &run.reseeded(round)).into_iter().unzip();
        // A beam that was stopped must not hide another's game.
        if let Some(game) =
            found.iter().filter_map(|beam| beam.game.as_ref()).min_by_key(|game| game.cost)
        {
            incumbent.improve(game.clone(), objective.value_of(game.cost));
        }
        let (allowance, stop) =
            (run.monitor().allowance(), found.iter().find_map(|beam| beam.stop));
        let effort = plan.learn(profiles, stop == Some(Stop::Memory), allowance);
        match stop {
            _ if found.iter().any(Layered::is_complete) => return Ok(()),
            // Until the limit, narrower beams with other seeds may yet find a better game.
            Some(Stop::Memory) if allowance.is_limited() && plan.affordable > 0 => {}
            Some(stop) => return Err(stop.into()),
            None if !found.iter().any(|beam| beam.is_narrow) => break,
            None => {}
        }
        match incumbent.prove(effort) {
            Err(GaveUp) if widest.is_some() && plan.width >= plan.affordable => break,
            Err(GaveUp) => run.monitor().check()?,
            decided => return decided,
        }
        plan.width = plan.width.saturating_mul(WIDENING).min(plan.affordable);
    }
    Err(GaveUp)
}

/// How wide the next round of beams is to be.
struct Plan {
    width: usize,
    /// The greatest width that is allowed, and is not known to pass the memory limit.
    affordable: usize,
    /// Whether a last beam may take all that the limits leave.
    may_pace: bool,
    /// The record of the last beam by the first heuristic.
    earlier: Option<Profile>,
    least_effort: u64,
}

impl Plan {
    /// Runs a `beam` for each of `queries`, or a paced one for the first.
    fn run_round(&self, queries: &[Query], beam: Beam, run: &Run) -> Vec<(Layered, Profile)> {
        let (allowance, growth) = (run.monitor().allowance(), (WIDENING * queries.len()) as f64);
        let is_last = |earlier: &&Profile| {
            self.may_pace && growth * earlier.share_of(allowance) > MOST_FOR_A_ROUND
        };
        if let Some(earlier) = self.earlier.as_ref().filter(is_last) {
            let pacer = Pacer::new(earlier, allowance, self.affordable);
            return vec![recorded_beam(&queries[0], beam, Some(pacer), allowance, run)];
        }
        let share = Allowance {
            nodes: allowance.nodes.map(|nodes| nodes / queries.len() as u64),
            ..allowance
        };
        run.map(queries, |run, query| {
            recorded_beam(query, Beam { width: self.width, ..beam }, None, share, run)
        })
    }

    /// Takes in the `profiles` of a round, which may have run out of memory, and after which `allowance` is left.
    fn learn(&mut self, profiles: Vec<Profile>, is_too_wide: bool, allowance: Allowance) -> Effort {
        let effort = Effort {
            nodes: profiles.iter().map(|profile| profile.nodes).sum::<u64>().max(self.least_effort),
            tree: profiles.iter().map(|profile| profile.tree).fold(0.0, f64::max),
            nodes_left: profiles[0].nodes.max(1) as f64 / profiles[0].share_of(allowance),
        };
        if is_too_wide {
            self.affordable = profiles.iter().map(Profile::widest).max().unwrap_or(0) / 2;
        } else {
            self.earlier = profiles.into_iter().next();
        }
        // Where memory keeps the beams from growing, the attempts at a proof still do.
        self.least_effort =
            if self.width >= self.affordable { effort.nodes.saturating_mul(2) } else { 0 };
        effort
    }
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
