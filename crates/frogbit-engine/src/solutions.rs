//! A lazy iterator over every winning game.

use std::borrow::Borrow;

use frogbit_search::dfs::{Dfs, Event, Find, Plan, Root, SimplePaths, Traversal};
use frogbit_search::{
    AnyOrder, Form, Heuristic, Line, Problem, Purpose, Puzzle, Ranked, Reservation, Stats, Stop,
    Visitor, checked_cost,
};

use crate::Run;
use crate::depth_first::{DepthFirst, Found};
use crate::scratch::Charged;

type Games<'q, M> = Box<dyn Iterator<Item = Result<Line<M>, Stop>> + 'q>;

/// Every winning game, in the heuristic's order, found on the caller's thread as it is asked for.
///
/// If a limit ends the list early, its last item says so.
pub struct Solutions<'q, Q: Problem> {
    games: Games<'q, Q::Move>,
    run: Run,
    last: Option<(usize, u64)>,
    _scratch: Reservation,
}

impl<Q: Problem> Solutions<'_, Q> {
    /// The place among the puzzle's starts of that of the last game.
    pub fn start(&self) -> Option<usize> {
        self.last.map(|(start, _)| start)
    }

    /// The cost of the last game.
    pub fn cost(&self) -> Option<u64> {
        self.last.map(|(_, cost)| cost)
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.run.report(()).stats
    }
}

impl<Q: Problem> Iterator for Solutions<'_, Q> {
    type Item = Result<Q::Game, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.games.next()?.map(|line| {
            self.last = Some((line.start, line.cost));
            line.moves.into()
        }))
    }
}

impl Run {
    /// Lists the games of at most `ceiling` moves.
    pub fn solutions<'q, Q: Problem, H: Heuristic<Q> + 'q>(
        &self,
        problem: &'q Q,
        heuristic: H,
        ceiling: usize,
    ) -> Solutions<'q, Q> {
        let run = self.alone();
        let visitor = Lister { run: run.clone(), heuristic, ceiling };
        let start = |()| problem.specialise(Charged { run: &run, visitor });
        let (games, _scratch) = match run.check_setup(problem).and_then(start) {
            Ok(started) => started,
            Err(stop) => (Box::new(std::iter::once(Err(stop))) as _, run.monitor().reserve()),
        };
        Solutions { games, run, last: None, _scratch }
    }
}

struct Lister<H> {
    run: Run,
    heuristic: H,
    ceiling: usize,
}

impl<'q, Q: Problem + 'q, H: Heuristic<Q> + 'q> Visitor<'q, Q> for Lister<H> {
    type Output = Games<'q, Q::Move>;

    fn visit<P: Form<Q> + 'q>(self, owner: impl Borrow<P> + 'q) -> Self::Output {
        let Self { run, heuristic, ceiling } = self;
        let puzzle: &P = owner.borrow();
        let mut search = Some(Search::new(puzzle, ceiling, &run));
        Box::new(std::iter::from_fn(move || {
            let order = Ranked::new(&heuristic, run.seed(), Purpose::Siblings);
            let next = search
                .as_mut()?
                .as_mut()
                .map_err(|stop| *stop)
                .and_then(|search| search.next(owner.borrow(), order.get()));
            let next = run.monitor().check_uninterrupted().and(next).transpose();
            let next = next.map(|line| line.and_then(|line| checked_cost(line.cost).map(|_| line)));
            search.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        }))
    }
}

enum Search<P: Puzzle> {
    Tree(Box<Dfs<P, Find>>),
    Graph(Box<SimplePaths<P>>),
}

impl<P: Puzzle> Search<P> {
    fn new(puzzle: &P, max_length: usize, run: &Run) -> Result<Self, Stop> {
        if P::REPEATS {
            return Ok(Self::Graph(SimplePaths::new(puzzle, max_length, run.monitor())?.into()));
        }
        let (roots, depth_first) =
            (Root::starts(puzzle, run.monitor())?, DepthFirst { puzzle, max_length });
        let plan = Plan { duplicates: depth_first.duplicates(run), ..Plan::default() };
        Ok(Self::Tree(Dfs::new(puzzle, depth_first.question(), roots, &plan, run.monitor()).into()))
    }

    fn next(&mut self, puzzle: &P, order: AnyOrder<P>) -> Found<P::Move> {
        let dfs = match self {
            Self::Graph(paths) => return paths.next(puzzle, order, None),
            Self::Tree(dfs) => dfs,
        };
        loop {
            match dfs.advance(puzzle, order) {
                Event::Goal(line) => return Ok(Some(line)),
                Event::Finished => return Ok(None),
                Event::Paused => dfs.check(puzzle)?,
            }
        }
    }
}
