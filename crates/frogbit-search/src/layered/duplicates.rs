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
    part: u32,
    index: u32,
}

impl Place {
    #[inline]
    pub(super) fn of<'a>(self, parts: &'a [Part]) -> &'a Node {
        &parts[self.part as usize].candidates[self.index as usize]
    }

    #[inline]
    pub(super) fn pick(self, parts: &mut [Part]) {
        parts[self.part as usize].picked[self.index as usize] = true;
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

/// What is needed of a candidate to merge it with its equals, and to rank it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    hash: u64,
    loss: u64,
    pub(super) score: i64,
    tie: u32,
    pub(super) place: Place,
}

impl Entry {
    /// Its rank, and then its place. The rank is one number, which compares without a branch.
    #[inline]
    pub(super) fn order(&self) -> (i128, Place) {
        (i128::from(self.score) << 64 | i128::from(self.tie), self.place)
    }
}

/// The candidates of some parts.
pub(super) struct Candidates<'a, 'k> {
    pub(super) parts: &'a [Part<'k>],
    pub(super) sameness: Sameness<'a, 'k>,
}

impl<'k> Candidates<'_, 'k> {
    /// The first candidate of each run that a thread takes.
    pub(super) fn runs(&self) -> impl Iterator<Item = Entry> {
        (0..).zip(self.parts).flat_map(move |(part, Part { candidates, .. })| {
            (0..candidates.len() as u32)
                .step_by(RUN)
                .map(move |index| self.entry(Place { part, index }))
        })
    }

    /// Lists the run that begins with `first`.
    pub(super) fn list(&self, Place { part, index: first }: Place, out: &mut Vec<Entry>) {
        let end = self.parts[part as usize].candidates.len().min(first as usize + RUN);
        out.extend((first..end as u32).map(|index| self.entry(Place { part, index })));
    }

    #[inline]
    fn entry(&self, place: Place) -> Entry {
        let &Node { hash, cost, score, tie, .. } = place.of(self.parts);
        Entry { hash, loss: cost, score, tie, place }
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

impl Merge<Entry> for Candidates<'_, '_> {
    #[inline]
    fn hash(&self, entry: &Entry) -> u64 {
        entry.hash
    }

    #[inline]
    fn same(&self, one: &Entry, other: &Entry) -> bool {
        one.hash == other.hash && self.have_same_key(one.place, other.place)
    }

    /// The one with the least loss stays, and then that with the best score.
    #[inline]
    fn merge(&self, best: &mut Entry, entry: &Entry) -> bool {
        let merit = |entry: &Entry| (entry.loss, entry.score, entry.place);
        if merit(entry) < merit(best) {
            *best = *entry;
        }
        true
    }
}
