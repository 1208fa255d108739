//! Enforces the limits of a running search, without a shared counter or clock read for each node.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::memory::Account;
use super::scratch::LazyDisk;
use crate::{
    Allowance, Cancel, Limits, OnProgress, Progress, Report, Reservation, Scratch, Stats, Stop,
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// [`Monitor::check_at`] looks at the limits once in so many turns of a loop.
const TURNS_FOR_A_CHECK: usize = 1 << 12;
/// Less memory than this is freed too quickly to hold up an answer.
const SLOW_TO_FREE: usize = 32 << 20;

/// The limits and counts of one running search, which its clones share.
///
/// ```
/// use frogbit_search::{Limits, Monitor, Stop};
///
/// let monitor = Monitor::start(&Limits { nodes: Some(10), ..Limits::default() }, None);
/// monitor.add_nodes(10);
/// assert_eq!(monitor.check(), Err(Stop::Nodes));
/// ```
#[derive(Clone, Debug)]
pub struct Monitor {
    shared: Arc<Shared>,
    slice: Option<Arc<NodeBudget>>,
    is_part: bool,
    is_timed: bool,
    /// Whether its nodes spend the node limit.
    is_metered: bool,
    /// Whether it stops at that limit.
    heeds_nodes: bool,
    pause: Option<Instant>,
    pauses: bool,
}

#[derive(Debug)]
struct Shared {
    started: Instant,
    time: Duration,
    work: NodeBudget,
    unmetered: AtomicU64,
    states: AtomicU64,
    memory: Arc<Account>,
    /// Under the default limit, a full table must not use up what each search is granted unasked.
    table_memory: Arc<Account>,
    disk: Arc<LazyDisk>,
    cancel: Cancel,
    on_progress: Option<OnProgress>,
    progress: Mutex<Progress>,
    /// The last game that was found.
    game: Mutex<Option<Noted>>,
    /// The limit that ended the search for a better game than that.
    cut_short: Mutex<Option<Stop>>,
    has_false_bound: AtomicBool,
    has_unrecorded_rules: AtomicBool,
}

/// What a report says of its game.
#[derive(Clone, Copy, Debug)]
pub struct Noted {
    /// See [`Report::start`].
    pub start: usize,
    /// See [`Report::cost`].
    pub cost: Option<u64>,
    /// See [`Report::score`].
    pub score: Option<i64>,
}

#[derive(Debug)]
struct NodeBudget {
    spent: AtomicU64,
    limit: u64,
}

impl NodeBudget {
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
        let shared = Shared {
            started: Instant::now(),
            time: limits.time.unwrap_or(Duration::MAX),
            work: NodeBudget::new(limits.nodes.unwrap_or(u64::MAX)),
            unmetered: AtomicU64::new(0),
            states: AtomicU64::new(0),
            table_memory: limits
                .memory
                .map_or_else(|| Arc::new(Account::new(None)), |_| memory.clone()),
            memory,
            disk: Arc::new(LazyDisk::new(limits.scratch.clone())),
            cancel: limits.cancel.clone(),
            on_progress,
            progress: Mutex::default(),
            game: Mutex::default(),
            cut_short: Mutex::default(),
            has_false_bound: false.into(),
            has_unrecorded_rules: false.into(),
        };
        Self {
            shared: Arc::new(shared),
            slice: None,
            is_part: false,
            is_timed: true,
            is_metered: true,
            heeds_nodes: true,
            pause: None,
            pauses: false,
        }
    }

    /// The same limits and counts, for an attempt that may make at most `nodes` nodes.
    pub fn slice(&self, nodes: u64) -> Self {
        Self { slice: Some(Arc::new(NodeBudget::new(nodes))), ..self.clone() }
    }

    /// The same limits and counts, for an attempt whose time is up at `pause`.
    pub fn until(&self, pause: Instant) -> Self {
        Self { pause: Some(pause), pauses: true, ..self.clone() }
    }

    /// The same limits and counts, for an attempt that pauses after `nodes` nodes.
    pub fn pausing_after(&self, nodes: u64) -> Self {
        self.slice(nodes).pausing()
    }

    /// The same limits and counts, for work that is saved when it is stopped.
    pub fn pausing(&self) -> Self {
        Self { pauses: true, ..self.clone() }
    }

    /// Whether a stop is a pause, after which the work goes on.
    pub fn pauses(&self) -> bool {
        self.pauses
    }

    /// The same limits and counts, for searches of parts of the problem. What they prove is not recorded.
    pub fn for_part(&self) -> Self {
        Self { is_part: true, ..self.clone() }
    }

    /// The same, for a linear-time construction, which the time limit does not interrupt.
    pub fn for_construction(&self) -> Self {
        Self { is_timed: false, ..self.for_part() }
    }

    /// The same, for work that cannot be saved half way and so must not meet the node limit again and
    /// again. Its nodes are reported, but do not spend that limit.
    pub fn unmetered(&self) -> Self {
        Self { is_metered: false, ..self.clone() }
    }

    /// The same, for work that must end at the same place on any number of threads. Its nodes spend the node limit, but
    /// only the caller stops it there.
    pub fn overdrawing(&self) -> Self {
        Self { heeds_nodes: false, ..self.clone() }
    }

    /// What its limits on nodes and time still allow.
    pub fn allowance(&self) -> Allowance {
        let shared = &*self.shared;
        let is_limited = self.budgets().any(|budget| budget.limit < u64::MAX);
        let time = (self.is_timed && shared.time < Duration::MAX)
            .then(|| shared.time.saturating_sub(shared.started.elapsed()));
        Allowance { nodes: is_limited.then(|| self.nodes_left()), time }
    }

    /// Fails if a limit on time or nodes was reached, or the search was cancelled.
    pub fn check(&self) -> Result<(), Stop> {
        let shared = &*self.shared;
        let elapsed = shared.started.elapsed();
        if shared.on_progress.is_some()
            && let Ok(mut progress) = shared.progress.try_lock()
            && elapsed >= progress.elapsed + PROGRESS_INTERVAL
        {
            self.publish(&mut progress);
        }
        if shared.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if elapsed >= shared.time && self.is_timed
            || self.pause.is_some_and(|pause| shared.started + elapsed >= pause)
        {
            Err(Stop::Time)
        } else if self.nodes_left() == 0 {
            Err(Stop::Nodes)
        } else {
            Ok(())
        }
    }

    /// [`Monitor::check`] for a long loop of cheap turns. Only one `turn` in a few thousand looks.
    #[inline]
    pub fn check_at(&self, turn: usize) -> Result<(), Stop> {
        if (turn + 1).is_multiple_of(TURNS_FOR_A_CHECK) { self.check() } else { Ok(()) }
    }

    /// For a long pass that spoils its data if it is stopped half way. It fails if time is up or the
    /// search was cancelled, and the data must then be dropped. It never fails if a stop is
    /// [a pause](Monitor::pauses), since the data is then still needed.
    pub fn check_unless_saved(&self) -> Result<(), Stop> {
        self.deadline().filter(|_| !self.pauses).map_or(Ok(()), Err)
    }

    /// Why the whole search must end, if that is for time or cancellation.
    fn deadline(&self) -> Option<Stop> {
        if self.shared.cancel.is_cancelled() {
            return Some(Stop::Cancelled);
        }
        (self.is_timed && self.shared.started.elapsed() >= self.shared.time).then_some(Stop::Time)
    }

    /// Drops the `data` of a search. Freeing gigabytes takes long, so if a limit has ended the whole
    /// search, that is left to another thread and the answer does not wait.
    pub fn discard(&self, data: impl Send + 'static) {
        if (self.shared.memory.held() >= SLOW_TO_FREE || self.shared.disk.is_open())
            && (self.deadline().is_some() || self.shared.work.left() == 0)
        {
            // Where no thread can be had, the data is dropped here.
            let _ = std::thread::Builder::new().spawn(move || drop(data));
        }
    }

    /// Fails if time is up or the search was cancelled. It is for work that cannot be taken up again
    /// half way, such as making one position of a huge board.
    pub fn check_deadline(&self) -> Result<(), Stop> {
        self.deadline().map_or(Ok(()), Err)
    }

    /// Counts `nodes` more nodes.
    pub fn add_nodes(&self, nodes: u64) {
        if !self.is_metered {
            self.shared.unmetered.fetch_add(nodes, Relaxed);
        }
        for budget in self.budgets() {
            budget.spent.fetch_add(nodes, Relaxed);
        }
    }

    /// Counts `states` more frontier states. They spend the node limit too.
    pub fn add_states(&self, states: u64) {
        self.add_nodes(states);
        self.shared.states.fetch_add(states, Relaxed);
    }

    /// An empty share of the search's memory.
    pub fn reserve(&self) -> Reservation {
        Reservation::new(self.shared.memory.clone())
    }

    /// The same, for memory that the search can do without.
    pub(crate) fn reserve_for_table(&self) -> Reservation {
        Reservation::new(self.shared.table_memory.clone())
    }

    /// A writer to the search's scratch file.
    pub fn scratch(&self) -> Scratch {
        Scratch::new(self.shared.disk.clone())
    }

    /// Puts the scratch file in `folder`, unless the limits name another.
    pub fn prefer_scratch(&self, folder: &Path) {
        self.shared.disk.prefer(folder);
    }

    /// Announces a game of `length` moves, if it is the shortest so far.
    pub fn found(&self, length: usize) {
        let mut progress = self.progress();
        if progress.best.is_none_or(|best| length < best) {
            progress.best = Some(length);
            self.publish(&mut progress);
        }
    }

    /// Announces a game with this `score`, which is the best so far.
    pub fn scored(&self, score: i64) {
        if !self.is_part {
            let mut progress = self.progress();
            progress.score = Some(score);
            self.publish(&mut progress);
        }
    }

    /// Records a proof that no game is shorter than `length`.
    pub fn proved(&self, length: usize) {
        let mut progress = self.progress();
        progress.bound = progress.bound.max((!self.is_part).then_some(length));
    }

    /// The greatest length given to [`Monitor::proved`].
    pub fn bound(&self) -> Option<usize> {
        self.progress().bound
    }

    /// Records that a game costs less than a lower bound said. The report then has no bound.
    pub fn refute_bound(&self) {
        self.shared.has_false_bound.store(true, Relaxed);
    }

    /// Sets [`Report::has_unrecorded_rules`].
    pub fn note_unrecorded_rules(&self) {
        self.shared.has_unrecorded_rules.store(true, Relaxed);
    }

    /// `outcome`, with what the search has cost so far.
    pub fn report<T>(&self, outcome: T, threads: usize) -> Report<T> {
        let stats = Stats { threads, ..self.stats() };
        let game = *self.game();
        let false_bound = self.shared.has_false_bound.load(Relaxed).then_some(Stop::FalseBound);
        let bound = self.bound().filter(|_| false_bound.is_none());
        let cut_short = false_bound.or(self.cut_short().filter(|_| game.is_some()));
        let has_unrecorded_rules = self.shared.has_unrecorded_rules.load(Relaxed);
        Report {
            outcome,
            bound,
            cost: game.and_then(|game| game.cost),
            score: game.and_then(|game| game.score),
            start: game.map(|game| game.start),
            cut_short,
            obstacle: None,
            has_unrecorded_rules,
            stats,
        }
    }

    /// Notes the game that a search gave, if any, for the report.
    pub fn note_game(&self, game: Option<Noted>) {
        if !self.is_part {
            *self.game() = game;
        }
    }

    /// Notes the limit that ended the search for a better game, if any, for the report.
    pub fn note_cut_short(&self, stop: Option<Stop>) {
        if !self.is_part {
            *self.cut_short() = stop;
        }
    }

    fn cut_short(&self) -> std::sync::MutexGuard<'_, Option<Stop>> {
        self.shared.cut_short.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn game(&self) -> std::sync::MutexGuard<'_, Option<Noted>> {
        self.shared.game.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        let states = self.shared.states.load(Relaxed);
        let work = self.shared.work.spent.load(Relaxed) + self.shared.unmetered.load(Relaxed);
        let nodes = work.saturating_sub(states);
        Stats { nodes, states, elapsed: self.shared.started.elapsed(), threads: 1 }
    }

    fn budgets(&self) -> impl Iterator<Item = &NodeBudget> {
        self.is_metered.then_some(&self.shared.work).into_iter().chain(self.slice.as_deref())
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.budgets().filter(|_| self.heeds_nodes).map(NodeBudget::left).fold(u64::MAX, u64::min)
    }

    fn progress(&self) -> std::sync::MutexGuard<'_, Progress> {
        // A callback that panicked is already on its way to the caller.
        self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, progress: &mut Progress) {
        if let Some(OnProgress(callback)) = &self.shared.on_progress {
            let Stats { nodes, states, elapsed, .. } = self.stats();
            *progress = Progress { nodes, states, elapsed, ..*progress };
            callback(progress);
        }
    }
}
