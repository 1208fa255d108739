//! A lazy iterator over every winning game.

use std::borrow::Borrow;

use frogbit_search::dfs::{Dfs, Event, Find, Plan, Root};
use frogbit_search::{Form, Heuristic, Problem, Ranked, Reservation, Stats, Stop, Visitor};

use crate::Run;
use crate::scratch::Charged;

type Games<'q, M> = Box<dyn Iterator<Item = Result<Vec<M>, Stop>> + 'q>;

/// Every winning game, in the heuristic's order, found on the caller's thread as it is asked for.
///
/// If a limit ends the list early, its last item says so.
pub struct Solutions<'q, Q: Problem> {
    games: Games<'q, Q::Move>,
    run: Run,
    _scratch: Reservation,
}

impl<Q: Problem> Solutions<'_, Q> {
    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.run.report(()).stats
    }
}

impl<Q: Problem> Iterator for Solutions<'_, Q> {
    type Item = Result<Q::Game, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.games.next()?.map(Q::Game::from))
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
        let (games, _scratch) = match problem.specialise(Charged { run: &run, visitor }) {
            Ok(started) => started,
            Err(stop) => (Box::new(std::iter::once(Err(stop))) as _, run.monitor().reserve()),
        };
        Solutions { games, run, _scratch }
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
        let root = Root::start(puzzle, run.monitor());
        let plan = Plan { duplicates: run.duplicates(puzzle, &root.state), ..Plan::default() };
        let mut dfs =
            Some(Dfs::new(puzzle, Find::within(ceiling), vec![root], &plan, run.monitor()));
        Box::new(std::iter::from_fn(move || {
            let (puzzle, order): (&P, _) =
                (owner.borrow(), Ranked::new(&heuristic, run.seed(), false));
            loop {
                match dfs.as_mut()?.advance(puzzle, order.get()) {
                    Event::Goal(game) => return Some(Ok(game)),
                    Event::Finished => {
                        dfs = None;
                        return run.monitor().check_uninterrupted().err().map(Err);
                    }
                    Event::Paused => {
                        if let Err(stop) = dfs.as_mut()?.check(puzzle) {
                            dfs = None;
                            return Some(Err(stop));
                        }
                    }
                }
            }
        }))
    }
}
