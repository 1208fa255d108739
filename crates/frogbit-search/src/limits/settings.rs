//! What a caller sets to bound and watch a search.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What every search can be told.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// When to stop.
    pub limits: Limits,
    /// The most threads of the current rayon pool to use. The default is all of them.
    pub threads: Option<usize>,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most bytes that the table may grow to, or 0 for no table. By default only the memory
    /// limit bounds it.
    pub table_bytes: Option<usize>,
    /// Called as the search goes.
    pub on_progress: Option<OnProgress>,
}

impl Settings {
    /// The time limit of the searches that would otherwise rarely end.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// These settings, with [`Settings::DEFAULT_TIME`] if they set no time.
    pub fn with_default_time(&self) -> Self {
        let mut settings = self.clone();
        settings.limits.time.get_or_insert(Self::DEFAULT_TIME);
        settings
    }
}

/// When a search must stop.
///
/// ```
/// use frogbit_search::{Limits, Monitor, Stop};
///
/// let monitor = Monitor::start(&Limits { nodes: Some(1000), ..Limits::default() }, None);
/// monitor.add_nodes(600);
/// assert_eq!(monitor.check(), Ok(()));
/// monitor.add_nodes(600);
/// assert_eq!(monitor.check(), Err(Stop::Nodes));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The time allowed. `None` takes the search's own default, and [`Duration::MAX`] is no limit.
    pub time: Option<Duration>,
    /// The nodes allowed. A search may finish the batch that it is making.
    pub nodes: Option<u64>,
    /// The bytes allowed. By default, all searches of the process share half of what is available.
    pub memory: Option<usize>,
    /// The folder for layers that do not fit in memory. By default it is that of the checkpoint, or else `/var/tmp`, or
    /// on Windows the folder for temporary files.
    pub scratch: Option<PathBuf>,
    /// A handle that stops the search from another thread.
    pub cancel: Cancel,
}

/// Stops every search that was given a clone of it.
///
/// ```
/// use frogbit_search::{Cancel, Limits, Monitor, Stop};
///
/// let cancel = Cancel::new();
/// let monitor = Monitor::start(&Limits { cancel: cancel.clone(), ..Limits::default() }, None);
/// std::thread::spawn(move || cancel.cancel()).join().unwrap();
/// assert_eq!(monitor.check(), Err(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the searches.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// A handle that is cancelled when `flag` is set, say by a signal handler.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes so far.
    pub nodes: u64,
    /// The frontier states so far.
    pub states: u64,
    /// The time so far.
    pub elapsed: Duration,
    /// The length of the best game so far.
    pub best: Option<usize>,
    /// In a search for the best score or the most moves, that of the best game so far.
    pub score: Option<i64>,
    /// The proven bound on the best length so far.
    pub bound: Option<usize>,
}

/// A callback, called ten times a second and at each better game, by one thread at a time.
#[derive(Clone)]
pub struct OnProgress(pub(crate) Arc<dyn Fn(&Progress) + Send + Sync>);

impl OnProgress {
    /// Wraps `callback`.
    pub fn new(callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self(Arc::new(callback))
    }
}

impl fmt::Debug for OnProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnProgress")
    }
}
