//! Duplicate detection among a beam's candidates. They stay where they were made, and only their
//! places are merged.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Merge;
use super::part::Part;
use super::worker::partition_of;
use crate::key_set::KeySet;
use crate::problem::Node;
use crate::{Count, Puzzle};

/// The candidates that a thread takes at a time.
const RUN: usize = 1 << 12;
const SHARDS: usize = 64;

/// Where a candidate lies. Places sort in the order in which one thread would have made them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    part: u32,
    index: u32,
}

impl Place {
    #[inline]
    pub(super) fn of<P: Puzzle>(self, parts: &[Part<P>]) -> &Node<P> {
        &parts[self.part as usize].candidates[self.index as usize]
    }

    #[inline]
    pub(super) fn pick<P: Puzzle>(self, parts: &mut [Part<P>]) -> &mut Option<u32> {
        &mut parts[self.part as usize].picks[self.index as usize]
    }
}

/// A candidate as a key.
pub(super) struct Found {
    hash: u64,
    place: Place,
}

/// Of some equal candidates: the first, the one with the best rank, and the lines of play that lead
/// to all but the first.
#[derive(Default)]
pub(super) struct Way {
    pub(super) first: Place,
    pub(super) best: Place,
    pub(super) ways: Count,
}

pub(super) struct Candidates<'a, P: Puzzle> {
    pub(super) puzzle: &'a P,
    pub(super) parts: &'a [Part<P>],
    pub(super) seen: Option<&'a Seen>,
    /// The lines of play to each parent, unless nobody counts them.
    pub(super) ways: &'a [Count],
}

impl<P: Puzzle> Candidates<'_, P> {
    pub(super) fn runs(&self) -> impl Iterator<Item = (u32, Range<usize>)> {
        (0..).zip(self.parts).flat_map(|(part, Part { candidates, .. })| {
            let len = candidates.len();
            (0..len).step_by(RUN).map(move |first| (part, first..len.min(first + RUN)))
        })
    }

    pub(super) fn list(&self, (part, run): (u32, Range<usize>), out: &mut Vec<(Found, Way)>) {
        out.extend(run.map(|index| {
            let place = Place { part, index: index as u32 };
            let way = Way { first: place, best: place, ways: Count::default() };
            (Found { hash: place.of(self.parts).hash, place }, way)
        }));
    }

    #[inline]
    fn key(&self, found: &Found) -> impl AsRef<[u64]> {
        self.puzzle.key(&found.place.of(self.parts).state)
    }
}

impl<P: Puzzle> Merge<Found, Way> for Candidates<'_, P> {
    #[inline]
    fn hash(&self, found: &Found) -> u64 {
        found.hash
    }

    #[inline]
    fn same(&self, one: &Found, other: &Found) -> bool {
        one.hash == other.hash && self.key(one).as_ref() == self.key(other).as_ref()
    }

    #[inline]
    fn merge(&self, sum: &mut Way, way: &Way) -> bool {
        let later = sum.first.max(way.first).of(self.parts);
        if let Some(ways) = self.ways.get(later.parent as usize) {
            sum.ways.add(ways, later.ways);
        }
        sum.first = sum.first.min(way.first);
        sum.best =
            std::cmp::min_by_key(sum.best, way.best, |&place| (place.of(self.parts).rank, place));
        sum.ways.add(&way.ways, 1);
        true
    }

    fn finish(&self, entries: &mut Vec<(Found, Way)>) {
        if let Some(seen) = self.seen {
            entries.retain(|(found, _)| seen.insert(found.hash, self.key(found).as_ref()));
        }
    }
}

/// An exact set of keys, in shards that follow the partitions of a layer, so that threads rarely
/// want the same one.
pub(super) struct Seen([Mutex<KeySet>; SHARDS]);

impl Default for Seen {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl Seen {
    /// Adds `key`, and says whether it is new.
    #[inline]
    pub(super) fn insert(&self, hash: u64, key: &[u64]) -> bool {
        let mut shard =
            self.0[partition_of(hash, SHARDS)].lock().unwrap_or_else(PoisonError::into_inner);
        shard.len() == shard.insert(hash, key)
    }

    /// The most memory that it takes with `more` keys.
    pub(super) fn bytes_with(&mut self, more: usize) -> usize {
        let shards =
            self.0.iter_mut().map(|shard| shard.get_mut().unwrap_or_else(PoisonError::into_inner));
        shards.map(|shard| shard.bytes_with(more.div_ceil(SHARDS))).sum()
    }
}
