//! Root splitting. Whenever a thread is idle, a busy one gives away the waiting subtrees nearest
//! its root. That balances any tree, however lopsided, and a small search never leaves its thread.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use frogbit_search::dfs::{Answer, Event, Plan, Root, Split, Task, Traversal};
use frogbit_search::kernel::Kernel;
use frogbit_search::layered::Threads;
use frogbit_search::puzzle::Line;
use frogbit_search::{Monitor, Reservation, Stop};

use crate::Pool;
use crate::helpers::{Helpers, with_helpers};

/// Sorts tasks into the order in which one thread would have searched them.
type Place = Vec<usize>;

/// An answer so far, and the work that is left.
pub struct Work<'k, Q> {
    /// The answer for all that was searched.
    pub answer: Q,
    /// The first game so far, in the order of the search, if the question seeks one.
    pub game: Option<Line>,
    /// The subtrees that are left. They all come before that game.
    pub tasks: Vec<Task<'k>>,
}

impl<'k, Q> Work<'k, Q> {
    /// The work of asking `question` about `tasks`.
    pub fn new(question: Q, tasks: Vec<Task<'k>>) -> Self {
        Self { answer: question, game: None, tasks }
    }
}

/// A depth-first search on the threads of a pool.
#[derive(Clone)]
pub struct TreeSearch<'k> {
    /// The puzzle.
    pub kernel: &'k Kernel<'k>,
    /// How the search goes.
    pub plan: Plan,
    /// Its threads.
    pub pool: Pool,
    /// Its limits.
    pub monitor: Monitor,
}

struct SharedSearch<'a, 'k, Q> {
    search: &'a TreeSearch<'k>,
    monitor: &'a Monitor,
    threads: usize,
    shared: Mutex<Shared<'k, Q>>,
}

struct Shared<'k, Q> {
    /// In the order of their places.
    queue: VecDeque<(Place, Task<'k>)>,
    /// The memory of the tasks that the search began with, until each is taken. The search that gives
    /// a task away has made room for it.
    first_tasks: Reservation,
    workers: usize,
    answer: Q,
    first_game: Option<(Place, Line)>,
    stop: Option<Stop>,
    /// Whether a task was dropped half way, so that the queue no longer holds all that is left.
    has_lost_work: bool,
}

impl<'k, Q> Shared<'k, Q> {
    fn enqueue(&mut self, place: Place, task: Task<'k>) {
        let before = self.queue.partition_point(|(other, _)| *other < place);
        self.queue.insert(before, (place, task));
    }

    fn beaten(&self, place: &Place) -> bool {
        self.first_game.as_ref().is_some_and(|(winner, _)| winner < place)
    }
}

impl<'k> TreeSearch<'k> {
    /// Does all of `work`. If it is stopped after it has found a game, it gives that game.
    pub fn finish<Q: Answer>(&self, work: Work<'k, Q>) -> Result<Work<'k, Q>, Stop> {
        let shared = self.search(work, &self.monitor);
        match shared.stop {
            Some(stop) if shared.first_game.is_none() => Err(stop),
            _ => Ok(Work { tasks: Vec::new(), ..shared.into_work() }),
        }
    }

    /// Does `work` until the limits of `turn`, which [pauses](Monitor::pauses), and gives what is left.
    /// It also gives the limit that was met, if any. It fails if it was stopped in a way that lost work.
    pub fn take_turn<Q: Answer>(
        &self,
        work: Work<'k, Q>,
        turn: &Monitor,
    ) -> Result<(Work<'k, Q>, Option<Stop>), Stop> {
        let shared = self.search(work, turn);
        match shared.stop {
            Some(stop) if shared.has_lost_work => Err(stop),
            stop => Ok((shared.into_work(), stop)),
        }
    }

    fn search<Q: Answer>(&self, work: Work<'k, Q>, monitor: &Monitor) -> Shared<'k, Q> {
        let (Work { answer, game, tasks }, shape) = (work, self.kernel.shape());
        let mut first_tasks = monitor.reserve();
        let stop = first_tasks.resize(tasks.iter().map(|task| Root::bytes_of(task, shape)).sum());
        let shared = Shared {
            first_game: game.map(|game| (vec![tasks.len()], game)),
            queue: tasks.into_iter().enumerate().map(|(index, task)| (vec![index], task)).collect(),
            first_tasks,
            workers: 1,
            answer,
            stop: stop.err(),
            has_lost_work: false,
        };
        let threads = self.pool.threads();
        let search = SharedSearch { search: self, monitor, threads, shared: Mutex::new(shared) };
        with_helpers(&|helpers| search.work(helpers));
        search.shared.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'k, Q> Shared<'k, Q> {
    fn into_work(mut self) -> Work<'k, Q> {
        self.queue.truncate(self.queue.partition_point(|(place, _)| !self.beaten(place)));
        Work {
            answer: self.answer,
            game: self.first_game.map(|(_, game)| game),
            tasks: self.queue.into_iter().map(|(_, task)| task).collect(),
        }
    }
}

impl<'k, Q: Answer> SharedSearch<'_, 'k, Q> {
    fn shared(&self) -> MutexGuard<'_, Shared<'k, Q>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, helpers: &Helpers) {
        let (_guard, TreeSearch { kernel, plan, .. }) = (StopOnPanic(self), self.search);
        while let Some((place, task, question)) = self.take() {
            let searched =
                question.traverse(kernel, task, plan, self.monitor).and_then(|mut dfs| {
                    let game = self.search(&mut *dfs, &place, helpers)?;
                    Ok((dfs.finish(), game))
                });
            let mut shared = self.shared();
            match searched {
                Ok((answer, game)) => {
                    shared.answer.join(answer);
                    if let Some(game) = game.filter(|_| !shared.beaten(&place)) {
                        shared.first_game = Some((place, game));
                    }
                }
                Err(stop) => (shared.stop, shared.has_lost_work) = (Some(stop), true),
            }
            // A run of small tasks never pauses, so the limits are checked here too.
            if !shared.queue.is_empty() {
                shared.stop = shared.stop.or(self.monitor.check().err());
            }
        }
    }

    fn take(&self) -> Option<(Place, Task<'k>, Q)> {
        let mut shared = self.shared();
        while shared.stop.is_none()
            && let Some((place, task)) = shared.queue.pop_front()
        {
            if let [_] = place[..] {
                shared.first_tasks.shrink_by(Root::bytes_of(&task, self.search.kernel.shape()));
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
        dfs: &mut dyn Traversal<'k, Q>,
        place: &Place,
        helpers: &Helpers,
    ) -> Result<Option<Line>, Stop> {
        // Work is stolen from the end, so a task that is stolen later comes earlier in the search.
        let mut number = usize::MAX;
        let mut give = |shared: &mut Shared<'k, Q>, tasks: Vec<Task<'k>>| {
            for task in tasks {
                number -= 1;
                shared.enqueue([&place[..], &[number]].concat(), task);
            }
        };
        loop {
            match dfs.advance()? {
                Event::Goal(game) => return Ok(Some(game)),
                Event::Finished => return Ok(None),
                Event::Paused => {}
            }
            let checked = dfs.check();
            let mut shared = self.shared();
            if shared.beaten(place) {
                return Ok(None);
            }
            shared.stop = shared.stop.or(checked.err());
            if shared.stop.is_some() {
                if self.monitor.pauses() {
                    give(&mut shared, dfs.split(Split::All));
                }
                return Ok(None);
            }
            if self.threads > 1 {
                give(&mut shared, dfs.split(Split::Overdue));
            }
            while shared.workers < self.threads {
                if shared.queue.is_empty() {
                    give(&mut shared, dfs.split(Split::Half));
                }
                if shared.queue.is_empty() {
                    break;
                }
                shared.workers += 1;
                helpers.recruit();
            }
        }
    }
}

/// Stops the other threads, so that a panic soon reaches the caller.
struct StopOnPanic<'a, 'b, 'k, Q: Answer>(&'a SharedSearch<'b, 'k, Q>);

impl<Q: Answer> Drop for StopOnPanic<'_, '_, '_, Q> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.shared().stop = Some(Stop::Cancelled);
        }
    }
}
