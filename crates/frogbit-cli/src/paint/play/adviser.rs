//! The engine's opinion of a position, formed on a thread of its own.

use std::sync::{Arc, OnceLock};

use frogbit::paint::{self, Game, Options, Position};
use frogbit::{Cancel, Outcome};

/// A search that is cancelled when this is dropped.
pub(super) struct Adviser {
    verdict: Arc<OnceLock<Outcome<Game>>>,
    cancel: Cancel,
}

impl Adviser {
    pub(super) fn start(position: Position) -> Self {
        let (options, verdict) = (Options::default(), Arc::<OnceLock<_>>::default());
        let adviser =
            Self { verdict: verdict.clone(), cancel: options.settings.limits.cancel.clone() };
        std::thread::spawn(move || {
            paint::solve(&position, &options).map(|report| verdict.set(report.outcome))
        });
        adviser
    }

    /// The outcome, once there is one.
    pub(super) fn verdict(&self) -> Option<&Outcome<Game>> {
        self.verdict.get()
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
