//! Choosing the best of a beam's candidates.

use super::Threads;
use super::duplicates::{Candidates, Entry, Sameness};
use super::layer::Layer;
use super::part::{Holding, Part};
use crate::{Monitor, Reservation, Stop};

/// What came of a choice, apart from the survivors.
pub(super) struct Chosen {
    /// How many candidates had the same key as another, which stayed.
    pub(super) merged: usize,
    /// If some were dropped for want of room, the worst score that was kept.
    pub(super) cutoff: Option<i64>,
}

/// How many candidates are to survive, and in what form.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) width: usize,
    /// So many of the best come first.
    pub(super) leaders: usize,
    pub(super) holding: Holding,
}

pub(super) struct Chooser<'a> {
    distinct: Layer<'static, Entry>,
    picks: Vec<Entry>,
    monitor: &'a Monitor,
    memory: Reservation,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(monitor: &'a Monitor) -> Self {
        Self {
            distinct: Layer::new(1, None, monitor),
            picks: Vec::new(),
            monitor,
            memory: monitor.reserve(),
        }
    }

    /// Fills `survivors` with the best `width` distinct candidates of `parts`, the leaders first. Otherwise they keep
    /// the order in which they came.
    pub(super) fn choose<'k>(
        &mut self,
        parts: &mut [Part<'k>],
        sameness: Sameness<'_, 'k>,
        Quota { width, leaders, holding }: Quota,
        survivors: &mut Part<'k>,
        threads: &dyn Threads,
    ) -> Result<Chosen, Stop> {
        let len: usize = parts.iter().map(|part| part.candidates.len()).sum();
        u32::try_from(len).or(Err(Stop::Memory))?;
        let Self { distinct, picks, memory, .. } = self;
        memory.resize(len.max(picks.capacity()) * size_of::<Entry>())?;
        let candidates = Candidates { parts, sameness };
        distinct.refill(&candidates, threads, (candidates.runs(), len), |first, out| {
            candidates.list(first.place, out)
        })?;
        picks.clear();
        picks.reserve_exact(len);
        distinct.update(&mut |block| {
            picks.extend_from_slice(block);
            Ok(())
        })?;
        let merged = len - picks.len();
        let cutoff = select(picks, width);
        picks.truncate(width);
        select(picks, leaders);
        survivors.assign(0..0);
        survivors
            .make_room(picks.len(), if holding == Holding::Positions { picks.len() } else { 0 })?;
        let (leaders, others) = picks.split_at(leaders.min(picks.len()));
        for some in [leaders, others].into_iter().filter(|some| !some.is_empty()) {
            for part in &mut *parts {
                part.picked.clear();
                part.picked.resize(part.candidates.len(), false);
            }
            for (turn, entry) in some.iter().enumerate() {
                self.monitor.check_at(turn)?;
                entry.place.pick(parts);
            }
            parts.iter().try_for_each(|part| survivors.adopt(part, holding))?;
        }
        Ok(Chosen { merged, cutoff })
    }
}

/// Moves the best `len` of `picks` to the front, if there are more, and then gives the worst score among them.
fn select(picks: &mut [Entry], len: usize) -> Option<i64> {
    (picks.len() > len)
        .then(|| picks.select_nth_unstable_by_key(len.max(1) - 1, Entry::order).1.score)
}
