//! Counting games layer by layer. Each layer holds the positions after so many moves, with the
//! number of ways to each. If the layers run out, no game comes back to a position.

use std::sync::{Mutex, OnceLock, PoisonError};

use hashbrown::HashTable;

use super::counts::{Keys, Sums, Width};
use super::{Layer, Spares, Threads};
use crate::puzzle::{Child, Shape, same_state, starts};
use crate::{BigUint, Children, Monitor, Puzzle, Stop, exact_hash};

/// So many hashes of each layer, the least, are looked for among those of earlier layers.
const SAMPLE: usize = 16;

/// A position and the [`exact_hash`] of its key.
type Hashed<P> = (u64, <P as Puzzle>::State);

struct Counting<'a, P: Puzzle> {
    puzzle: &'a P,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    games: Mutex<BigUint>,
    /// Why a batch was given up, which spoils the layer.
    stop: OnceLock<Stop>,
    buffers: Spares<Buffers<P>>,
}

struct Buffers<P: Puzzle> {
    parents: Vec<P::State>,
    children: Children<P>,
}

impl<P: Puzzle> Keys<Hashed<P>> for Counting<'_, P> {
    #[inline(always)]
    fn hash(&self, &(hash, _): &Hashed<P>) -> u64 {
        hash
    }

    #[inline(always)]
    fn same(&self, one: &Hashed<P>, other: &Hashed<P>) -> bool {
        // The hash of one word tells it from every other. The length is a constant, so no key is made.
        let is_word = || self.puzzle.key(&one.1).as_ref().len() == 1;
        one.0 == other.0 && (is_word() || same_state(self.puzzle, &one.1, &other.1))
    }
}

/// The number of games of `puzzle`, or `None` if a position seems to lie in two layers. Then there is a cycle,
/// or at least the layers would do the same work again and again.
#[inline(never)]
pub fn count_games<P: Puzzle>(
    puzzle: &P,
    threads: &dyn Threads,
    monitor: &Monitor,
) -> Result<Option<BigUint>, Stop> {
    let mut roots = starts(puzzle, monitor)?;
    roots.retain(|state| puzzle.bound(state).is_some());
    let games = BigUint::from(roots.extract_if(.., |state| puzzle.is_goal(state)).count()).into();
    let counting = Counting {
        puzzle,
        threads,
        monitor,
        games,
        stop: OnceLock::new(),
        buffers: Spares::default(),
    };
    let entry = |state: P::State| {
        let hash = exact_hash(puzzle.key(&state).as_ref());
        ((hash, state), 1u64)
    };
    let is_whole =
        counting.from(Layer::new(roots.into_iter().map(entry), monitor)?, &mut HashTable::new())?;
    Ok(is_whole.then(|| counting.games.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

impl<P: Puzzle> Counting<'_, P> {
    /// Goes on from `layer`, and says whether the layers ran out.
    fn from<C: Width>(
        &self,
        mut layer: Layer<Hashed<P>, C>,
        sampled: &mut HashTable<u64>,
    ) -> Result<bool, Stop> {
        let (sums, mut memory) = (Sums::new(self), self.monitor.reserve());
        while !layer.is_empty() {
            if sums.has_overflowed() {
                let wider = layer.map(self.puzzle.heap_bytes(), |count| count.widened())?;
                drop(layer);
                return self.from(wider, sampled);
            }
            let sample = least_hashes(layer.iter().map(|&((hash, _), _)| hash));
            if sample
                .iter()
                .any(|&hash| sampled.find(exact_hash(&[hash]), |&other| other == hash).is_some())
            {
                return Ok(false);
            }
            for hash in sample {
                sampled.insert_unique(exact_hash(&[hash]), hash, |&hash| exact_hash(&[hash]));
            }
            memory.resize(2 * sampled.allocation_size())?;
            let digits = layer.iter().next().map_or(0, |(_, count)| count.heap_bytes());
            layer.set_heap_bytes(self.puzzle.heap_bytes() + digits);
            layer.advance(&sums, &self.threads, |entries, next| self.expand(entries, next))?;
            self.stop.get().map_or(Ok(()), |&stop| Err(stop))?;
        }
        Ok(true)
    }

    #[inline]
    fn expand<C: Width>(&self, entries: &[(Hashed<P>, C)], next: &mut Vec<(Hashed<P>, C)>) {
        let puzzle = self.puzzle;
        let mut buffers = self
            .buffers
            .take()
            .unwrap_or_else(|| Buffers { parents: Vec::new(), children: Children::new() });
        let Buffers { parents, children } = &mut buffers;
        for batch in entries.chunks(Shape::of(puzzle).batch_width()) {
            parents.clear();
            parents.extend(batch.iter().map(|((_, state), _)| state.clone()));
            if let Err(stop) = children.make_hashed(puzzle, parents, self.monitor) {
                self.stop.get_or_init(|| stop);
                return;
            }
            for (child, hash) in children.drain_hashed() {
                let (mv, Child { state, parent, .. }) = (child.mv(), child);
                let ((_, before), count) = &batch[parent as usize];
                match (puzzle.multiplicity(before, mv), puzzle.is_goal(&state)) {
                    (1, false) => next.push(((hash, state), count.clone())),
                    (ways, false) => next
                        .extend(std::iter::repeat_n(((hash, state), count.clone()), ways as usize)),
                    (ways, true) => {
                        *self.games.lock().unwrap_or_else(PoisonError::into_inner) +=
                            count.to_big() * ways
                    }
                }
            }
        }
        self.monitor.add_nodes(std::mem::take(&mut children.made));
        self.buffers.put(buffers);
    }
}

/// The same positions give the same sample, in whatever order they come (a bottom-k sketch).
fn least_hashes(hashes: impl Iterator<Item = u64>) -> Vec<u64> {
    let (mut least, mut limit) = (Vec::with_capacity(SAMPLE + 1), u64::MAX);
    hashes.for_each(|hash| {
        if hash <= limit
            && let Err(place) = least.binary_search(&hash)
        {
            least.insert(place, hash);
            least.truncate(SAMPLE);
            limit = least.get(SAMPLE - 1).copied().unwrap_or(u64::MAX);
        }
    });
    least
}
