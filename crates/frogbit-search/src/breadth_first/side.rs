//! The search from one end: its layers, and how each position was first reached.

use std::time::Duration;

use smallvec::SmallVec;

use super::part::{Candidate, Heading, Origin, Part};
use super::seen::Seen;
use super::ways::Ways;
use crate::layered::Threads;
use crate::puzzle::{Keys, Shape, Successors, take_some};
use crate::{Monitor, Puzzle, Reservation, Stop};

/// A batch has one more parent for so many positions met, so that a small search does not go far past its goal.
const FIRST_WIDTH: usize = 4;
const POSITIONS_FOR_A_PARENT: usize = 32;
/// The most nodes that a batch should make, so that they stay in cache.
const BATCH_NODES: usize = 1 << 10;
/// A search stays on the calling thread for so many nodes, and so long. Sharing cheap nodes of a small table costs more than
/// it saves. After that, each thread must get so many nodes of a round.
const NODES_ALONE: u64 = 1 << 15;
const TIME_ALONE: Duration = Duration::from_millis(20);
const NODES_FOR_A_THREAD: usize = 1 << 12;
/// The most memory that a thread's candidates of one round should take, if every child is one.
const PART_BYTES: usize = 1 << 21;

/// Vectors begin with so many bytes, and memory is taken in multiples of so many. Both spare a small
/// search many small steps.
const FIRST_BYTES: usize = 1 << 10;
const CHARGE_BYTES: usize = 1 << 12;

pub(super) struct Side<'a, P: Puzzle, S> {
    puzzle: &'a P,
    successors: fn(&'a P) -> S,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    pub(super) seen: Seen,
    /// The positions after [`Side::depth`] moves, in the order in which one thread meets them.
    pub(super) layer: Vec<P::State>,
    pub(super) next: Vec<P::State>,
    /// The origin of every position, layer by layer, and where each layer ends.
    origins: Vec<Origin>,
    layer_ends: SmallVec<[usize; 16]>,
    pub(super) ways: Option<Box<Ways>>,
    /// There is always a first, and the candidates of a round end up in that.
    parts: SmallVec<[Box<Part<'a, P, S>>; 1]>,
    /// The places of the new ones among those.
    new: Vec<u32>,
    /// The keys of the positions of the last round, for the other side to look for.
    fresh_keys: Keys,
    /// The positions that were expanded, and the most that both layers have held.
    expanded: usize,
    most_kept: usize,
    memory: Reservation,
    /// The most that the candidates of a shared round could take. It is set aside before the threads begin.
    round_bytes: usize,
    round_memory: Reservation,
}

impl<'a, P: Puzzle, S: Successors<P>> Side<'a, P, S> {
    /// No position yet. If it `counts`, it keeps the ways to each.
    pub(super) fn new(
        puzzle: &'a P,
        successors: fn(&'a P) -> S,
        counts: bool,
        threads: &'a dyn Threads,
        monitor: &'a Monitor,
    ) -> Self {
        let room = FIRST_BYTES / Shape::of(puzzle).state_bytes;
        Self {
            puzzle,
            successors,
            threads,
            monitor,
            seen: Seen::new(monitor),
            layer: Vec::with_capacity(room),
            next: Vec::with_capacity(room),
            origins: Vec::with_capacity(FIRST_BYTES / size_of::<Origin>()),
            layer_ends: SmallVec::new(),
            ways: counts.then(Box::default),
            parts: [Box::new(Part::new(puzzle, successors(puzzle), counts, monitor))].into(),
            new: Vec::new(),
            fresh_keys: Keys::default(),
            expanded: 0,
            most_kept: 0,
            memory: monitor.reserve(),
            round_bytes: 0,
            round_memory: monitor.reserve(),
        }
    }

    /// The moves that lead to the present layer.
    pub(super) fn depth(&self) -> usize {
        self.layer_ends.len() - 1
    }

    /// The nodes that it has made.
    pub(super) fn made(&self) -> u64 {
        self.parts.iter().map(|part| part.made).sum()
    }

    /// Whether any position that it made had a bound above 0.
    pub(super) fn has_bound(&self) -> bool {
        self.parts.iter().any(|part| part.has_bound)
    }

    /// Makes the first layer of some `roots`, each with its number.
    pub(super) fn begin(
        &mut self,
        roots: impl Iterator<Item = (u32, P::State)>,
    ) -> Result<(), Stop> {
        let (puzzle, mut roots) = (self.puzzle, roots.peekable());
        while roots.peek().is_some() {
            let Part { candidates, keys, .. } = &mut *self.parts[0];
            let root = |(number, state)| Candidate {
                state,
                origin: Origin { parent: u32::MAX, number },
                ways: 1,
            };
            candidates.extend(roots.by_ref().take(Shape::of(puzzle).batch_width()).map(root));
            keys.set(candidates.iter().map(|root| puzzle.key(&root.state)));
            self.admit()?;
            if roots.peek().is_some() {
                self.monitor.check_deadline()?;
            }
        }
        self.end_layer()
    }

    /// Makes the next layer, or only as much as holds the first position at which the search ends: a goal if it
    /// `seeks_goals`, or one that the `other` side has seen. Returns the place of that.
    pub(super) fn make_next(
        &mut self,
        heading: Heading,
        seeks_goals: bool,
        other: Option<&Seen>,
    ) -> Result<Option<usize>, Stop> {
        let (mut first, mut end) = (0, None);
        while first < self.layer.len() && end.is_none() {
            let earlier = self.next.len();
            first = self.round(first, heading)?;
            let fresh = &self.next[earlier..];
            let goal = fresh.iter().position(|state| seeks_goals && self.puzzle.is_goal(state));
            let met = other.and_then(|other| {
                self.fresh_keys.set(fresh.iter().map(|state| self.puzzle.key(state)));
                other.first_of(&self.fresh_keys)
            });
            end = goal.into_iter().chain(met).min().map(|place| earlier + place);
        }
        Ok(end)
    }

    /// Adds the new children of some parents from `first` on to the next layer, and returns where the others begin.
    #[inline(always)]
    fn round(&mut self, first: usize, heading: Heading) -> Result<usize, Stop> {
        let made = self.made();
        let fan_out = (made as usize).div_ceil(self.expanded.max(1)).max(1);
        let width = (FIRST_WIDTH + self.seen.len() / POSITIONS_FOR_A_PARENT)
            .min(BATCH_NODES.div_ceil(fan_out))
            .min(Shape::of(self.puzzle).batch_width());
        let end = match (made > NODES_ALONE)
            .then(|| self.enlist(self.layer.len() - first, fan_out))
            .flatten()
        {
            Some((team, share)) => self.round_together(first, (team, share, width), heading)?,
            None => self.round_alone(first, width, heading)?,
        };
        self.expanded += end - first;
        Ok(end)
    }

    /// A round of one batch. Its children usually go straight to the table, and are never candidates.
    #[inline(always)]
    fn round_alone(&mut self, first: usize, width: usize, heading: Heading) -> Result<usize, Stop> {
        let Self { seen, next, origins, .. } = self;
        let part = &mut *self.parts[0];
        part.parents = first..self.layer.len();
        let batch = part.make(&self.layer, width, heading)?;
        if self.ways.is_none() && part.are_eligible(&batch, heading) {
            part.add(
                batch,
                seen,
                #[inline(always)]
                |state, origin| {
                    next.push(state);
                    origins.push(origin);
                },
            )?;
            self.charge()?;
        } else {
            part.sift(batch, heading, seen);
            self.admit()?;
        }
        Ok(self.parts[0].parents.start)
    }

    /// A round in which each of a `team` of threads gathers the candidates of its `share` of parents.
    fn round_together(
        &mut self,
        first: usize,
        (team, share, width): (usize, usize, usize),
        heading: Heading,
    ) -> Result<usize, Stop> {
        let Self { parts, layer, seen, .. } = self;
        let edge = |part: usize| (first + part * share).min(layer.len());
        parts
            .iter_mut()
            .enumerate()
            .for_each(|(number, part)| part.parents = edge(number)..edge(number + 1));
        (&self.threads).for_each(&mut parts[..team], |part| {
            part.result = part.gather(layer, width, heading, seen)
        });
        let ([all, others @ ..], end) = (&mut parts[..team], edge(team)) else {
            unreachable!("a team has members")
        };
        all.result?;
        for part in others {
            part.result?;
            all.candidates.append(&mut part.candidates);
            all.keys.append(&mut part.keys);
        }
        self.admit().map(|()| end)
    }

    /// How many threads should share a round of the parents that are `left`, and how many parents each gets. `None`
    /// if they are too few, or if memory is short.
    fn enlist(&mut self, left: usize, fan_out: usize) -> Option<(usize, usize)> {
        let most = Some(left * fan_out / NODES_FOR_A_THREAD).filter(|&most| most > 1)?;
        if self.monitor.stats().elapsed < TIME_ALONE {
            return None;
        }
        let team = Some(most.min(self.threads.threads())).filter(|&team| team > 1)?;
        let share = left.div_ceil(team).min(PART_BYTES.div_ceil(fan_out * self.candidate_bytes()));
        // Each part may fill its own list, and then they are all copied to the first.
        let bytes = (2 * team * share * fan_out * self.candidate_bytes()).max(self.round_bytes);
        self.round_memory.resize(bytes).ok()?;
        self.round_bytes = bytes;
        while self.parts.len() < team {
            self.parts.push(Box::new(Part::new(
                self.puzzle,
                (self.successors)(self.puzzle),
                self.ways.is_some(),
                self.monitor,
            )));
        }
        Some((team, share))
    }

    fn candidate_bytes(&self) -> usize {
        let key_bytes = size_of::<u64>() * self.seen.width();
        size_of::<Candidate<P::State>>() + self.puzzle.heap_bytes() + key_bytes
    }

    /// Moves the new ones among the candidates to the next layer.
    fn admit(&mut self) -> Result<(), Stop> {
        self.charge()?;
        let Self { seen, next, origins, new, .. } = self;
        let Part { candidates, keys, .. } = &mut *self.parts[0];
        match &mut self.ways {
            None => seen.add(keys, new, self.threads, self.monitor)?,
            Some(ways) => ways.add(
                keys,
                &|place| (candidates[place].origin.parent, candidates[place].ways),
                seen,
                new,
            ),
        }
        take_some(
            candidates,
            new.iter().copied(),
            #[inline(always)]
            |_, Candidate { state, origin, .. }| {
                next.push(state);
                origins.push(origin);
            },
        );
        keys.clear();
        Ok(())
    }

    /// Takes the memory for what it holds, and for all its candidates to be new.
    fn charge(&mut self) -> Result<(), Stop> {
        let (shape, candidates) = (Shape::of(self.puzzle), self.parts[0].candidates.len());
        u32::try_from(self.next.len() + candidates).or(Err(Stop::Memory))?;
        self.most_kept = self.most_kept.max(self.layer.len() + self.next.len() + candidates);
        let in_parts: usize =
            self.parts.iter().map(|part| part.candidates.capacity() + part.largest_batch).sum();
        let bytes = self.most_kept * shape.state_bytes
            + (self.origins.len() + candidates) * size_of::<Origin>()
            + size_of_val(&self.layer_ends[..])
            + (in_parts * self.candidate_bytes()).saturating_sub(self.round_bytes)
            + self.parts.iter().map(|part| part.recent.bytes()).sum::<usize>()
            + self.ways.as_ref().map_or(0, |ways| ways.bytes());
        self.memory.resize(bytes.next_multiple_of(CHARGE_BYTES))
    }

    /// Makes the next layer the present one.
    pub(super) fn end_layer(&mut self) -> Result<(), Stop> {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.layer_ends.push(self.origins.len());
        match &mut self.ways {
            Some(ways) => self.seen.add(&ways.advance(), &mut self.new, self.threads, self.monitor),
            None => Ok(()),
        }
    }

    /// Frees the memory of the ways back, for a search that needs no game.
    pub(super) fn forget_origins(&mut self) {
        self.origins.clear();
        self.layer_ends.clear();
    }

    /// The present layer, and its memory.
    pub(super) fn into_layer(self) -> (Vec<P::State>, Reservation) {
        let Self { puzzle, mut layer, mut memory, .. } = self;
        layer.shrink_to_fit();
        memory
            .shrink_by(memory.bytes().saturating_sub(layer.len() * Shape::of(puzzle).state_bytes));
        (layer, memory)
    }

    /// The number of the root above the position at `place` of the layer, and the numbers of the steps from there.
    pub(super) fn steps_to(&self, mut place: usize) -> (usize, Vec<u32>) {
        let mut numbers = vec![0; self.depth()];
        for (number, first) in numbers.iter_mut().zip(&self.layer_ends).rev() {
            let origin = self.origins[first + place];
            (place, *number) = (origin.parent as usize, origin.number);
        }
        (self.origins[place].number as usize, numbers)
    }
}
