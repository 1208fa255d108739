//! The builder that runs the generic strategies.

use std::borrow::Borrow;
use std::time::Duration;

use frogbit_search::{
    BigUint, Cancel, Form, Heuristic, OnProgress, Outcome, Problem, Progress, Report, Total,
    Visitor, Warnsdorff,
};

use crate::{Run, Settings, Shortest, Solutions, Strategy};

/// A search of any puzzle, with no limits and on all threads unless told otherwise.
#[derive(Debug)]
#[must_use]
pub struct Search<'q, Q, H = Warnsdorff> {
    problem: &'q Q,
    heuristic: H,
    settings: Settings,
    max_length: usize,
}

impl<'q, Q: Problem> Search<'q, Q> {
    /// A search of `problem` in Warnsdorff order.
    pub fn new(problem: &'q Q) -> Self {
        Self {
            problem,
            heuristic: Warnsdorff,
            settings: Settings::default(),
            max_length: usize::MAX,
        }
    }
}

impl<'q, Q: Problem, H: Heuristic<Q>> Search<'q, Q, H> {
    /// Orders moves, and ranks a beam, by `heuristic`.
    pub fn order_by<G: Heuristic<Q>>(self, heuristic: G) -> Search<'q, Q, G> {
        let Self { problem, settings, max_length, .. } = self;
        Search { problem, heuristic, settings, max_length }
    }

    /// Replaces all the settings at once.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Looks only for games of at most `moves` moves. The counts and perft are not affected.
    pub fn max_length(self, moves: usize) -> Self {
        Self { max_length: moves, ..self }
    }

    /// Stops after `time`.
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.settings.limits.time = Some(time);
        self
    }

    /// Stops after about `nodes` nodes.
    pub fn node_limit(mut self, nodes: u64) -> Self {
        self.settings.limits.nodes = Some(nodes);
        self
    }

    /// Uses at most `bytes` bytes.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.settings.limits.memory = Some(bytes);
        self
    }

    /// Stops when `cancel` is cancelled.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.settings.limits.cancel = cancel.clone();
        self
    }

    /// Calls `callback` ten times a second.
    pub fn on_progress(mut self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.settings.on_progress = Some(OnProgress::new(callback));
        self
    }

    /// Uses at most `threads` threads of the current rayon pool.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Seeds every random choice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Lets the table grow to at most `bytes`. With 0 there is no table.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.settings.table_bytes = Some(bytes);
        self
    }

    /// Looks for a game by `strategy`.
    pub fn find(&self, strategy: Strategy) -> Report<Outcome<Q::Game>> {
        self.run(|run| run.find(self.problem, &self.heuristic, strategy, self.max_length))
    }

    /// Looks for any game: depth first, or breadth first where positions repeat.
    pub fn solve(&self) -> Report<Outcome<Q::Game>> {
        self.find(self.unless_repeating(Strategy::DepthFirst))
    }

    /// Looks for a shortest game: by deepening, or breadth first where positions repeat.
    pub fn shortest(&self) -> Report<Outcome<Q::Game>> {
        self.find(self.unless_repeating(Strategy::Deepening))
    }

    /// Counts the winning games. Where positions repeat, it counts those that never come back to one.
    pub fn count(&self) -> Report<Total<BigUint>> {
        self.run(|run| run.count(self.problem))
    }

    /// Counts the shortest games.
    pub fn count_shortest(&self) -> Report<Total<Shortest<Q::Game>>> {
        self.run(|run| run.count_shortest(self.problem))
    }

    /// Counts the games of 0, 1, ... `depth` moves, with no table, symmetry or pruning.
    pub fn perft(&self, depth: u16) -> Report<Total<Vec<u64>>> {
        self.run(|run| run.perft(self.problem, depth))
    }

    /// Lists the winning games, lazily.
    pub fn solutions(self) -> Solutions<'q, Q>
    where
        H: 'q,
    {
        Run::start(&self.settings).solutions(self.problem, self.heuristic, self.max_length)
    }

    fn run<T>(&self, search: impl FnOnce(&Run) -> T) -> Report<T> {
        let run = Run::start(&self.settings);
        run.report(search(&run))
    }

    fn unless_repeating(&self, strategy: Strategy) -> Strategy {
        if self.problem.specialise(Repeats) { Strategy::BreadthFirst } else { strategy }
    }
}

struct Repeats;

impl<'q, Q: Problem> Visitor<'q, Q> for Repeats {
    type Output = bool;

    fn visit<P: Form<Q> + 'q>(self, _: impl Borrow<P> + 'q) -> bool {
        P::REPEATS
    }
}
