//! Breadth-first search over an array of ranks.
//!
//! With eight bits, a field holds its distance. With two, it holds 1 or 2 for the last two layers in turn, and 0 for the
//! earlier ones. A large layer is found by scanning the array. A small one is also kept as a list, so that a long thin space
//! costs no scan for each layer.
//!
//! Once fewer ranks are left than the last layer has, a reversible puzzle asks of each of those whether it has a neighbour
//! in that layer (Beamer's direction-optimising search).

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::explorer::{Explorer, Saved, Unloaded};
use super::marks::Marks;
use super::ranked::{Expander, Queue, Ranked};
use super::stripes::{Claimer, Stripes};
use crate::layered::Threads;
use crate::puzzle::RankedChildren;
use crate::sieve::sift;
use crate::{Monitor, Ranks, Reservation, Stop};

/// A layer is listed if the array has so many words for each of its positions, or if it is tiny.
const WORDS_FOR_A_LISTED: usize = 64;
const ALWAYS_LISTED: usize = 1 << 8;
/// The moves that a backward step tries first.
const FEW_MOVES: usize = 4;
/// The listed ranks that a thread takes at a time.
const RUN: usize = 1 << 8;
/// Each thread must get so many positions of a layer, or so many chunks to erase.
const SHARE: u64 = 1 << 10;

pub(super) struct ByMoves<'a, const BITS: u32> {
    puzzle: &'a dyn Ranked,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    marks: Marks<BITS>,
    distance: usize,
    layer: Layer,
    /// The layer before that, while its marks are still there.
    previous: Option<Layer>,
    unreached: u64,
    /// Whether a backward step has met a rank with no children.
    has_met_dead_end: AtomicBool,
    most_listed: usize,
    _lists: Reservation,
}

struct Layer {
    len: u64,
    /// Its ranks, if they are few.
    list: Option<Vec<u64>>,
}

impl Layer {
    fn join(self, other: Self, most_listed: usize) -> Self {
        let list = self.list.zip(other.list).map(|(one, other)| [one, other].concat());
        Self { len: self.len + other.len, list: list.filter(|list| list.len() <= most_listed) }
    }
}

impl<'a, const BITS: u32> ByMoves<'a, BITS> {
    /// The layer of the starts.
    pub(super) fn new(
        puzzle: &'a dyn Ranked,
        threads: &'a dyn Threads,
        monitor: &'a Monitor,
    ) -> Result<Self, Stop> {
        Self::listing(WORDS_FOR_A_LISTED, puzzle, threads, monitor)
    }

    /// The same, where a layer is listed if the array has so many `words` for each of its positions.
    pub(super) fn listing(
        words: usize,
        puzzle: &'a dyn Ranked,
        threads: &'a dyn Threads,
        monitor: &'a Monitor,
    ) -> Result<Self, Stop> {
        let (marks, mut lists) = (Marks::new(puzzle.ranks().end(), monitor)?, monitor.reserve());
        let most_listed = ALWAYS_LISTED.max(marks.words() / words);
        // There are two lists at a time, and one of them may be growing or made of two.
        lists.resize(4 * most_listed * size_of::<u64>())?;
        let mut starts = puzzle.starts().to_vec();
        starts.retain(|&rank| marks.claim(rank, Self::mark(0)));
        let layer = Layer { len: starts.len() as u64, list: Some(starts) };
        let unreached = puzzle.ranks().end() - layer.len;
        Ok(Self {
            puzzle,
            threads,
            monitor,
            marks,
            distance: 0,
            layer,
            previous: None,
            unreached,
            has_met_dead_end: false.into(),
            most_listed,
            _lists: lists,
        })
    }

    fn mark(distance: usize) -> u8 {
        if BITS == 2 { 1 + distance as u8 % 2 } else { distance as u8 }
    }

    /// Shows `visit` the ranks of the last layer, some at a time.
    pub(super) fn visit_layer(&self, visit: &mut dyn FnMut(&[u64])) -> Result<(), Stop> {
        if let Some(ranks) = &self.layer.list {
            visit(ranks);
            return Ok(());
        }
        let (chunks, mut ranks) = (Queue::new(self.marks.chunks(), self.monitor), Vec::new());
        while let Some(chunk) = chunks.next()? {
            ranks.clear();
            self.marks.list(chunk, Self::mark(self.distance), &mut ranks);
            visit(&ranks);
        }
        Ok(())
    }

    /// The array, and the mark of the last layer.
    pub(super) fn into_last_layer(self) -> (Marks<BITS>, u8) {
        (self.marks, Self::mark(self.distance))
    }

    /// Most of the ranks that are left find a neighbour by their first few moves. Only the others try them all.
    fn step_backwards(&self) -> Result<Layer, Stop> {
        let step = |few| self.step(None, Marks::<BITS>::UNREACHED, few, Self::with_a_neighbour);
        let next = step(Some(FEW_MOVES))?.join(step(None)?, self.most_listed);
        // A puzzle may give its goal no moves. Only a step forwards can reach such a position.
        Ok(if self.has_met_dead_end.load(Relaxed) {
            next.join(self.step_forwards()?, self.most_listed)
        } else {
            next
        })
    }

    fn step_forwards(&self) -> Result<Layer, Stop> {
        self.step(
            self.layer.list.as_deref(),
            Self::mark(self.distance),
            None,
            Self::unreached_children,
        )
    }

    fn helpers(&self, work: u64) -> usize {
        match work / SHARE {
            ..=1 => 0,
            most => most.min(self.threads.threads() as u64) as usize - 1,
        }
    }

    /// Frees the mark of the `previous` layer for the next.
    fn erase(&self, previous: &Layer) -> Result<(), Stop> {
        if let Some(ranks) = &previous.list {
            ranks.iter().for_each(|&rank| _ = self.marks.claim(rank, 0));
            return Ok(());
        }
        let chunks = Queue::new(self.marks.chunks(), self.monitor);
        chunks.share(self.helpers(self.marks.chunks() as u64), self.threads, &|| {
            while let Some(chunk) = chunks.next()? {
                self.marks.erase(chunk, Self::mark(self.distance + 1));
            }
            Ok(())
        })
    }

    /// Expands the ranks of `list`, or else all those with `mark`, by all their moves or by `few`. What `choose` picks of each
    /// batch joins the next layer.
    fn step(
        &self,
        list: Option<&[u64]>,
        mark: u8,
        few: Option<usize>,
        choose: fn(&Self, &[u64], &RankedChildren, &mut Vec<u64>),
    ) -> Result<Layer, Stop> {
        let queue = Queue::new(
            list.map_or(self.marks.chunks(), |list| list.len().div_ceil(RUN)),
            self.monitor,
        );
        let (helpers, next_mark) = (self.helpers(self.layer.len), Self::mark(self.distance + 1));
        let (len, next_list) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let stripes = Stripes::for_helpers(helpers);
        queue.share(helpers, self.threads, &|| {
            let (mut expander, mut parents, mut new) =
                (Expander::new(self.puzzle, few, self.monitor), Vec::new(), Vec::new());
            let mut claimer = Claimer::new(&stripes);
            let mut add = |batch: &[u64], children: &RankedChildren| {
                choose(self, batch, children, &mut new);
                claimer.claim(&self.marks, &mut new, next_mark);
                let so_far = len.fetch_add(new.len() as u64, Relaxed) + new.len() as u64;
                if so_far <= self.most_listed as u64 {
                    next_list
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .extend_from_slice(&new);
                }
                Ok(())
            };
            while let Some(item) = queue.next()? {
                match list {
                    Some(list) => parents.extend(list[item * RUN..].iter().take(RUN)),
                    None => self.marks.list(item, mark, &mut parents),
                }
                if expander.is_batch(&parents) {
                    expander.expand(&parents, &mut add)?;
                    parents.clear();
                }
            }
            expander.expand(&parents, &mut add)
        })?;
        let (len, list) =
            (len.into_inner(), next_list.into_inner().unwrap_or_else(PoisonError::into_inner));
        Ok(Layer { len, list: (list.len() as u64 == len).then_some(list) })
    }

    /// Whether a child is new cannot be predicted, so neither this nor the next branches on it.
    fn unreached_children(&self, _: &[u64], children: &RankedChildren, chosen: &mut Vec<u64>) {
        sift(children.ranks.len(), chosen, |sieve| {
            self.marks.read(
                &children.ranks,
                #[inline(always)]
                |_, rank, mark| sieve.offer(rank, mark == Marks::<BITS>::UNREACHED),
            );
        });
    }

    /// The `parents` that have a child in the last layer.
    fn with_a_neighbour(&self, parents: &[u64], children: &RankedChildren, chosen: &mut Vec<u64>) {
        // For each child, how many of those before it are in that layer.
        let mut before = vec![0; children.ranks.len() + 1];
        let (counts, last, mut found) = (&mut before[1..], Self::mark(self.distance), 0);
        self.marks.read(
            &children.ranks,
            #[inline(always)]
            |place, _, mark| {
                found += u32::from(mark == last);
                counts[place] = found;
            },
        );
        sift(parents.len(), chosen, |sieve| {
            let mut earlier = 0;
            for (&parent, &end) in parents.iter().zip(&children.ends) {
                sieve.offer(parent, before[end] > earlier);
                earlier = before[end];
            }
        });
        if children.ends[0] == 0 || children.ends.array_windows().any(|[one, next]| one == next) {
            self.has_met_dead_end.store(true, Relaxed);
        }
    }
}

impl ByMoves<'_, 2> {
    /// Goes on from what was `saved`.
    pub(super) fn load(&mut self, saved: Saved) -> Result<(), Unloaded> {
        (self.distance, self.layer) =
            (saved.distance(), Layer { len: saved.last_len(), list: None });
        self.unreached = saved
            .counts
            .iter()
            .fold(self.puzzle.ranks().end(), |left, &len| left.saturating_sub(len));
        self.marks.load(saved.rest, self.monitor)
    }
}

impl<const BITS: u32> Explorer for ByMoves<'_, BITS> {
    fn len(&self) -> u64 {
        self.layer.len
    }

    fn advance(&mut self) -> Result<u64, Stop> {
        if let Some(previous) = self.previous.as_ref().filter(|_| BITS == 2) {
            self.erase(previous)?;
        }
        self.previous = None;
        let may_go_back = matches!(self.puzzle.ranks(), Ranks::Dense(_))
            && self.puzzle.is_reversible()
            && !self.has_met_dead_end.load(Relaxed);
        let goes_back = may_go_back && self.layer.list.is_none() && self.unreached < self.layer.len;
        let next = if goes_back { self.step_backwards()? } else { self.step_forwards()? };
        let len = next.len;
        if len > 0 {
            self.previous = Some(std::mem::replace(&mut self.layer, next));
            (self.distance, self.unreached) =
                (self.distance + 1, self.unreached.saturating_sub(len));
        }
        Ok(len)
    }

    /// It writes the array as it is before a step, when no rank has the mark of the next layer.
    fn save(&self, to: &mut dyn Write) -> io::Result<()> {
        let instead = if self.previous.is_some() { 0 } else { Marks::<BITS>::UNREACHED };
        self.marks.save(to, Self::mark(self.distance + 1), instead)
    }
}
