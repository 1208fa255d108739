//! The geometry that the pruning rules work on.

use std::marker::PhantomData;

use frogbit_engine::Monitor;
use frogbit_engine::board::{Geometry, Layout, Storage};

/// A pass over fewer words is too short to be worth a look at the clock.
const SLOW_WORDS: usize = 1 << 10;

/// A board with a guard bit after each row, where a step off either side lands. No shift or
/// complement is masked, so a result means something only within a set of real cells.
#[derive(Clone, Copy)]
pub(crate) struct Guarded<'a, S> {
    layout: Layout,
    monitor: Option<&'a Monitor>,
    storage: PhantomData<S>,
}

impl<'a, S: Storage> Guarded<'a, S> {
    /// Whether planes of `layout` can live in `S`.
    pub(crate) fn fits(layout: Layout) -> bool {
        S::holds(layout.words()) && (!Self::SHORT_STEPS || layout.stride() + 1 < 64)
    }

    /// On a large board, every operation does nothing once `monitor` interrupts the search.
    #[inline(always)]
    pub(crate) fn new(layout: Layout, monitor: Option<&'a Monitor>) -> Self {
        let monitor = monitor.filter(|_| S::WORDS.is_none() && layout.words() >= SLOW_WORDS);
        Self { layout, monitor, storage: PhantomData }
    }

    /// Whether the work on these planes has been given up.
    #[inline(always)]
    pub(crate) fn is_interrupted(self) -> bool {
        S::WORDS.is_none() && self.monitor.is_some_and(Monitor::interrupts)
    }
}

impl<S: Storage> Geometry for Guarded<'_, S> {
    type Storage = S;
    const SHORT_STEPS: bool = S::WORDS.is_some();

    #[inline(always)]
    fn layout(self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn landings(self, _: usize, _: i32) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn words(self) -> usize {
        if self.is_interrupted() { 0 } else { S::WORDS.unwrap_or(self.layout.words()) }
    }

    #[inline(always)]
    fn matches(self, _: Self) -> bool {
        true
    }
}
