//! Duplicate detection among a beam's candidates. They stay where they were made, and only their
//! places are merged.

use super::Merge;
use super::part::Part;
use crate::kernel::{AnyStates, Node};

/// The candidates that a thread takes at a time.
const RUN: usize = 1 << 12;

/// Where a candidate lies. Places sort in the order in which one thread would have made them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) part: u32,
    index: u32,
}

impl Place {
    #[inline]
    pub(super) fn of<'a>(self, parts: &'a [Part]) -> &'a Node {
        &parts[self.part as usize].candidates[self.index as usize]
    }

    #[inline]
    pub(super) fn pick<'a>(self, parts: &'a mut [Part]) -> &'a mut Option<u32> {
        &mut parts[self.part as usize].picks[self.index as usize]
    }
}

/// A candidate as a key: the part that made it, and the place of its position there.
pub(super) struct Found {
    hash: u64,
    part: u32,
    place: u32,
}

/// Of some equal candidates: the first, and the best, which has the least loss and then the best rank.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) first: Place,
    pub(super) best: Place,
}

pub(super) struct Candidates<'a, 'k> {
    pub(super) parts: &'a [Part<'k>],
}

impl<'k> Candidates<'_, 'k> {
    /// The first candidate of each run that a thread takes.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Found, Way)> {
        (0..).zip(self.parts).flat_map(move |(part, Part { candidates, .. })| {
            (0..candidates.len() as u32)
                .step_by(RUN)
                .map(move |index| self.entry(Place { part, index }))
        })
    }

    /// Lists the run that begins with `first`.
    pub(super) fn list(&self, Place { part, index: first }: Place, out: &mut Vec<(Found, Way)>) {
        let end = self.parts[part as usize].candidates.len().min(first as usize + RUN);
        out.extend((first..end as u32).map(|index| self.entry(Place { part, index })));
    }

    #[inline]
    fn entry(&self, place: Place) -> (Found, Way) {
        let node = place.of(self.parts);
        (
            Found { hash: node.hash, part: place.part, place: node.place },
            Way { first: place, best: place },
        )
    }

    /// The list that holds the position of a candidate.
    #[inline]
    fn states(&self, found: &Found) -> &dyn AnyStates<'k> {
        &*self.parts[found.part as usize].states
    }
}

impl Merge<(Found, Way)> for Candidates<'_, '_> {
    #[inline]
    fn hash(&self, (found, _): &(Found, Way)) -> u64 {
        found.hash
    }

    #[inline]
    fn same(&self, (one, _): &(Found, Way), (other, _): &(Found, Way)) -> bool {
        one.hash == other.hash
            && self.states(one).has_same_key(one.place, self.states(other), other.place)
    }

    #[inline]
    fn merge(&self, (_, sum): &mut (Found, Way), (_, way): &(Found, Way)) -> bool {
        sum.first = sum.first.min(way.first);
        sum.best = std::cmp::min_by_key(sum.best, way.best, |&place| {
            let node = place.of(self.parts);
            (node.cost, node.rank(), place)
        });
        true
    }
}
