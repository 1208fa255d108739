//! Layered search: a beam with a width, and breadth-first search without one.

mod key_set;
mod part;

use self::key_set::KeySet;
use self::part::{Candidate, Part};
use crate::model::{hash_state, state_bytes};
use crate::{BigUint, Count, Monitor, Order, Puzzle, Reservation, Stop};

/// Threads share a layer only if each gets this many bytes of it.
const BYTES_FOR_A_THREAD: usize = 1 << 15;

/// How a layered search goes.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The most positions that a layer keeps.
    pub width: usize,
    /// The most moves that a game may have.
    pub ceiling: usize,
}

/// What a layered search found.
pub struct Layered<M> {
    /// The first game found.
    pub game: Option<Vec<M>>,
    /// If the search was complete, the number of games of that length.
    pub ways: BigUint,
    /// Whether the width never dropped a position. Only then is any of this a proof.
    pub complete: bool,
}

/// Runs pieces of work, perhaps at the same time.
pub trait Threads {
    /// The number of pieces that can run at once.
    fn threads(&self) -> usize;
    /// Calls `work` on each of `items`.
    fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync);
}

/// A candidate that no earlier one equals. Fields are in the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pick {
    rank: (i64, u32),
    /// Its place among the distinct candidates.
    place: u32,
    part: u32,
    index: u32,
}

struct Layers<'a, P: Puzzle> {
    puzzle: &'a P,
    beam: Beam,
    monitor: &'a Monitor,
    layer: Vec<P::State>,
    /// The lines of play that reach each position of the layer, until a position is dropped.
    ways: Vec<Count>,
    complete: bool,
    /// The parent and move of every position kept, and where each layer of them starts.
    history: Vec<(u32, P::Move)>,
    layer_starts: Vec<usize>,
    parts: Vec<Part<P>>,
    picks: Vec<Pick>,
    seen: KeySet,
    memory: Reservation,
}

/// Searches layer by layer, merging equal positions. The result does not depend on the pool.
pub fn search<P: Puzzle>(
    puzzle: &P,
    order: &impl Order<P>,
    beam: Beam,
    monitor: &Monitor,
    pool: &impl Threads,
) -> Result<Layered<P::Move>, Stop> {
    let start = puzzle.start();
    monitor.add_nodes(1);
    let alive = puzzle.bound(&start).is_some();
    if !alive || puzzle.is_goal(&start) {
        return Ok(Layered {
            game: alive.then(Vec::new),
            ways: u8::from(alive).into(),
            complete: true,
        });
    }
    let mut seen = KeySet::default();
    seen.insert(hash_state(puzzle, &start), puzzle.key(&start).as_ref());
    let mut layers = Layers {
        puzzle,
        beam,
        monitor,
        layer: vec![start],
        ways: vec![1.into()],
        complete: true,
        history: Vec::new(),
        layer_starts: Vec::new(),
        parts: Vec::new(),
        picks: Vec::new(),
        seen,
        memory: monitor.reserve(),
    };
    while !layers.layer.is_empty() {
        layers.expand(order, pool)?;
        if let Some(found) = layers.goals() {
            return Ok(found);
        }
        let ways = layers.merge()?;
        layers.keep_best(ways);
    }
    Ok(Layered { game: None, ways: BigUint::ZERO, complete: layers.complete })
}

impl<P: Puzzle> Layers<'_, P> {
    fn expand(&mut self, order: &impl Order<P>, pool: &impl Threads) -> Result<(), Stop> {
        let Self { puzzle, layer, monitor, .. } = self;
        let shares = layer.len() * state_bytes(*puzzle) / BYTES_FOR_A_THREAD;
        let shares = if shares > 1 { shares.min(pool.threads()) } else { 1 };
        if self.parts.len() < shares {
            self.parts.resize_with(shares, || Part::new(*puzzle, monitor));
        }
        let edge = |share: usize| (layer.len() * share / shares).min(layer.len());
        for (share, part) in self.parts.iter_mut().enumerate() {
            part.assign(edge(share)..edge(share + 1));
        }
        let moves_left = self.beam.ceiling - self.layer_starts.len();
        pool.for_each(&mut self.parts[..shares], |part| {
            part.expand(*puzzle, order, layer, moves_left)
        });
        self.parts.iter().try_for_each(Part::result)
    }

    fn goals(&self) -> Option<Layered<P::Move>> {
        let goals = self.parts.iter().flat_map(|part| &part.goals);
        let &(mut parent, mv, _) = goals.clone().next()?;
        let mut game = vec![mv];
        for start in self.layer_starts.iter().rev() {
            let (earlier, mv) = self.history[start + parent as usize];
            game.push(mv);
            parent = earlier;
        }
        game.reverse();
        let mut ways = Count::default();
        if self.complete {
            goals.for_each(|&(parent, _, times)| ways.add(&self.ways[parent as usize], times));
        }
        Some(Layered { game: Some(game), ways: ways.to_big(), complete: self.complete })
    }

    /// Picks the best of each set of equal candidates, and returns the ways to reach each.
    fn merge(&mut self) -> Result<Vec<Count>, Stop> {
        if !P::REPEATS {
            self.seen.clear();
        }
        let earlier_layers = self.seen.len();
        self.reserve()?;
        let mut ways = Vec::new();
        self.picks.clear();
        for (part, Part { candidates, .. }) in self.parts.iter().enumerate() {
            for (index, candidate) in candidates.iter().enumerate() {
                if index % (1 << 14) == (1 << 14) - 1 {
                    self.monitor.check()?;
                }
                let Candidate { state, hash, rank, parent, .. } = candidate;
                let number = self.seen.insert(*hash, self.puzzle.key(state).as_ref());
                let Some(place) = number.checked_sub(earlier_layers) else { continue };
                let pick = Pick {
                    rank: *rank,
                    place: place as u32,
                    part: part as u32,
                    index: index as u32,
                };
                match self.picks.get_mut(place) {
                    Some(best) => *best = pick.min(*best),
                    None => self.picks.push(pick),
                }
                if self.complete {
                    ways.resize(self.picks.len(), Count::default());
                    ways[place].add(&self.ways[*parent as usize], candidate.ways);
                }
            }
        }
        Ok(ways)
    }

    /// Takes the memory that merging and keeping the candidates may need.
    fn reserve(&mut self) -> Result<(), Stop> {
        let candidates: usize = self.parts.iter().map(|part| part.candidates.len()).sum();
        let kept = candidates.min(self.beam.width);
        let count_bytes = self.ways.last().map_or(0, |ways| size_of::<Count>() + ways.heap_bytes());
        if self.seen.len() + candidates > u32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.memory.resize(
            self.seen.bytes_with(candidates)
                + (self.history.len() + kept) * size_of::<(u32, P::Move)>()
                + self.layer_starts.len() * size_of::<usize>()
                + candidates * size_of::<Pick>()
                + (self.ways.len() + candidates) * count_bytes
                + kept.max(self.layer.len()) * state_bytes(self.puzzle),
        )
    }

    fn keep_best(&mut self, ways: Vec<Count>) {
        self.ways = ways;
        if self.picks.len() > self.beam.width {
            self.picks.select_nth_unstable(self.beam.width);
            self.picks.truncate(self.beam.width);
            // The order that selection leaves may change with the standard library.
            self.picks.sort_unstable_by_key(|pick| pick.place);
            self.complete = false;
            self.ways.clear();
        }
        self.layer.clear();
        self.layer_starts.push(self.history.len());
        for pick in &self.picks {
            let candidate = &self.parts[pick.part as usize].candidates[pick.index as usize];
            self.layer.push(candidate.state.clone());
            self.history.push((candidate.parent, candidate.mv));
        }
    }
}
