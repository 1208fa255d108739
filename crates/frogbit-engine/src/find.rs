//! The strategies that look for a game.

use std::borrow::Borrow;
use std::fmt::Display;
use std::marker::PhantomData;

use frogbit_parallel::checkpoint::CheckpointError;
use frogbit_parallel::{Searched, depth_first};
use frogbit_search::dfs::{Duplicates, Find, Plan, Root};
use frogbit_search::layered::{self, Layered};
use frogbit_search::{BigUint, Form, Heuristic, Outcome, Problem, Ranked, Stop, Total, Visitor};

use crate::deepening::deepen;
use crate::{Halt, LongRun, Run, Strategy};

/// The first width of a widening beam, and the factor by which it grows.
const FIRST_WIDTH: usize = 8;
const WIDENING: usize = 4;

/// A shortest game, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortest<G> {
    /// One of them, or `None` if no game wins.
    pub game: Option<G>,
    /// Their number.
    pub count: BigUint,
}

impl Run {
    /// Looks for a game of at most `ceiling` moves.
    pub fn find<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        strategy: Strategy,
        ceiling: usize,
    ) -> Outcome<Q::Game> {
        let finder = Finder { run: self, heuristic, strategy, ceiling, problem: PhantomData };
        let found = self.specialise(problem, finder);
        found.unwrap_or_else(|reason| Outcome::Stopped { reason }).map(Q::Game::from)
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
        let finder = Finder {
            run: self,
            heuristic,
            strategy: Strategy::Deepening,
            ceiling,
            problem: PhantomData,
        };
        let found = self.specialise(problem, Deepener { finder, long, subject });
        Halt::sort(found.map_err(Halt::from).flatten().map(|game| game.map(Q::Game::from)))
    }

    /// Counts the shortest games, breadth first.
    pub fn count_shortest<Q: Problem>(&self, problem: &Q) -> Total<Shortest<Q::Game>> {
        let Layered { game, ways, .. } = self.specialise(problem, AllLayers(self))??;
        game.iter().for_each(|game| self.monitor().proved(game.len()));
        Ok(Shortest { game: game.map(Q::Game::from), count: ways })
    }
}

struct AllLayers<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for AllLayers<'_> {
    type Output = Result<Layered<Q::Move>, Stop>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let plan = layered::Beam { width: usize::MAX, ceiling: usize::MAX };
        layered::search(puzzle.borrow(), None, plan, self.0.monitor(), self.0)
    }
}

struct Finder<'a, Q, H> {
    run: &'a Run,
    heuristic: &'a H,
    strategy: Strategy,
    ceiling: usize,
    problem: PhantomData<Q>,
}

impl<'q, Q: Problem, H: Heuristic<Q>> Visitor<'q, Q> for Finder<'_, Q, H> {
    type Output = Outcome<Vec<Q::Move>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let puzzle: &P = puzzle.borrow();
        match self.strategy {
            Strategy::DepthFirst => Outcome::of(self.depth_first(puzzle), false),
            Strategy::Deepening => {
                let order = Ranked::new(self.heuristic, self.run.seed(), false);
                Outcome::of(
                    Halt::unsaved(deepen(
                        puzzle,
                        order.get(),
                        self.ceiling,
                        (None, None),
                        self.run,
                    )),
                    true,
                )
            }
            Strategy::BreadthFirst => self.beam(puzzle, usize::MAX),
            Strategy::Beam(width) => self.beam(puzzle, width),
            Strategy::WideningBeam => self.widen(puzzle),
            Strategy::Greedy => Outcome::of(self.greedy(puzzle), false),
            Strategy::Restarts => Outcome::of(self.restart(puzzle), false),
        }
    }
}

struct Deepener<'a, Q, H> {
    finder: Finder<'a, Q, H>,
    long: &'a LongRun,
    subject: &'a dyn Display,
}

impl<'q, Q: Problem, H: Heuristic<Q>> Visitor<'q, Q> for Deepener<'_, Q, H> {
    type Output = Result<Option<Vec<Q::Move>>, Halt>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let Finder { run, heuristic, ceiling, .. } = self.finder;
        let within =
            if ceiling == usize::MAX { String::new() } else { format!(" within {ceiling} moves") };
        let checkpoint =
            self.long.checkpoint_of(&format!("shortest{within} by deepening"), self.subject)?;
        deepen::<P>(
            puzzle.borrow(),
            Ranked::new(heuristic, run.seed(), false).get(),
            ceiling,
            (self.long.shard, checkpoint),
            run,
        )
    }
}

type Found<M> = Result<Option<Vec<M>>, Stop>;

impl<Q: Problem, H: Heuristic<Q>> Finder<'_, Q, H> {
    /// One search from the start.
    fn probe<P: Form<Q>>(&self, puzzle: &P, run: &Run, plan: &Plan) -> Found<Q::Move> {
        let order = Ranked::new(self.heuristic, run.seed(), self.strategy == Strategy::Restarts);
        let tasks = vec![vec![Root::start(puzzle, run.monitor())]];
        let Searched { game, stop, .. } = depth_first(
            puzzle,
            order.get(),
            Find::within(self.ceiling),
            tasks,
            plan,
            run.context(),
        );
        if let (None, Some(stop)) = (&game, stop) { Err(stop) } else { Ok(game) }
    }

    fn depth_first<P: Form<Q>>(&self, puzzle: &P) -> Found<Q::Move> {
        let duplicates = self.run.duplicates(puzzle, &puzzle.start());
        let plan = Plan { symmetry: true, duplicates, ..Plan::default() };
        self.probe(puzzle, self.run, &plan)
    }

    fn greedy<P: Form<Q>>(&self, puzzle: &P) -> Found<Q::Move> {
        let duplicates = if P::REPEATS { Duplicates::OnPath } else { Duplicates::Ignored };
        let plan = Plan { greedy: true, duplicates, ..Plan::default() };
        self.probe(puzzle, &self.run.alone(), &plan)?.map(Some).ok_or(Stop::DiedOut)
    }

    fn restart<P: Form<Q>>(&self, puzzle: &P) -> Found<Q::Move> {
        let start = puzzle.start();
        // What one run proves lost stays lost, so the runs share a table.
        let plan = Plan { duplicates: self.run.duplicates(puzzle, &start), ..Plan::default() };
        let unit = 256 + 16 * u64::from(puzzle.bound(&start).unwrap_or(0));
        let mut attempt = 0;
        loop {
            let run = self.run.alone().reseeded(attempt).slice(unit * luby(attempt + 1));
            match self.probe(puzzle, &run, &plan) {
                Err(Stop::Nodes) => self.run.monitor().check()?,
                found => return found,
            }
            attempt += 1;
        }
    }

    fn beam<P: Form<Q>>(&self, puzzle: &P, width: usize) -> Outcome<Vec<Q::Move>> {
        let order = Ranked::new(self.heuristic, self.run.seed(), true);
        let plan = layered::Beam { width, ceiling: self.ceiling };
        match layered::search(
            puzzle,
            order.get().filter(|_| width < usize::MAX),
            plan,
            self.run.monitor(),
            self.run,
        ) {
            Ok(Layered { game: None, complete: false, .. }) => {
                Outcome::Stopped { reason: Stop::DiedOut }
            }
            // A beam that never dropped a position was a breadth-first search.
            Ok(Layered { game, complete, .. }) => {
                game.iter()
                    .filter(|_| complete)
                    .for_each(|game| self.run.monitor().proved(game.len()));
                Outcome::of(Ok(game), complete)
            }
            Err(reason) => Outcome::Stopped { reason },
        }
    }

    fn widen<P: Form<Q>>(&self, puzzle: &P) -> Outcome<Vec<Q::Move>> {
        let mut width = FIRST_WIDTH;
        loop {
            match self.beam(puzzle, width) {
                Outcome::Stopped { reason: Stop::DiedOut } => {
                    width = width.saturating_mul(WIDENING)
                }
                outcome => return outcome,
            }
        }
    }
}

/// Term `n`, from 1, of 1 1 2 1 1 2 4 ...: the restart schedule of Luby, Sinclair and Zuckerman.
fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn restarts_follow_the_luby_sequence() {
        let terms: Vec<_> = (1..=15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
