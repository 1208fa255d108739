//! Exploring a reversible puzzle with only its last layers (frontier search).
//!
//! Where each move can be undone, a child lies in its parent's layer, the one before or the one after. So a step merges
//! the children with those two known layers, and then drops the older of them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::LastLayer;
use crate::breadth_first::check_forwards;
use crate::layered::{Layer, Merge, Spares, Threads, Unfinished};
use crate::puzzle::{Shape, Successor, Successors, same_state};
use crate::{Monitor, Puzzle, Stop, exact_hash};

/// Two bits in the middle of a hash, which pick neither a partition nor a slot, hold a distance modulo 4.
const PHASE_AT: u32 = 40;
const PHASE: u64 = 3 << PHASE_AT;

#[derive(Clone)]
struct Entry<S> {
    tag: u64,
    state: S,
}

fn phase(distance: usize) -> u64 {
    (distance as u64) << PHASE_AT & PHASE
}

impl<S> Entry<S> {
    #[inline(always)]
    fn new(hash: u64, distance: usize, state: S) -> Self {
        Self { tag: hash & !PHASE | phase(distance), state }
    }

    #[inline(always)]
    fn lies_at(&self, distance: usize) -> bool {
        self.tag & PHASE == phase(distance)
    }
}

pub(super) struct ByMerging<S> {
    /// The last layer, and the one before.
    entries: Layer<'static, Entry<S>>,
    distance: usize,
    len: u64,
}

/// The merge that makes the layer at `distance`.
struct Making<'a, P> {
    puzzle: &'a P,
    distance: usize,
    len: AtomicU64,
}

impl<P: Puzzle> Merge<Entry<P::State>> for Making<'_, P> {
    #[inline(always)]
    fn hash(&self, entry: &Entry<P::State>) -> u64 {
        entry.tag & !PHASE
    }

    #[inline(always)]
    fn same(&self, one: &Entry<P::State>, other: &Entry<P::State>) -> bool {
        self.hash(one) == self.hash(other) && same_state(self.puzzle, &one.state, &other.state)
    }

    #[inline(always)]
    fn merge(&self, known: &mut Entry<P::State>, entry: &Entry<P::State>) -> bool {
        known.tag =
            std::hint::select_unpredictable(known.lies_at(self.distance), entry.tag, known.tag);
        true
    }

    fn finish(&self, entries: &mut Vec<Entry<P::State>>) {
        let mut kept = 0;
        for place in 0..entries.len() {
            // Modulo 4, two layers on is two layers back.
            let stays = !entries[place].lies_at(self.distance + 2);
            entries.swap(kept, place);
            kept += usize::from(stays);
        }
        entries.truncate(kept);
        let new = entries.iter().filter(|entry| entry.lies_at(self.distance)).count();
        self.len.fetch_add(new as u64, Relaxed);
    }
}

impl<S: Clone + Send + Sync> ByMerging<S> {
    pub(super) fn new<P: Puzzle<State = S>>(
        puzzle: &P,
        starts: Vec<S>,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (mut entries, making) =
            (Layer::new(1, None, monitor), Making { puzzle, distance: 0, len: 0.into() });
        entries.set_heap_bytes(puzzle.heap_bytes());
        let entry = |state: S| {
            let hash = exact_hash(puzzle.key(&state).as_ref());
            Entry::new(hash, 0, state)
        };
        entries.add(&mut starts.into_iter().map(entry).collect())?;
        // A step that changes nothing merges equal starts.
        entries
            .advance(&making, threads, &|entries, next| {
                next.extend_from_slice(entries);
                Ok(())
            })
            .map_err(Unfinished::into_stop)?;
        Ok(Self { entries, distance: 0, len: making.len.into_inner() })
    }

    /// The positions of the last layer.
    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Makes the next layer, and returns its size. If that is 0, or at a stop, the last layer stays what it was.
    pub(super) fn advance<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        threads: &dyn Threads,
        monitor: &Monitor,
    ) -> Result<u64, Stop> {
        let (distance, buffers) = (self.distance, Spares::default());
        let making = Making { puzzle, distance: distance + 1, len: 0.into() };
        self.entries
            .advance(&making, threads, &|entries, next| {
                let (mut parents, mut successors) =
                    buffers.take().unwrap_or_else(|| (Vec::new(), puzzle.successors()));
                next.extend_from_slice(entries);
                last_of(entries, distance, &mut parents);
                if cfg!(debug_assertions) {
                    check_forwards(puzzle, &parents[..parents.len().min(1)]);
                }
                for batch in parents.chunks(Shape::of(puzzle).batch_width()) {
                    monitor.add_nodes(successors.make_every(batch));
                    assert!(
                        distance == 0 || parents_among(successors.steps()) == batch.len(),
                        "a move leads to a position with no moves, although `REVERSIBLE` says that it can be undone"
                    );
                    successors.take_all(
                        #[inline(always)]
                        |Successor { hash, state, .. }| {
                            next.push(Entry::new(hash, distance + 1, state))
                        },
                    );
                }
                buffers.put((parents, successors));
                Ok(())
            })
            .map_err(Unfinished::into_stop)?;
        let len = making.len.into_inner();
        if len > 0 {
            (self.distance, self.len) = (distance + 1, len);
        }
        Ok(len)
    }
}

/// The number of different parents of some `steps`, which come parent by parent.
fn parents_among<M>(steps: impl Iterator<Item = (u32, M)>) -> usize {
    let count = |(parents, last), (parent, _)| (parents + usize::from(parent != last), parent);
    steps.fold((0, u32::MAX), count).0
}

/// Overwrites `states` with those of the `entries` that lie at `distance`. The two layers are mixed, so it does not
/// branch on that.
fn last_of<S: Clone>(entries: &[Entry<S>], distance: usize, states: &mut Vec<S>) {
    let (mut places, mut kept) = (vec![0; entries.len()], 0);
    for (place, entry) in entries.iter().enumerate() {
        places[kept] = place;
        kept += usize::from(entry.lies_at(distance));
    }
    states.clear();
    states.extend(places[..kept].iter().map(|&place| entries[place].state.clone()));
}

impl<S: Clone + Send + Sync> LastLayer<S> for ByMerging<S> {
    /// After a stop, each of them is either unread or among the successors.
    fn positions(&self) -> Box<dyn Iterator<Item = S> + '_> {
        let entries = [self.entries.entries(), self.entries.successors()]
            .into_iter()
            .flat_map(|entries| entries.in_memory().into_iter().flatten());
        Box::new(
            entries.filter(|entry| entry.lies_at(self.distance)).map(|entry| entry.state.clone()),
        )
    }
}
