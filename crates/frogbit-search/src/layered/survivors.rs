//! Choosing the best of a beam's candidates.

use std::ops::Range;

use super::Threads;
use super::duplicates::{Candidates, Sameness, Way};
use super::layer::Layer;
use super::part::{Holding, Part};
use crate::kernel::{Node, Rank};
use crate::{Monitor, Reservation, Stop};

/// Positions or moves are copied so many at a time, at most.
const RUN: usize = 1 << 7;

/// A distinct candidate, and its rank.
type Pick = (Rank, Way);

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
    distinct: Layer<'static, (u64, Way)>,
    picks: Vec<Pick>,
    /// The places of those that are about to be copied.
    places: Vec<u32>,
    monitor: &'a Monitor,
    memory: Reservation,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(monitor: &'a Monitor) -> Self {
        Self {
            distinct: Layer::new(1, None, monitor),
            picks: Vec::new(),
            places: Vec::new(),
            monitor,
            memory: monitor.reserve(),
        }
    }

    /// Fills `survivors` with the best `width` distinct candidates of `parts`, the leaders first. Otherwise they keep
    /// the order in which they first came.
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
        memory.resize(len.max(picks.capacity()) * size_of::<Pick>())?;
        let candidates = Candidates { parts, sameness };
        distinct.refill(&candidates, threads, (candidates.runs(), len), |(_, way), out| {
            candidates.list(way.first, out)
        })?;
        picks.clear();
        picks.reserve_exact(len);
        distinct.update(&mut |block| {
            picks.extend(block.iter().map(|&(_, way)| (way.best.of(parts).rank(), way)));
            Ok(())
        })?;
        let merged = len - picks.len();
        let cutoff = select(picks, width);
        picks.truncate(width);
        let leaders = select(picks, leaders).map_or(picks.len(), |_| leaders) as u32;
        survivors.assign(0..0);
        survivors
            .make_room(picks.len(), if holding == Holding::Positions { picks.len() } else { 0 })?;
        parts.iter_mut().for_each(|part| part.picks.resize(part.candidates.len(), None));
        for (pick, (_, way)) in (0..).zip(&*picks) {
            self.monitor.check_at(pick as usize)?;
            *way.first.pick(parts) = Some(pick);
        }
        for some in
            [0..leaders, leaders..picks.len() as u32].into_iter().filter(|some| !some.is_empty())
        {
            self.copy(some, holding, parts, survivors)?;
        }
        Ok(Chosen { merged, cutoff })
    }

    /// Adds `some` of the picks to the `survivors`.
    fn copy<'k>(
        &mut self,
        some: Range<u32>,
        holding: Holding,
        parts: &[Part<'k>],
        survivors: &mut Part<'k>,
    ) -> Result<(), Stop> {
        let Self { picks, places, monitor, .. } = self;
        let Part { candidates, states, .. } = survivors;
        // What they hold is copied in runs that come from one part.
        let mut copy_run = |part: &Part<'k>, places: &[u32]| match holding {
            Holding::Moves => states.extend_moves(&*part.states, places),
            Holding::Positions => states.extend_from(&*part.states, places),
        };
        let mut source = 0;
        places.clear();
        for (&pick, place) in parts
            .iter()
            .flat_map(|part| &part.picks)
            .flatten()
            .filter(|pick| some.contains(pick))
            .zip(some.start..)
        {
            monitor.check_at(place as usize)?;
            let (_, way) = &picks[pick as usize];
            if way.best.part != source || places.len() == RUN {
                copy_run(&parts[source as usize], places);
                places.clear();
                source = way.best.part;
            }
            let best = way.best.of(parts);
            places.push(best.place);
            candidates.push(Node { place, ..*best });
        }
        copy_run(&parts[source as usize], places);
        Ok(())
    }
}

/// Moves the best `len` of `picks` to the front, if there are more, and then gives the worst score among them.
fn select(picks: &mut [Pick], len: usize) -> Option<i64> {
    (picks.len() > len).then(|| {
        let (_, ((score, _), _), _) =
            picks.select_nth_unstable_by_key(len.max(1) - 1, |(rank, way)| (*rank, way.first));
        *score
    })
}
