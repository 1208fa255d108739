//! The board as the pruning rules see it, and what they do differently on small and on large ones.

use std::marker::PhantomData;

use frogbit_engine::Stop;
use frogbit_engine::board::{Geometry, Lanes, Layout, Storage};
use frogbit_engine::solver::Monitor;

/// A pass over fewer words is too short to be worth a look at the clock.
const SLOW_WORDS: usize = 1 << 10;

/// The most words of a plane for which the rules still work mostly in registers.
const IN_REGISTERS: usize = 2;

/// The most words of a plane for which it pays to inherit. On wider ones, moving the planes of moves to and
/// from memory costs as much as the round that it saves.
const MOST_INHERITING: usize = 4;

pub(super) const fn in_registers<S: Storage>() -> bool {
    matches!(S::WORDS, Some(..=IN_REGISTERS))
}

/// Whether children inherit what was deduced of their parents, on planes that live in `S`.
pub(crate) const fn inherits<S: Storage>() -> bool {
    matches!(S::WORDS, Some(..=MOST_INHERITING))
}

/// Does some `passes` over planes of a geometry. Wide planes lie in memory anyway, so there the passes get a
/// function of their own, which all their callers share. That compiles far sooner than one huge function.
#[inline(always)]
pub(super) fn apart<G: Geometry, L: Lanes, T>(_: G, zero: L, passes: impl FnOnce() -> T) -> T {
    if const { in_registers::<G::Storage>() } { passes() } else { zero.apart(passes) }
}

/// Does `work`. One lane needs no instruction set, so there all its callers share one copy.
#[inline(always)]
pub(crate) fn shared_by_one_lane<L: Lanes, T>(lanes: L, work: impl FnOnce() -> T) -> T {
    if const { L::COUNT == 1 } { lanes.apart(work) } else { work() }
}

/// A geometry whose planes may be so large that work on them must look at the clock.
pub(crate) trait Timed: Geometry {
    /// Fails if the work must be given up. On a huge board a pass over one plane takes milliseconds, so
    /// this is called after every few. On planes of a fixed size it compiles to nothing, as long as no plane
    /// is returned inside a `Result`, which would copy it.
    fn check(self) -> Result<(), Stop>;
}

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

    /// Only work under a `monitor` can be given up.
    #[inline(always)]
    pub(crate) fn new(layout: Layout, monitor: Option<&'a Monitor>) -> Self {
        let monitor = monitor.filter(|_| S::WORDS.is_none() && layout.words() >= SLOW_WORDS);
        Self { layout, monitor, storage: PhantomData }
    }
}

impl<S: Storage> Timed for Guarded<'_, S> {
    #[inline(always)]
    fn check(self) -> Result<(), Stop> {
        match self.monitor {
            Some(monitor) if S::WORDS.is_none() => monitor.check_deadline(),
            _ => Ok(()),
        }
    }
}

impl<S: Storage> Geometry for Guarded<'_, S> {
    type Storage = S;
    const SHORT_STEPS: bool = S::WORDS.is_some();
    const IS_MASKED: bool = false;

    #[inline(always)]
    fn layout(self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn words(self) -> usize {
        S::WORDS.unwrap_or(self.layout.words())
    }

    #[inline(always)]
    fn matches(self, _: Self) -> bool {
        true
    }
}
