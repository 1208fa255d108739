//! Counting games layer by layer. Each layer holds the positions after so many moves, with the
//! number of ways to each. If the layers run out, no game comes back to a position.
//!
//! After a step that merged few positions, it tries to count the rest as [plain trees](super::trees).
//! A layer spills to disk if the puzzle can unpack its positions, for as long as merging pays.

use std::iter::repeat_n;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use hashbrown::HashTable;

use super::trees::count_trees;
use super::ways::Ways;
use super::{Codec, Declined, Layer, Merge, Spares, Threads, Unfinished};
use crate::puzzle::{Packing, Shape, Successor, Successors, same_state, starts};
use crate::{BigUint, Count, Monitor, Puzzle, Stop, exact_hash};

/// So many hashes of each layer, the least, are looked for among those of earlier layers.
const SAMPLE: usize = 16;
/// Those may take this much beyond the memory limit, since the layer may hold all of that.
const GRANTED_FOR_SAMPLES: usize = 1 << 20;

/// Merging does not pay if it saves less than one position in so many, of a layer that is large enough to tell.
const POSITIONS_FOR_A_MERGE: usize = 8;
const LEAST_JUDGED: usize = 1 << 8;

/// A position and the [`exact_hash`] of its key.
type Hashed<P> = (u64, <P as Puzzle>::State);

struct Counting<'a, P: Puzzle, S> {
    puzzle: &'a P,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    packing: Option<Packing<'a, P>>,
    games: Mutex<BigUint>,
    has_overflowed: AtomicBool,
    /// Room for the parents of a batch and for their children, and what makes more of it.
    buffers: Spares<(Vec<P::State>, S)>,
    successors: fn(&'a P) -> S,
}

fn hashed<P: Puzzle>(puzzle: &P, state: P::State) -> Hashed<P> {
    let hash = exact_hash(puzzle.key(&state).as_ref());
    (hash, state)
}

/// Counts the games from a layer of so many entries as plain trees, if that can be done soon.
type AsTrees<'a, E> = &'a dyn Fn(&Layer<E>, usize) -> Result<Option<BigUint>, Stop>;

impl<P: Puzzle, C: Ways> Codec<(Hashed<P>, C)> for Packing<'_, P> {
    fn encode(&self, entries: &[(Hashed<P>, C)], words: &mut Vec<u64>) {
        for ((_, state), ways) in entries {
            self.pack(state, words);
            ways.encode(words);
        }
    }

    fn decode(&self, mut words: &[u64], entries: &mut Vec<(Hashed<P>, C)>) {
        while let Some(packed) = words.split_off(..self.width).filter(|_| !words.is_empty()) {
            entries.push((hashed(self.puzzle, self.unpack(packed)), C::decode(&mut words)));
        }
    }
}

impl<P: Puzzle, S: Send, C: Ways> Merge<(Hashed<P>, C)> for Counting<'_, P, S> {
    #[inline(always)]
    fn hash(&self, &((hash, _), _): &(Hashed<P>, C)) -> u64 {
        hash
    }

    #[inline(always)]
    fn same(&self, (one, _): &(Hashed<P>, C), (other, _): &(Hashed<P>, C)) -> bool {
        // The hash of one word tells it from every other. The length is a constant, so no key is made.
        let is_word = || self.puzzle.key(&one.1).as_ref().len() == 1;
        one.0 == other.0 && (is_word() || same_state(self.puzzle, &one.1, &other.1))
    }

    #[inline(always)]
    fn merge(&self, (_, sum): &mut (Hashed<P>, C), (_, ways): &(Hashed<P>, C)) -> bool {
        let fits = sum.try_add(ways);
        if !fits {
            self.has_overflowed.store(true, Relaxed);
        }
        fits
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
        packing: roots.first().and_then(|root| Packing::of(puzzle, root)),
        games,
        has_overflowed: false.into(),
        buffers: Spares::default(),
        successors: P::successors,
    };
    let mut layer = counting.empty_layer();
    let mut roots = roots.into_iter().map(|state| (hashed(puzzle, state), 1u64));
    while roots.len() > 0 {
        layer.add(&mut roots.by_ref().take(layer.items_at_once()).collect())?;
        monitor.check_deadline()?;
    }
    let is_whole = counting.from(layer, &mut HashTable::new(), &|layer, len| {
        let Some(entries) = layer.entries().in_memory() else { return Ok(None) };
        count_trees(puzzle, entries.map(|((_, state), ways)| (state, *ways)), len, threads, monitor)
    })?;
    Ok(is_whole.then(|| counting.games.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

impl<'a, P: Puzzle, S: Successors<P>> Counting<'a, P, S> {
    fn empty_layer<C: Ways>(&self) -> Layer<'a, (Hashed<P>, C)> {
        let codec = self.packing.map(|packing| Box::new(packing) as Box<dyn Codec<_>>);
        let mut layer = Layer::new(1, codec, self.monitor);
        layer.set_heap_bytes(self.puzzle.heap_bytes());
        layer
    }

    /// Goes on from `layer`, and says whether the layers ran out.
    fn from<C: Ways>(
        &self,
        mut layer: Layer<(Hashed<P>, C)>,
        sampled: &mut HashTable<u64>,
        as_trees: AsTrees<(Hashed<P>, C)>,
    ) -> Result<bool, Stop> {
        let mut memory = self.monitor.reserve();
        while !layer.entries().is_empty() {
            if self.has_overflowed.swap(false, Relaxed) {
                let mut wider = self.empty_layer::<Count>();
                layer.move_to(&mut wider, &|block, to| {
                    to.extend(block.drain(..).map(|(key, ways)| (key, ways.to_count())));
                })?;
                drop(layer);
                // Trees multiply by the ways in one word.
                return self.from(wider, sampled, &|_, _| Ok(None));
            }
            let (mut sample, mut digits) = (Vec::new(), None);
            for block in layer.entries().blocks() {
                let block = block?;
                keep_least(block.iter().map(|&((hash, _), _)| hash), &mut sample);
                digits.get_or_insert_with(|| block[0].1.to_count().heap_bytes());
                self.monitor.check_deadline()?;
            }
            if sample
                .iter()
                .any(|&hash| sampled.find(exact_hash(&[hash]), |&other| other == hash).is_some())
            {
                return Ok(false);
            }
            for hash in sample {
                sampled.insert_unique(exact_hash(&[hash]), hash, |&hash| exact_hash(&[hash]));
            }
            let bytes = (2 * sampled.allocation_size()).saturating_sub(GRANTED_FOR_SAMPLES);
            if memory.resize(bytes).is_err() {
                layer.evict()?;
                memory.resize(bytes)?;
            }
            layer.set_heap_bytes(self.puzzle.heap_bytes() + digits.unwrap_or(0));
            let (given_up, unmerged) = (OnceLock::new(), AtomicUsize::new(0));
            let stepped = layer.advance(self, self.threads, &|entries, next| {
                let expanded = self.expand(entries, next);
                unmerged.fetch_add(next.len(), Relaxed);
                expanded.map_err(|stop| {
                    given_up.get_or_init(|| stop);
                    Declined
                })
            });
            // A batch that was given up has counted some games, so the step must not go on even if it could.
            given_up.into_inner().map_or(Ok(()), Err)?;
            if let Err(Unfinished::Stopped(stop)) = stepped {
                return Err(stop);
            }
            let (len, unmerged) = (layer.entries().len(), unmerged.into_inner());
            if len < LEAST_JUDGED || (unmerged - len) * POSITIONS_FOR_A_MERGE >= unmerged {
                continue;
            } else if layer.is_spilled() {
                // A depth-first count makes hardly more nodes, and needs no disk.
                return Err(Stop::Memory);
            } else if let Some(games) = as_trees(&layer, len)? {
                self.add_games(games);
                break;
            }
        }
        Ok(true)
    }

    #[inline]
    fn expand<C: Ways>(
        &self,
        entries: &[(Hashed<P>, C)],
        next: &mut Vec<(Hashed<P>, C)>,
    ) -> Result<(), Stop> {
        let puzzle = self.puzzle;
        let (mut parents, mut successors) =
            self.buffers.take().unwrap_or_else(|| (Vec::new(), (self.successors)(puzzle)));
        let mut made = 0;
        for batch in entries.chunks(Shape::of(puzzle).batch_width()) {
            parents.clear();
            parents.extend(batch.iter().map(|((_, state), _)| state.clone()));
            made += successors.make(&parents, self.monitor)?;
            successors.take_all(
                #[inline(always)]
                |Successor { hash, state, parent, mv, .. }| {
                    let ((_, before), count) = &batch[parent as usize];
                    match (puzzle.multiplicity(before, mv), puzzle.is_goal(&state)) {
                        (1, false) => next.push(((hash, state), count.clone())),
                        (ways, false) => {
                            next.extend(repeat_n(((hash, state), count.clone()), ways as usize))
                        }
                        (ways, true) => self.add_games(count.to_count().to_big() * ways),
                    }
                },
            );
        }
        self.monitor.add_nodes(made);
        self.buffers.put((parents, successors));
        Ok(())
    }

    fn add_games(&self, games: BigUint) {
        *self.games.lock().unwrap_or_else(PoisonError::into_inner) += games;
    }
}

/// Adds some `hashes` to a sample of the `least`. The same positions give the same sample, in whatever order they come
/// (a bottom-k sketch).
fn keep_least(hashes: impl Iterator<Item = u64>, least: &mut Vec<u64>) {
    for hash in hashes {
        if least.get(SAMPLE - 1).is_none_or(|&limit| hash < limit)
            && let Err(place) = least.binary_search(&hash)
        {
            least.insert(place, hash);
            least.truncate(SAMPLE);
        }
    }
}
