//! Enforces the limits of a running search, without a shared counter or clock read for each node.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::memory::Account;
use crate::puzzle::state_bytes;
use crate::{Cancel, Lease, Limits, OnProgress, Progress, Puzzle, Report, Stats, Stop};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The shared books of one running search. Clones keep the same books.
#[derive(Clone, Debug)]
pub struct Monitor {
    books: Arc<Books>,
    slice: Option<Arc<Budget>>,
    is_part: bool,
    is_timed: bool,
    pause: Option<Instant>,
}

#[derive(Debug)]
struct Books {
    started: Instant,
    time: Duration,
    work: Budget,
    states: AtomicU64,
    memory: Arc<Account>,
    /// Under the default limit, a full table must not use up what each search is granted unasked.
    table_memory: Arc<Account>,
    cancel: Cancel,
    interruption: OnceLock<Stop>,
    on_progress: Option<OnProgress>,
    progress: Mutex<Progress>,
}

#[derive(Debug)]
struct Budget {
    spent: AtomicU64,
    limit: u64,
}

impl Budget {
    fn new(limit: u64) -> Self {
        Self { spent: AtomicU64::new(0), limit }
    }

    fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.load(Relaxed))
    }
}

impl Monitor {
    /// Starts the clock.
    pub fn start(limits: &Limits, on_progress: Option<OnProgress>) -> Self {
        let memory = Arc::new(Account::new(limits.memory));
        let books = Books {
            started: Instant::now(),
            time: limits.time.unwrap_or(Duration::MAX),
            work: Budget::new(limits.nodes.unwrap_or(u64::MAX)),
            states: AtomicU64::new(0),
            table_memory: limits
                .memory
                .map_or_else(|| Arc::new(Account::new(None)), |_| memory.clone()),
            memory,
            cancel: limits.cancel.clone(),
            interruption: OnceLock::new(),
            on_progress,
            progress: Mutex::default(),
        };
        Self { books: Arc::new(books), slice: None, is_part: false, is_timed: true, pause: None }
    }

    /// The same books, for an attempt that may make at most `nodes` nodes.
    pub fn slice(&self, nodes: u64) -> Self {
        Self { slice: Some(Arc::new(Budget::new(nodes))), ..self.clone() }
    }

    /// The same books, for an attempt whose time is up at `pause`.
    pub fn until(&self, pause: Instant) -> Self {
        Self { pause: Some(pause), ..self.clone() }
    }

    /// Whether a stop is a pause, after which the work goes on.
    pub fn pauses(&self) -> bool {
        self.pause.is_some()
    }

    /// The same books, for searches of parts of the problem. What they prove is not recorded.
    pub fn for_part(&self) -> Self {
        Self { is_part: true, ..self.clone() }
    }

    /// The same, for a linear-time construction, which the time limit does not interrupt.
    pub fn for_construction(&self) -> Self {
        Self { is_timed: false, ..self.for_part() }
    }

    /// Fails if a limit on time or nodes was reached, or the search was cancelled.
    pub fn check(&self) -> Result<(), Stop> {
        let books = &*self.books;
        let elapsed = books.started.elapsed();
        if books.on_progress.is_some()
            && let Ok(mut progress) = books.progress.try_lock()
            && elapsed >= progress.elapsed + PROGRESS_INTERVAL
        {
            self.publish(&mut progress);
        }
        if books.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if elapsed >= books.time && self.is_timed
            || self.pause.is_some_and(|pause| books.started + elapsed >= pause)
        {
            Err(Stop::Time)
        } else if self.nodes_left() == 0 {
            Err(Stop::Nodes)
        } else {
            Ok(())
        }
    }

    /// For a puzzle that takes long over one position: whether to give it up, because time is up or
    /// the search was cancelled. Once told so, the puzzle may call any position lost, and the search
    /// reports only the stop.
    pub fn interrupts(&self) -> bool {
        let stop = if self.books.cancel.is_cancelled() {
            Stop::Cancelled
        } else if self.is_timed && self.books.started.elapsed() >= self.books.time {
            Stop::Time
        } else {
            return false;
        };
        self.books.interruption.get_or_init(|| stop);
        true
    }

    /// Fails if a position was given up, after which nothing may be proved or saved.
    pub fn check_uninterrupted(&self) -> Result<(), Stop> {
        self.books.interruption.get().map_or(Ok(()), |&stop| Err(stop))
    }

    /// Counts `nodes` more nodes.
    pub fn add_nodes(&self, nodes: u64) {
        for budget in self.budgets() {
            budget.spent.fetch_add(nodes, Relaxed);
        }
    }

    /// Counts `states` more frontier states. They spend the node limit too.
    pub fn add_states(&self, states: u64) {
        self.add_nodes(states);
        self.books.states.fetch_add(states, Relaxed);
    }

    /// An empty share of the search's memory.
    pub fn lease(&self) -> Lease {
        Lease::new(self.books.memory.clone())
    }

    /// The same, for memory that the search can do without.
    pub(crate) fn table_lease(&self) -> Lease {
        Lease::new(self.books.table_memory.clone())
    }

    /// Announces a game of `length` moves, if it is the shortest so far.
    pub fn found(&self, length: usize) {
        let mut progress = self.progress();
        if progress.best.is_none_or(|best| length < best) {
            progress.best = Some(length);
            self.publish(&mut progress);
        }
    }

    /// Records a proof that no game is shorter than `length`.
    pub fn proved(&self, length: usize) {
        let mut progress = self.progress();
        let holds = !self.is_part && self.check_uninterrupted().is_ok();
        progress.bound = progress.bound.max(holds.then_some(length));
    }

    /// The greatest length given to [`Monitor::proved`].
    pub fn bound(&self) -> Option<usize> {
        self.progress().bound
    }

    /// `outcome`, with what the search has cost so far.
    pub fn report<T>(&self, outcome: T, threads: usize) -> Report<T> {
        let stats = Stats { threads, ..self.stats() };
        Report { outcome, bound: self.bound(), cut_short: None, stats }
    }

    fn stats(&self) -> Stats {
        let states = self.books.states.load(Relaxed);
        let nodes = self.books.work.spent.load(Relaxed).saturating_sub(states);
        Stats { nodes, states, elapsed: self.books.started.elapsed(), threads: 1 }
    }

    fn budgets(&self) -> impl Iterator<Item = &Budget> {
        std::iter::once(&self.books.work).chain(self.slice.as_deref())
    }

    fn nodes_left(&self) -> u64 {
        self.budgets().map(Budget::left).fold(u64::MAX, u64::min)
    }

    fn progress(&self) -> std::sync::MutexGuard<'_, Progress> {
        // A callback that panicked is already on its way to the caller.
        self.books.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, progress: &mut Progress) {
        if let Some(OnProgress(callback)) = &self.books.on_progress {
            let Stats { nodes, states, elapsed, .. } = self.stats();
            *progress = Progress { nodes, states, elapsed, ..*progress };
            callback(progress);
        }
    }
}

/// One thread's count of nodes, added to the [`Monitor`] every so often and when dropped.
#[derive(Debug)]
pub struct Meter {
    monitor: Monitor,
    unreported: u64,
    interval: u64,
    /// The nodes that the limit allowed at the last check.
    left: u64,
}

impl Meter {
    /// A meter that is due about once a millisecond, going by the size of a position.
    pub fn new<P: Puzzle>(monitor: &Monitor, puzzle: &P) -> Self {
        let interval = ((1 << 18) / state_bytes(puzzle)).clamp(1, 4096) as u64;
        Self { monitor: monitor.clone(), unreported: 0, interval, left: monitor.nodes_left() }
    }

    /// Counts `nodes` more nodes.
    #[inline]
    pub fn add(&mut self, nodes: u64) {
        self.unreported += nodes;
    }

    /// Whether it is time for [`Meter::check`].
    #[inline]
    pub fn is_due(&self) -> bool {
        self.unreported >= self.interval.min(self.left)
    }

    /// The nodes that the limit still allows, as far as this thread knows.
    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.left.saturating_sub(self.unreported)
    }

    /// `width`, narrowed near the node limit so that one batch does not go far past it.
    #[inline]
    pub(crate) fn affordable(&self, width: usize) -> usize {
        (width as u64).min(self.nodes_left() / 8 + 1) as usize
    }

    /// Reports the count, and checks the limits.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.flush();
        self.monitor.check()
    }

    pub(crate) fn flush(&mut self) {
        self.monitor.add_nodes(std::mem::take(&mut self.unreported));
        self.left = self.monitor.nodes_left();
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.flush();
    }
}
