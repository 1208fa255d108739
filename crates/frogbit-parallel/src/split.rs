//! Root splitting. Whenever a thread is idle, a busy one gives away the waiting subtrees nearest
//! its root. That balances any tree, however lopsided, and a small search never leaves its thread.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use frogbit_search::dfs::{Answer, Event, Plan, Root, Task, Traversal};
use frogbit_search::layered::Threads;
use frogbit_search::{AnyOrder, Line, Monitor, Puzzle, Reservation, Stop};

use crate::Pool;
use crate::helpers::{Helpers, with_helpers};

/// Sorts tasks into the order in which one thread would have searched them.
type Place = Vec<usize>;

/// What a search over some tasks came to.
pub struct Searched<P: Puzzle, Q> {
    /// The answer for all that was searched.
    pub answer: Q,
    /// The first game in the order of the search, unless the search was stopped.
    pub game: Option<Line<P::Move>>,
    /// Why it ended early, if it did.
    pub stop: Option<Stop>,
    /// If the run pauses: the work that is left, before any game that was found.
    pub left: Vec<Task<P>>,
}

struct SharedSearch<'a, P: Puzzle, Q> {
    puzzle: &'a P,
    order: AnyOrder<'a, P>,
    plan: &'a Plan,
    monitor: &'a Monitor,
    threads: usize,
    shared: Mutex<Shared<P, Q>>,
}

struct Shared<P: Puzzle, Q> {
    /// In the order of their places.
    queue: VecDeque<(Place, Task<P>)>,
    /// The memory of the tasks that the search began with, until each is taken. The search that gives
    /// a task away has made room for it.
    first_tasks: Reservation,
    workers: usize,
    answer: Q,
    first_game: Option<(Place, Line<P::Move>)>,
    stop: Option<Stop>,
}

impl<P: Puzzle, Q> Shared<P, Q> {
    fn enqueue(&mut self, place: Place, task: Task<P>) {
        let before = self.queue.partition_point(|(other, _)| *other < place);
        self.queue.insert(before, (place, task));
    }

    fn beaten(&self, place: &Place) -> bool {
        self.first_game.as_ref().is_some_and(|(winner, _)| winner < place)
    }
}

/// Answers `question` for `tasks`, on the threads of `pool`.
#[inline(never)]
pub fn depth_first<P: Puzzle, Q: Answer<P>>(
    puzzle: &P,
    order: AnyOrder<P>,
    question: Q,
    tasks: Vec<Task<P>>,
    plan: &Plan,
    (pool, monitor): (Pool, &Monitor),
) -> Searched<P, Q> {
    let mut first_tasks = monitor.reserve();
    let stop =
        first_tasks.resize(tasks.iter().map(|task| Root::bytes_of(task, puzzle)).sum()).err();
    let queue = tasks.into_iter().enumerate().map(|(index, task)| (vec![index], task)).collect();
    let shared =
        Shared { queue, first_tasks, workers: 1, answer: question, first_game: None, stop };
    let search = SharedSearch {
        puzzle,
        order,
        plan,
        monitor,
        threads: pool.threads(),
        shared: Mutex::new(shared),
    };
    with_helpers(&|helpers| search.work(helpers));
    let mut shared = search.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut left = std::mem::take(&mut shared.queue);
    left.truncate(left.partition_point(|(place, _)| !shared.beaten(place)));
    let Shared { answer, first_game, stop, .. } = shared;
    let stop = monitor.check_uninterrupted().err().or(stop);
    Searched {
        answer,
        game: first_game.map(|(_, game)| game),
        stop,
        left: left.into_iter().map(|(_, task)| task).collect(),
    }
}

impl<P: Puzzle, Q: Answer<P>> SharedSearch<'_, P, Q> {
    fn shared(&self) -> MutexGuard<'_, Shared<P, Q>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, helpers: &Helpers) {
        let _guard = StopOnPanic(self);
        while let Some((place, task, question)) = self.take() {
            let mut dfs = question.traverse(self.puzzle, task, self.plan, self.monitor);
            let game = self.search(&mut *dfs, &place, helpers);
            let answer = dfs.finish(self.puzzle);
            let mut shared = self.shared();
            shared.answer.join(answer);
            if let Some(game) = game
                && !shared.beaten(&place)
            {
                shared.first_game = Some((place, game));
            }
            // A run of small tasks never pauses, so the limits are checked here too.
            if !shared.queue.is_empty() {
                shared.stop = shared.stop.or(self.monitor.check().err());
            }
        }
    }

    fn take(&self) -> Option<(Place, Task<P>, Q)> {
        let mut shared = self.shared();
        while shared.stop.is_none()
            && let Some((place, task)) = shared.queue.pop_front()
        {
            if let [_] = place[..] {
                shared.first_tasks.shrink_by(Root::bytes_of(&task, self.puzzle));
            }
            if !shared.beaten(&place) {
                return Some((place, task, shared.answer.fork()));
            }
        }
        shared.workers -= 1;
        None
    }

    fn search(
        &self,
        dfs: &mut dyn Traversal<P, Q>,
        place: &Place,
        helpers: &Helpers,
    ) -> Option<Line<P::Move>> {
        // Work is stolen from the end, so a task that is stolen later comes earlier in the search.
        let mut number = usize::MAX;
        let mut give = |shared: &mut Shared<P, Q>, task| {
            number -= 1;
            shared.enqueue([&place[..], &[number]].concat(), task);
        };
        loop {
            match dfs.advance(self.puzzle, self.order) {
                Event::Goal(game) => return Some(game),
                Event::Finished => return None,
                Event::Paused => {}
            }
            let checked = dfs.check(self.puzzle);
            let mut shared = self.shared();
            if shared.beaten(place) {
                return None;
            }
            shared.stop = shared.stop.or(checked.err());
            if shared.stop.is_some() {
                if self.monitor.pauses() {
                    dfs.split_all().into_iter().rev().for_each(|task| give(&mut shared, task));
                }
                return None;
            }
            while self.threads > 1
                && let Some(task) = dfs.split_overdue()
            {
                give(&mut shared, task);
            }
            while shared.workers < self.threads {
                if shared.queue.is_empty() {
                    let Some(task) = dfs.split(self.puzzle) else { break };
                    give(&mut shared, task);
                }
                shared.workers += 1;
                helpers.recruit();
            }
        }
    }
}

/// Stops the other threads, so that a panic soon reaches the caller.
struct StopOnPanic<'a, 'b, P: Puzzle, Q: Answer<P>>(&'a SharedSearch<'b, P, Q>);

impl<P: Puzzle, Q: Answer<P>> Drop for StopOnPanic<'_, '_, P, Q> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.shared().stop = Some(Stop::Cancelled);
        }
    }
}
