//! Looking for a game by a strategy.

use std::borrow::Borrow;
use std::fmt::Display;
use std::marker::PhantomData;

use frogbit_parallel::checkpoint::Checkpoint;
use frogbit_search::best_first::Priority;
use frogbit_search::layered::{self, Beam, Layered};
use frogbit_search::{
    BigUint, Form, Heuristic, Line, Outcome, Problem, Purpose, Puzzle, Ranked, Stop, Total,
    Visitor, checked_cost, has_unit_costs,
};

use crate::beam::{beam, widening_beam};
use crate::best_first::{best_first, proved};
use crate::deepening::Deepening;
use crate::depth_first::{DepthFirst, Found};
use crate::shortest::{count_cheapest, shortest};
use crate::{CheckpointError, Halt, LongRun, Run, Shard, Strategy};

/// A shortest game, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortest<G> {
    /// One of them, or `None` if no game wins.
    pub game: Option<G>,
    /// Their number.
    pub count: BigUint,
}

impl Run {
    /// Looks for a game of at most `ceiling` moves. The report has its cost and its start.
    pub fn find<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        strategy: Strategy,
        ceiling: usize,
    ) -> Outcome<Q::Game> {
        self.outcome::<Q>(
            self.specialise(problem, Finder(Query::new(self, heuristic, ceiling), strategy)),
        )
    }

    /// Looks for any game of at most `ceiling` moves, as [`Search::solve`](crate::Search::solve) does.
    pub fn solve<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        ceiling: usize,
    ) -> Outcome<Q::Game> {
        self.find(problem, heuristic, problem.specialise(StrategyForAnyGame), ceiling)
    }

    /// Looks for a cheapest game of at most `ceiling` moves, as
    /// [`Search::shortest`](crate::Search::shortest) does.
    pub fn shortest<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        ceiling: usize,
    ) -> Outcome<Q::Game> {
        self.outcome::<Q>(self.specialise(problem, Cheapest(Query::new(self, heuristic, ceiling))))
    }

    /// [`Strategy::Deepening`] as a long run. In a shard, the outcome speaks only of that share.
    /// `subject` must name the problem exactly, since it tells its checkpoint from others.
    pub fn shortest_long<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        ceiling: usize,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<Option<Q::Game>>, CheckpointError> {
        let within =
            if ceiling == usize::MAX { String::new() } else { format!(" within {ceiling} moves") };
        let question = format!("shortest{within} by deepening");
        let checkpoint = self.checkpoint(problem, &question, (long, subject))?;
        let query = Query::new(self, heuristic, ceiling);
        let found = self.specialise(problem, Deepener { query, shard: long.shard, checkpoint });
        let found = Halt::sort(found.map_err(Halt::from).flatten())?;
        Ok(self.outcome::<Q>(Ok(Outcome::of(found, true))).into_result())
    }

    /// Counts the cheapest games: breadth first, or by A* if moves have costs.
    pub fn count_shortest<Q: Problem>(&self, problem: &Q) -> Total<Shortest<Q::Game>> {
        let (game, count) = self.specialise(problem, AllCheapest(self))??;
        game.iter().for_each(|game| proved(game.cost, self));
        Ok(Shortest {
            game: self.outcome::<Q>(Ok(Outcome::of(Ok(game), true))).into_result()?,
            count,
        })
    }

    /// Takes the game out of its line, and notes the rest for the report.
    fn outcome<Q: Problem>(&self, found: Result<Outcome<Line<Q::Move>>, Stop>) -> Outcome<Q::Game> {
        let checked = found.and_then(|outcome| {
            outcome.game().map_or(Ok(0), |line| checked_cost(line.cost)).map(|_| outcome)
        });
        let outcome = checked.unwrap_or_else(|reason| Outcome::Stopped { reason });
        self.monitor().note_game(outcome.game().map(|line| (line.cost, line.start)));
        outcome.map(|line| line.moves.into())
    }
}

/// `outcome`, without its proof if its own game shows the puzzle's bound to be false.
fn checked_proof<P: Puzzle>(
    puzzle: &P,
    mut outcome: Outcome<Line<P::Move>>,
    run: &Run,
) -> Outcome<Line<P::Move>> {
    if let Outcome::Solved { game, proven: proven @ true } = &mut outcome
        && !game.respects_bounds(puzzle)
    {
        *proven = false;
        // A position that a stop interrupted has no bound, true or false.
        if run.monitor().check_uninterrupted().is_ok() {
            run.monitor().refute_bound();
        }
    }
    outcome
}

/// The same for an answer that has no way to give a game without calling it cheapest.
fn refuse_false_bound<P: Puzzle>(puzzle: &P, game: Option<Line<P::Move>>) -> Found<P::Move> {
    game.iter().all(|game| game.respects_bounds(puzzle)).then_some(game).ok_or(Stop::FalseBound)
}

/// What every search for a game is given.
struct Query<'a, Q, H> {
    run: &'a Run,
    heuristic: &'a H,
    max_length: usize,
    problem: PhantomData<Q>,
}

impl<'a, Q: Problem, H: Heuristic<Q>> Query<'a, Q, H> {
    fn new(run: &'a Run, heuristic: &'a H, max_length: usize) -> Self {
        Self { run, heuristic, max_length, problem: PhantomData }
    }

    fn order(&self, purpose: Purpose) -> Ranked<'a, Q, H> {
        Ranked::new(self.heuristic, self.run.seed(), purpose)
    }
}

struct Finder<'a, Q, H>(Query<'a, Q, H>, Strategy);

impl<'q, Q: Problem, H: Heuristic<Q>> Visitor<'q, Q> for Finder<'_, Q, H> {
    type Output = Outcome<Line<Q::Move>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(query @ Query { run, heuristic, max_length, .. }, strategy), puzzle): (_, &P) =
            (self, puzzle.borrow());
        let (siblings, layer) = (query.order(Purpose::Siblings), query.order(Purpose::Beam));
        let depth_first = DepthFirst { puzzle, max_length };
        let outcome = match strategy {
            Strategy::DepthFirst => Outcome::of(depth_first.first(siblings.get(), run), false),
            Strategy::Greedy => Outcome::of(depth_first.greedy(siblings.get(), run), false),
            Strategy::Restarts => {
                let found = depth_first.restarts(run, |run, search| {
                    search(Ranked::new(heuristic, run.seed(), Purpose::Restarts).get())
                });
                Outcome::of(found, false)
            }
            Strategy::Deepening => {
                let deepening = Deepening::new(puzzle, siblings.get(), max_length, true, run);
                let least = deepening.least();
                Outcome::of(Halt::unsaved(deepening.search(least, None, None)), true)
            }
            Strategy::BreadthFirst => beam(puzzle, None, usize::MAX, max_length, run),
            Strategy::Beam(width) => beam(puzzle, layer.get(), width, max_length, run),
            Strategy::WideningBeam => widening_beam(puzzle, layer.get(), max_length, run),
            Strategy::AStar => best_first(puzzle, Priority::Weighted(100), max_length, run),
            Strategy::WeightedAStar { percent } => {
                best_first(puzzle, Priority::Weighted(percent.max(100)), max_length, run)
            }
            Strategy::BestFirst => best_first(puzzle, Priority::Greedy, max_length, run),
        };
        checked_proof(puzzle, outcome, run)
    }
}

struct StrategyForAnyGame;

impl<'q, Q: Problem> Visitor<'q, Q> for StrategyForAnyGame {
    type Output = Strategy;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Strategy {
        let puzzle: &P = puzzle.borrow();
        match P::REPEATS {
            false => Strategy::DepthFirst,
            true if puzzle.starts().into_iter().any(|start| puzzle.bound(&start) > Some(0)) => {
                Strategy::BestFirst
            }
            true => Strategy::BreadthFirst,
        }
    }
}

struct Cheapest<'a, Q, H>(Query<'a, Q, H>);

impl<'q, Q: Problem, H: Heuristic<Q>> Visitor<'q, Q> for Cheapest<'_, Q, H> {
    type Output = Outcome<Line<Q::Move>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(query @ Query { run, max_length, .. }), puzzle): (_, &P) =
            (self, puzzle.borrow());
        let outcome = shortest(puzzle, query.order(Purpose::Siblings).get(), max_length, run);
        checked_proof(puzzle, outcome, run)
    }
}

struct Deepener<'a, Q, H> {
    query: Query<'a, Q, H>,
    shard: Option<Shard>,
    checkpoint: Option<Checkpoint>,
}

impl<'q, Q: Problem, H: Heuristic<Q>> Visitor<'q, Q> for Deepener<'_, Q, H> {
    type Output = Result<Option<Line<Q::Move>>, Halt>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (&Query { run, max_length, .. }, order) =
            (&self.query, self.query.order(Purpose::Siblings));
        let deepening = Deepening::<P>::new(puzzle.borrow(), order.get(), max_length, true, run);
        let least = deepening.least();
        let found = deepening.search(least, self.shard, self.checkpoint)?;
        Ok(refuse_false_bound::<P>(puzzle.borrow(), found)?)
    }
}

struct AllCheapest<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for AllCheapest<'_> {
    type Output = Total<(Option<Line<Q::Move>>, BigUint)>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (puzzle, beam): (&P, _) =
            (puzzle.borrow(), Beam { width: usize::MAX, ceiling: usize::MAX });
        if !has_unit_costs(puzzle) {
            let (game, count) = count_cheapest(puzzle, self.0)?;
            return Ok((refuse_false_bound(puzzle, game)?, count));
        }
        layered::search(puzzle, None, beam, self.0.monitor(), self.0)
            .map(|Layered { game, ways, .. }| (game, ways))
    }
}
