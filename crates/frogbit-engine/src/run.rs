//! `Run`: the limits, threads and statistics that one or more searches share.

use frogbit_parallel::Pool;
use frogbit_search::layered::Threads;
use frogbit_search::{Monitor, Report, Settings};

/// A search in progress. A solver that combines several strategies runs them all in one `Run`, so
/// that they share its limits and statistics.
///
/// ```
/// use frogbit_engine::{Run, Settings};
///
/// let run = Run::start(&Settings::default());
/// assert_eq!(run.map(&[1, 2, 3], |_, job| 2 * job), [2, 4, 6]);
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    monitor: Monitor,
    pool: Pool,
    seed: u64,
    table_bytes: usize,
}

impl Run {
    /// Starts the clock.
    pub fn start(settings: &Settings) -> Self {
        Self {
            monitor: Monitor::start(&settings.limits, settings.on_progress.clone()),
            pool: Pool(settings.threads),
            seed: settings.seed,
            table_bytes: settings.table_bytes.unwrap_or(usize::MAX),
        }
    }

    /// The same run on one thread.
    pub fn alone(&self) -> Self {
        Self { pool: Pool(Some(1)), ..self.clone() }
    }

    /// Calls `work` on each of `jobs`, dividing this run's threads among them.
    pub fn map<T: Sync, R: Send>(
        &self,
        jobs: &[T],
        work: impl Fn(&Self, &T) -> R + Sync,
    ) -> Vec<R> {
        let share = Self { pool: Pool(Some(self.threads() / jobs.len().max(1))), ..self.clone() };
        let mut results: Vec<_> = jobs.iter().map(|job| (job, None)).collect();
        self.for_each(&mut results, |(job, result)| *result = Some(work(&share, job)));
        results.into_iter().filter_map(|(_, result)| result).collect()
    }

    /// The same run for an attempt that stops after `nodes` more nodes.
    pub fn slice(&self, nodes: u64) -> Self {
        Self { monitor: self.monitor.slice(nodes), ..self.clone() }
    }

    /// The same run for searches of parts of the problem. What they prove is not recorded.
    pub fn for_part(&self) -> Self {
        Self { monitor: self.monitor.for_part(), ..self.clone() }
    }

    /// The same run for a linear-time construction, which the time limit does not interrupt.
    pub fn for_construction(&self) -> Self {
        Self { monitor: self.monitor.for_construction(), ..self.clone() }
    }

    /// The same run for work whose nodes do not spend the node limit. See [`Monitor::unmetered`].
    pub fn unmetered(&self) -> Self {
        Self { monitor: self.monitor.unmetered(), ..self.clone() }
    }

    /// The same run with another seed, one for each `attempt`. Attempt 0 keeps the seed.
    pub fn reseeded(&self, attempt: u64) -> Self {
        Self { seed: self.seed.wrapping_add(attempt << 32), ..self.clone() }
    }

    /// Its limits, counts and progress.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// `outcome`, with what the run has cost.
    pub fn report<T>(&self, outcome: T) -> Report<T> {
        self.monitor.report(outcome, self.threads())
    }

    pub(crate) fn pausing(&self) -> Self {
        Self { monitor: self.monitor.pausing(), ..self.clone() }
    }

    pub(crate) fn pool(&self) -> Pool {
        self.pool
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.table_bytes
    }
}

impl Threads for Run {
    fn threads(&self) -> usize {
        self.pool.threads()
    }

    fn together(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        self.pool.together(helpers, work);
    }
}
