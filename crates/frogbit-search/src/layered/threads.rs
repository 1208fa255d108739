//! The trait through which a search borrows threads. This crate starts none of its own.

use std::sync::{Mutex, PoisonError};

/// Runs pieces of work, perhaps at the same time.
pub trait Threads: Sync {
    /// The number of pieces that can run at once.
    fn threads(&self) -> usize;

    /// Does `work` on this thread, and at the same time on up to `helpers` others.
    fn together(&self, helpers: usize, work: &(dyn Fn() + Sync));

    /// Calls `work` on each of `items`.
    fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync)
    where
        Self: Sized,
    {
        let helpers = if items.len() > 1 { self.threads().min(items.len()) - 1 } else { 0 };
        let queue = Mutex::new(items.iter_mut());
        let next = || queue.lock().ok()?.next();
        self.together(helpers, &|| std::iter::from_fn(next).for_each(&work));
    }
}

impl Threads for &dyn Threads {
    fn threads(&self) -> usize {
        (**self).threads()
    }

    fn together(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        (**self).together(helpers, work);
    }
}

/// The caller's thread alone.
///
/// ```
/// use frogbit_search::layered::{OneThread, Threads};
///
/// let mut numbers = [1, 2];
/// OneThread.for_each(&mut numbers, |number| *number *= 10);
/// assert_eq!(numbers, [10, 20]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OneThread;

impl Threads for OneThread {
    fn threads(&self) -> usize {
        1
    }

    fn together(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

/// Buffers that threads borrow in turn, so that each is allocated once.
pub struct Spares<T>(Mutex<Vec<T>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Spares<T> {
    /// One that was put back, if there is one.
    pub fn take(&self) -> Option<T> {
        self.0.lock().ok()?.pop()
    }

    /// Puts one back.
    pub fn put(&self, spare: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(spare);
    }
}
