//! `Search`: the builder through which users set limits and run a search.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use frogbit_search::{
    Answer, BigUint, Cancel, Heuristic, OnProgress, Outcome, Problem, Progress, Puzzle, Question,
    Report, Standard, Step, Total,
};

use crate::checkpoint::CheckpointError;
use crate::maximise::Maximising;
use crate::query::length_limit;
use crate::{Distances, Exploration, Run, Settings, Shortest, Solutions, Strategy};

/// A search of any puzzle, with no limits and on all threads unless told otherwise.
///
/// ```
/// use frogbit_engine::{Puzzle, Search};
///
/// /// A dial of ten digits.
/// struct Dial;
///
/// impl Puzzle for Dial {
///     type State = u64;
///     type Move = u64;
///
///     fn start(&self) -> u64 { 0 }
///     fn is_goal(&self, &digit: &u64) -> bool { digit == 7 }
///     fn moves(&self, _: &u64, visit: impl FnMut(u64)) { [1, 9].into_iter().for_each(visit) }
///     fn play(&self, digit: &u64, turn: u64) -> u64 { (digit + turn) % 10 }
///     fn key(&self, &digit: &u64) -> impl AsRef<[u64]> { [digit] }
/// }
///
/// let report = Search::new(&Dial).node_limit(1000).shortest();
/// assert_eq!(report.outcome.game(), Some(&vec![9, 9, 9]));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Search<'q, Q, H = Standard> {
    problem: &'q Q,
    heuristic: H,
    /// Whether the user chose the heuristic.
    is_ordered: bool,
    settings: Settings,
    max_length: Option<usize>,
    beam_width: Option<usize>,
}

impl<'q, Q: Problem> Search<'q, Q> {
    /// A search of `problem` in the [`Standard`] order.
    pub fn new(problem: &'q Q) -> Self {
        Self {
            problem,
            heuristic: Standard,
            is_ordered: false,
            settings: Settings::default(),
            max_length: None,
            beam_width: None,
        }
    }
}

impl<'q, Q: Problem, H: Heuristic<Q>> Search<'q, Q, H> {
    /// Orders moves, and ranks a beam, by `heuristic`.
    pub fn order_by<G: Heuristic<Q>>(self, heuristic: G) -> Search<'q, Q, G> {
        let Self { problem, settings, max_length, beam_width, .. } = self;
        Search { problem, heuristic, is_ordered: true, settings, max_length, beam_width }
    }

    /// [`Search::order_by`] for a closure, whose argument then needs no type.
    pub fn order_with<F: Fn(&Step<'_, Q>) -> f64 + Sync>(self, score: F) -> Search<'q, Q, F> {
        self.order_by(score)
    }

    /// Makes [`Search::maximise`] and [`Search::longest`] run one beam of this `width`, and no more.
    pub fn beam_width(self, width: usize) -> Self {
        Self { beam_width: Some(width), ..self }
    }

    /// Replaces all the settings at once.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Looks only for games of at most `moves` moves. Perft has its own depth, and is not affected.
    pub fn max_length(self, moves: usize) -> Self {
        Self { max_length: length_limit(moves), ..self }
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

    /// Spills what does not fit in memory to a file in `folder`. See [`Limits::scratch`](crate::Limits::scratch).
    pub fn scratch(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.limits.scratch = Some(folder.into());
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

    /// Looks for any game. With no order given, a built-in puzzle uses its own best method. Otherwise this is
    /// depth first, or where positions repeat best first if there is a bound, and else breadth first.
    pub fn solve(&self) -> Report<Outcome<Q::Game>> {
        self.own_game(Question::Game { max_length: self.max_length }).unwrap_or_else(|| {
            self.run(|run| run.solve(self.problem, &self.heuristic, self.max_length))
        })
    }

    /// Looks for a proven cheapest game. With no order given, a built-in puzzle uses its own best method,
    /// which at a limit or on a huge board may give a game unproven. Otherwise this is whichever of deepening, A* and
    /// breadth-first search the puzzle turns out to suit.
    pub fn shortest(&self) -> Report<Outcome<Q::Game>> {
        self.own_game(Question::Shortest { max_length: self.max_length }).unwrap_or_else(|| {
            self.run(|run| {
                run.shortest_in(self.problem, &self.heuristic, self.max_length, self.is_ordered)
            })
        })
    }

    /// Looks for the game with the best [score](Puzzle::score), of those that never come back to a position. The report has that score.
    ///
    /// It runs ever wider beams, so that the last ends near the limit on time or nodes, and gives the best game so far. With no limit it goes
    /// on until that is proven.
    pub fn maximise(&self) -> Report<Outcome<Q::Game>> {
        self.watch_maximise(|_, _| {})
    }

    /// The same, which shows each better game and its score to `on_game`.
    pub fn watch_maximise(&self, on_game: impl FnMut(&Q::Game, i64)) -> Report<Outcome<Q::Game>> {
        self.best(false, on_game)
    }

    /// [`Search::maximise`] for the most moves, whatever they score. With no order given, a built-in puzzle uses its own best method.
    pub fn longest(&self) -> Report<Outcome<Q::Game>> {
        let own = self
            .beam_width
            .is_none()
            .then(|| self.own_game(Question::Longest { max_length: self.max_length }));
        own.flatten().unwrap_or_else(|| self.best(true, |_, _| {}))
    }

    fn best(
        &self,
        is_by_length: bool,
        on_game: impl FnMut(&Q::Game, i64),
    ) -> Report<Outcome<Q::Game>> {
        let how = Maximising { is_by_length, max_length: self.max_length, width: self.beam_width };
        self.run(|run| run.maximise(self.problem, &self.heuristic, how, on_game))
    }

    /// Counts the winning games. Where positions repeat, it counts those that never come back to one.
    /// A built-in puzzle uses its own best method, unless there is a [`Search::max_length`].
    pub fn count(&self) -> Report<Total<BigUint>> {
        if let Some(moves) = self.max_length {
            return self.run(|run| run.count_within(self.problem, moves));
        }
        let Some(report) = self.own_answer(Question::Count) else {
            return self.run(|run| run.count(self.problem));
        };
        report.map(|answer| match answer {
            Answer::Count(total) => total,
            Answer::Game(_) => panic!("the puzzle's own solver gave a game for a count"),
        })
    }

    /// Counts the cheapest games.
    pub fn count_shortest(&self) -> Report<Total<Shortest<Q::Game>>> {
        self.run(|run| run.count_shortest_within(self.problem, self.max_length))
    }

    /// Counts the lines of play of 0, 1, ... `depth` moves, with no table, symmetry or pruning.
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

    fn own_game(&self, question: Question) -> Option<Report<Outcome<Q::Game>>> {
        if self.is_ordered {
            return None;
        }
        Some(self.own_answer(question)?.map(|answer| match answer {
            Answer::Game(outcome) => outcome,
            Answer::Count(_) => panic!("the puzzle's own solver gave a count for a game"),
        }))
    }

    fn own_answer(&self, question: Question) -> Option<Report<Answer<Q::Game>>> {
        // Left without a time, some solvers would take one of their own.
        let mut settings = self.settings.clone();
        settings.limits.time.get_or_insert(Duration::MAX);
        self.problem.answer(question, &settings)
    }

    fn run<T>(&self, search: impl FnOnce(&Run) -> T) -> Report<T> {
        let run = Run::start(&self.settings);
        run.report(search(&run))
    }
}

impl<'q, P: Puzzle, H: Heuristic<P>> Search<'q, P, H> {
    /// The number of positions at each distance from the starts, up to any [`Search::max_length`].
    pub fn explore(&self) -> Report<Exploration<'q, P::State>> {
        self.watch_explore(|_, _| {})
    }

    /// The same, which shows each distance and its count to `on_layer` as soon as that is known.
    pub fn watch_explore(
        &self,
        on_layer: impl FnMut(usize, u64),
    ) -> Report<Exploration<'q, P::State>> {
        self.run(|run| run.explore(self.problem, self.max_length, on_layer))
    }

    /// The same, saved at `checkpoint` as it goes, and resumed from there. The puzzle needs ranks or [`Puzzle::unpack`].
    /// `subject` must name it exactly, since that tells its checkpoint from others.
    pub fn explore_long(
        &self,
        checkpoint: impl AsRef<Path>,
        subject: impl Display,
        on_layer: impl FnMut(usize, u64),
    ) -> Result<Report<Exploration<'q, P::State>>, CheckpointError> {
        let (run, saved) =
            (Run::start(&self.settings), (checkpoint.as_ref(), &subject as &dyn Display));
        Ok(run.report(run.explore_long(self.problem, self.max_length, saved, on_layer)?))
    }

    /// The least cost from the starts to every position. Under
    /// [`Search::max_length`], only the ways of at most so many moves count.
    pub fn distances(&self) -> Report<Total<Distances<'q, P>>> {
        self.run(|run| run.distances_within(self.problem, self.max_length))
    }
}
