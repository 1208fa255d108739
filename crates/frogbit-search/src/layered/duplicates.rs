//! Duplicate detection among a beam's candidates. They stay where they were made, and only their
//! places are merged.

use super::part::Part;
use super::{Merge, Spares};
use crate::Monitor;
use crate::kernel::{AnyStates, Kernel, Node, States};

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

/// How candidates whose keys have the same hash are told apart.
#[derive(Clone, Copy)]
pub(super) enum Sameness<'a, 'k> {
    /// By the keys of the positions that they hold.
    Held,
    /// By the keys of positions that are made again from their moves.
    Replayed(&'a Replayer<'a, 'k>),
    /// Not at all. A collision then drops a position, so this is only for a beam that has dropped some already.
    Hashes,
}

/// Makes two candidates again, to compare them.
pub(super) struct Replayer<'a, 'k> {
    pub(super) kernel: &'k Kernel<'k>,
    /// The positions of their parents.
    pub(super) layer: &'a dyn AnyStates<'k>,
    pub(super) lists: Spares<States<'k>>,
    pub(super) monitor: &'a Monitor,
}

impl<'k> Replayer<'_, 'k> {
    /// Whether they have the same key. If the search is stopped meanwhile they count as distinct, which loses nothing.
    fn are_same(&self, pair: [Place; 2], parts: &[Part<'k>]) -> bool {
        let mut list = self.lists.take().unwrap_or_else(|| self.kernel.states());
        let are_made = pair.iter().all(|place| {
            let moves = &*parts[place.part as usize].states;
            list.replay(&[*place.of(parts)], self.layer, moves, self.monitor).is_ok()
        });
        let are_same = are_made && list.has_same_key(0, &*list, 1);
        list.truncate(0);
        self.lists.put(list);
        are_same
    }
}

/// Of some equal candidates: the first, and the best, which has the least loss and then the best rank.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) first: Place,
    pub(super) best: Place,
}

/// The candidates of some parts. Each is merged as the hash of its key, and a [`Way`].
pub(super) struct Candidates<'a, 'k> {
    pub(super) parts: &'a [Part<'k>],
    pub(super) sameness: Sameness<'a, 'k>,
}

impl<'k> Candidates<'_, 'k> {
    /// The first candidate of each run that a thread takes.
    pub(super) fn runs(&self) -> impl Iterator<Item = (u64, Way)> {
        (0..).zip(self.parts).flat_map(move |(part, Part { candidates, .. })| {
            (0..candidates.len() as u32)
                .step_by(RUN)
                .map(move |index| self.entry(Place { part, index }))
        })
    }

    /// Lists the run that begins with `first`.
    pub(super) fn list(&self, Place { part, index: first }: Place, out: &mut Vec<(u64, Way)>) {
        let end = self.parts[part as usize].candidates.len().min(first as usize + RUN);
        out.extend((first..end as u32).map(|index| self.entry(Place { part, index })));
    }

    #[inline]
    fn entry(&self, place: Place) -> (u64, Way) {
        (place.of(self.parts).hash, Way { first: place, best: place })
    }

    #[inline]
    fn have_same_key(&self, one: Place, other: Place) -> bool {
        let states = |place: Place| &*self.parts[place.part as usize].states;
        match self.sameness {
            Sameness::Held => states(one).has_same_key(
                one.of(self.parts).place,
                states(other),
                other.of(self.parts).place,
            ),
            Sameness::Replayed(replayer) => replayer.are_same([one, other], self.parts),
            Sameness::Hashes => true,
        }
    }
}

impl Merge<(u64, Way)> for Candidates<'_, '_> {
    #[inline]
    fn hash(&self, &(hash, _): &(u64, Way)) -> u64 {
        hash
    }

    #[inline]
    fn same(&self, (hash, one): &(u64, Way), (other_hash, other): &(u64, Way)) -> bool {
        hash == other_hash && self.have_same_key(one.first, other.first)
    }

    #[inline]
    fn merge(&self, (_, sum): &mut (u64, Way), (_, way): &(u64, Way)) -> bool {
        sum.first = sum.first.min(way.first);
        sum.best = std::cmp::min_by_key(sum.best, way.best, |&place| {
            let node = place.of(self.parts);
            (node.cost, node.rank(), place)
        });
        true
    }
}
