//! A lazy iterator over every winning game.

use frogbit_search::dfs::{Answer, Batching, Event, Find, Plan, Root, SimplePaths, Traversal};
use frogbit_search::kernel::Purpose;
use frogbit_search::puzzle::{Line, checked_cost};
use frogbit_search::{Heuristic, Problem, Stats, Stop};

use crate::query::{Query, length_limit};
use crate::{Run, depth_first};

/// Every winning game, in the heuristic's order, found on the caller's thread as it is asked for.
///
/// If a limit ends the list early, its last item says so.
pub struct Solutions<'q, Q: Problem> {
    /// `None` once the list has ended.
    search: Option<Result<Listing<'q, Q::Game>, Stop>>,
    run: Run,
    last: Option<Line>,
}

/// The lines, and what makes a game of each.
type Listing<'q, G> = (Lines<'q>, Box<dyn FnMut(&Line) -> Result<G, Stop> + 'q>);

self_cell::self_cell! {
    /// A search, with the kernel that it borrows.
    struct Lines<'q> {
        owner: Query<'q>,
        #[not_covariant]
        dependent: Lister,
    }
}

enum Lister<'k> {
    Tree(Box<dyn Traversal<'k, Find> + 'k>),
    Graph(Box<SimplePaths<'k>>),
}

impl<'k> Lister<'k> {
    fn new(query: &'k Query) -> Result<Self, Stop> {
        let (kernel, monitor) = (&query.kernel, query.run.monitor());
        let order = query.order(Purpose::Siblings);
        if query.shape.repeats {
            let paths = SimplePaths::new(kernel, order, query.max_length, monitor)?;
            return Ok(Self::Graph(paths.into()));
        }
        let roots = Root::starts(kernel, monitor)?;
        let plan = Plan {
            batching: Batching::Listing,
            order,
            duplicates: query.duplicates()?,
            ..Plan::default()
        };
        depth_first::question(query).traverse(kernel, roots, &plan, monitor).map(Self::Tree)
    }

    fn next(&mut self) -> Result<Option<Line>, Stop> {
        let dfs = match self {
            Self::Graph(paths) => return paths.next(None),
            Self::Tree(dfs) => dfs,
        };
        loop {
            match dfs.advance()? {
                Event::Goal(line) => return Ok(Some(line)),
                Event::Finished => return Ok(None),
                Event::Paused => dfs.check()?,
            }
        }
    }
}

impl<Q: Problem> Solutions<'_, Q> {
    /// The place among the puzzle's starts of that of the last game.
    pub fn start(&self) -> Option<usize> {
        self.last.as_ref().map(|line| line.start)
    }

    /// The cost of the last game.
    pub fn cost(&self) -> Option<u64> {
        self.last.as_ref().map(|line| line.cost)
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.run.report(()).stats
    }
}

impl<Q: Problem> Iterator for Solutions<'_, Q> {
    type Item = Result<Q::Game, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let next =
            self.search.as_mut()?.as_mut().map_err(|stop| *stop).and_then(|(lines, game_of)| {
                let Some(line) = lines.with_dependent_mut(|_, lister| lister.next())? else {
                    return Ok(None);
                };
                checked_cost(line.cost)?;
                game_of(self.last.insert(line)).map(Some)
            });
        self.search.take_if(|_| !matches!(next, Ok(Some(_))));
        next.transpose()
    }
}

impl Run {
    /// Lists the games of at most `max_length` moves, or with `None` all of them.
    pub fn solutions<'q, Q: Problem, H: Heuristic<Q> + 'q>(
        &self,
        problem: &'q Q,
        heuristic: H,
        max_length: impl Into<Option<usize>>,
    ) -> Solutions<'q, Q> {
        let run = self.alone();
        let query = Query::new(problem, heuristic, length_limit(max_length), &run);
        let lines = query.and_then(|query| Lines::try_new(query, |query| Lister::new(query)));
        // The games of a huge board take memory to set up, which only a search that began has found.
        let games = || Box::new(problem.games(run.monitor().reserve())) as _;
        let started = lines.map(|lines| (lines, games()));
        Solutions { search: Some(started), run, last: None }
    }
}
