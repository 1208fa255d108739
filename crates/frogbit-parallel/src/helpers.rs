//! Sharing work among the threads of the current rayon pool.
//!
//! The caller always works, and helpers join it if and when the pool has a thread free. Unlike a
//! rayon scope it never waits for a helper that has not started, so a busy pool cannot hold up a
//! search or its limits.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A thread that sleeps takes some 50 microseconds to wake, so it first yields this often.
const SPINS: usize = 200;

type Work<'a> = &'a (dyn Fn(&Helpers) + Sync + 'a);

/// The threads that take part in one call of [`with_helpers`].
#[derive(Clone)]
pub(crate) struct Helpers(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// `None` once the call has ended.
    work: Option<Work<'static>>,
    /// The turns at the work that were asked for and not yet begun, and those in progress.
    wanted: usize,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
}

/// Calls `work`, and once more for each [`Helpers::recruit`]: on another thread if one is free in
/// time, and else on this one. A panic in any of them reaches the caller.
pub(crate) fn with_helpers(work: Work<'_>) {
    // SAFETY: only the lifetime changes. The reference is copied out of `State::work` under the lock,
    // with `running` raised for as long as the copy is used. This function cannot unwind before it
    // has seen `running` at 0 and cleared `State::work` under the same lock.
    let work = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
    let state = State { work: Some(work), wanted: 1, running: 0, panic: None };
    let helpers = Helpers(Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() }));
    let (mut state, mut spins) = (helpers.state(), 0);
    while state.wanted + state.running > 0 {
        state = if state.wanted > 0 {
            helpers.take_turn(state)
        } else if spins < SPINS {
            drop(state);
            spins += 1;
            std::thread::yield_now();
            helpers.state()
        } else {
            helpers.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
        };
    }
    state.work = None;
    if let Some(panic) = state.panic.take() {
        drop(state);
        resume_unwind(panic);
    }
}

impl Helpers {
    /// Asks for one more call of the work.
    pub(crate) fn recruit(&self) {
        self.state().wanted += 1;
        self.0.changed.notify_one();
        let helpers = self.clone();
        rayon::spawn(move || drop(helpers.take_turn(helpers.state())));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_turn<'a>(&'a self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let (Some(work), 1..) = (state.work, state.wanted) else { return state };
        (state.wanted, state.running) = (state.wanted - 1, state.running + 1);
        drop(state);
        let result = catch_unwind(AssertUnwindSafe(|| work(self)));
        let mut state = self.state();
        state.running -= 1;
        match (result, &state.panic) {
            (Err(panic), None) => state.panic = Some(panic),
            // Dropping a payload could panic in turn.
            (result, _) => std::mem::forget(result),
        }
        self.0.changed.notify_one();
        state
    }
}
