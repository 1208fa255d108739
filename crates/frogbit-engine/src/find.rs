//! Running the strategy that the caller has named, to look for a game.

use std::fmt::Display;

use frogbit_parallel::checkpoint::CheckpointError;
use frogbit_parallel::{Halt, LongRun};
use frogbit_search::best_first::Priority;
use frogbit_search::breadth_first::{Aim, Found};
use frogbit_search::puzzle::Line;
use frogbit_search::{BigUint, FixedOrder, Heuristic, Outcome, Problem, Stop, Total};

use crate::beam::{beam, widening_beam};
use crate::best_first::best_first;
use crate::breadth_first::breadth_first;
use crate::deepening::Deepening;
use crate::query::{LazyGraph, Lent, Long, Query, length_limit, with_graph};
use crate::shortest::{count_cheapest, count_cheapest_by_listing, shortest};
use crate::{Run, Strategy, depth_first};

/// A shortest game, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortest<G> {
    /// One of them, or `None` if no game wins.
    pub game: Option<G>,
    /// Their number.
    pub count: BigUint,
}

type Look<'a> = dyn Fn(&Query, LazyGraph) -> Result<Outcome<Line>, Stop> + 'a;

impl Run {
    /// Looks for a game of at most `max_length` moves, or with `None` of any length. The report has its
    /// cost and its start.
    pub fn find<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        strategy: Strategy,
        max_length: impl Into<Option<usize>>,
    ) -> Outcome<Q::Game> {
        let query = Query::new(problem, Lent(heuristic), length_limit(max_length), self);
        self.look(problem, query, &|query, graph| find(query, graph, strategy))
    }

    /// Looks for any game: depth first, or where positions repeat best first if there is a bound,
    /// and else breadth first.
    pub fn solve<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        max_length: impl Into<Option<usize>>,
    ) -> Outcome<Q::Game> {
        let query = Query::new(problem, Lent(heuristic), length_limit(max_length), self);
        self.look(problem, query, &solve)
    }

    /// Looks for a proven cheapest game, by whichever of deepening, A* and breadth-first search the
    /// puzzle turns out to suit.
    pub fn shortest<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        max_length: impl Into<Option<usize>>,
    ) -> Outcome<Q::Game> {
        self.shortest_in(problem, heuristic, length_limit(max_length), !heuristic.is_constant())
    }

    /// [`Run::shortest`]. Unless it `heeds_order`, the heuristic is only a default, and need not choose the game.
    pub(crate) fn shortest_in<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        max_length: Option<usize>,
        heeds_order: bool,
    ) -> Outcome<Q::Game> {
        let query = Query::new(problem, Lent(heuristic), max_length, self);
        self.look(problem, query, &|query, graph| shortest(query, graph, heeds_order))
    }

    /// [`Strategy::Deepening`] as a long run. In a shard, the outcome speaks only of that share.
    /// `subject` must name the problem exactly, since it tells its checkpoint from others.
    pub fn shortest_long<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        max_length: impl Into<Option<usize>>,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<Option<Q::Game>>, CheckpointError> {
        let max_length = length_limit(max_length);
        let within = max_length.map(|moves| format!(" within {moves} moves")).unwrap_or_default();
        let question = format!("shortest{within} by deepening");
        let long = Long::open(&question, (long, subject), problem.rules_name(), self)?;
        let found =
            Halt::sort(deepen(Query::new(problem, Lent(heuristic), max_length, self), long))?;
        Ok(self.outcome(problem, Ok(Outcome::of(found, true))).into_result())
    }

    /// Counts the cheapest games: breadth first, or by A* if moves have costs.
    pub fn count_shortest<Q: Problem>(&self, problem: &Q) -> Total<Shortest<Q::Game>> {
        self.count_shortest_within(problem, None)
    }

    /// The same among the games of at most `max_length` moves.
    pub(crate) fn count_shortest_within<Q: Problem>(
        &self,
        problem: &Q,
        max_length: Option<usize>,
    ) -> Total<Shortest<Q::Game>> {
        let query = Query::new(problem, FixedOrder, max_length, self)?;
        let (game, count) = if query.shape.has_unit_costs {
            match problem.graph(max_length).breadth_first(Aim::Count, self, self.monitor())? {
                Found::Game(game, count) => (Some(game), count.unwrap_or_default()),
                _ => (None, BigUint::ZERO),
            }
        } else if max_length.is_some() {
            count_cheapest_by_listing(&query)?
        } else {
            with_graph(problem, &query, |graph| count_cheapest(&query, graph))?
        };
        game.iter().for_each(|game| query.proved(game.cost));
        let game = self.outcome(problem, Ok(Outcome::of(Ok(game), true))).into_result()?;
        Ok(Shortest { game, count })
    }

    /// Runs `search`, and checks any proof that it gives.
    fn look<Q: Problem>(
        &self,
        problem: &Q,
        query: Result<Query, Stop>,
        search: &Look<'_>,
    ) -> Outcome<Q::Game> {
        self.monitor().note_cut_short(None);
        let found = query.and_then(|query| {
            query.check_proof(with_graph(problem, &query, |graph| search(&query, graph))?)
        });
        self.outcome(problem, found)
    }
}

fn find(query: &Query, graph: LazyGraph, strategy: Strategy) -> Result<Outcome<Line>, Stop> {
    let fewest_moves =
        |aim| Ok(breadth_first(query, graph, aim)?.expect("it gives way to no bound"));
    match strategy {
        Strategy::DepthFirst => Ok(Outcome::of(depth_first::first(query), false)),
        Strategy::Greedy => Ok(Outcome::of(depth_first::greedy(query), false)),
        Strategy::Restarts => Ok(Outcome::of(depth_first::restarts(query), false)),
        Strategy::Deepening => {
            let found = Deepening::new(query, Long::default())?.search(0);
            Ok(Outcome::of(Halt::unsaved(found), true))
        }
        Strategy::BreadthFirst => fewest_moves(Aim::First),
        Strategy::Bidirectional => fewest_moves(Aim::Any),
        Strategy::Beam(width) => beam(query, width),
        Strategy::WideningBeam => widening_beam(query),
        Strategy::AStar => best_first(query, graph, Priority::Weighted(100)),
        Strategy::WeightedAStar { percent } => {
            best_first(query, graph, Priority::Weighted(percent.max(100)))
        }
        Strategy::BestFirst => best_first(query, graph, Priority::Greedy),
    }
}

fn solve(query: &Query, graph: LazyGraph) -> Result<Outcome<Line>, Stop> {
    let strategy = if !query.shape.repeats {
        Strategy::DepthFirst
    } else if query.kernel.starts(query.run.monitor())?.iter().any(|state| state.bound() > Some(0))
    {
        Strategy::BestFirst
    } else {
        Strategy::Bidirectional
    };
    find(query, graph, strategy)
}

fn deepen(query: Result<Query, Stop>, long: Long) -> Result<Option<Line>, Halt> {
    let query = query?;
    let game = Deepening::new(&query, long)?.search(0)?;
    Ok(query.refuse_false_bound(game)?)
}
