//! Splitting a sweep into shares.
//!
//! Every solution passes through exactly one state after each step. So dealing the states of one
//! layer by their hashes deals the solutions, and a share can be dealt again at another layer. A
//! share keeps nothing in memory while it waits: it sweeps from the first step again.

use std::io;

use frogbit_search::hash_words;

use super::erased::AnyBatched;
use crate::Shard;
use crate::checkpoint::{Reader, Writer};

/// A share that is halved more often than this would never finish.
const MOST_HALVINGS: usize = 16;
/// Shards are dealt from the first layer with so many states, in all and for each shard.
const LEAST_DEALT: usize = 1 << 14;
const DEALT_TO_A_SHARD: usize = 64;

/// The share that is being swept.
#[derive(Default)]
pub(super) struct Share {
    pub(super) shard: Option<Shard>,
    /// The steps after which the shards are dealt, once that is known.
    dealt_after: Option<usize>,
    /// The steps after which it was halved, and whether it is the second half.
    halvings: Vec<(usize, bool)>,
}

impl Share {
    /// Whether some states after `done` steps belong to other shares.
    pub(super) fn filters(&self, done: usize) -> bool {
        self.dealt_after == Some(done) || self.halvings.iter().any(|&(after, _)| after == done)
    }

    /// Whether it has the state with this `key`, after `done` steps.
    pub(super) fn holds(&self, done: usize, specification: &dyn AnyBatched, key: &[u64]) -> bool {
        let (whole, lasting) = (hash_words(key), hash_words(&[specification.lasting_part(key)]));
        let is_dealt = |shard: Shard| (whole >> 32) as u32 % shard.count() == shard.index();
        // The lasting part may take too few values to halve a layer again and again.
        let bits = (lasting & 3) | whole << 2;
        let mut halvings = self.halvings.iter().filter(|&&(after, _)| after == done).zip(0..);
        (self.dealt_after != Some(done) || self.shard.is_none_or(is_dealt))
            && halvings.all(|(&(_, is_second), bit)| (bits >> bit & 1 == 1) == is_second)
    }

    /// Deals the shards if this is the time: at the first layer that `has` enough states.
    pub(super) fn deals(&mut self, done: usize, has: impl Fn(usize) -> bool) -> bool {
        let is_enough =
            |shard: Shard| has(LEAST_DEALT.max(DEALT_TO_A_SHARD * shard.count() as usize));
        let is_time = self.dealt_after.is_none() && self.shard.is_some_and(is_enough);
        self.dealt_after = self.dealt_after.or(is_time.then_some(done));
        is_time
    }

    /// Becomes its own first half, if it may. Shards must be dealt from a whole layer.
    pub(super) fn halve(&mut self, done: usize) -> bool {
        let may = self.halvings.len() < MOST_HALVINGS
            && self.shard.is_some() == self.dealt_after.is_some();
        self.halvings.extend(may.then_some((done, false)));
        may
    }

    /// Moves the halving that was just made to the layer before.
    pub(super) fn halve_sooner(&mut self) {
        self.halvings.last_mut().into_iter().for_each(|(after, _)| *after -= 1);
    }

    /// Whether another share comes after it.
    pub(super) fn has_next(&self) -> bool {
        self.halvings.iter().any(|&(_, is_second)| !is_second)
    }

    /// Becomes the next share.
    pub(super) fn next(&mut self) {
        while self.halvings.pop_if(|(_, is_second)| std::mem::replace(is_second, true)).is_some() {}
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.dealt_after.map_or(0, |done| done as u64 + 1))?;
        to.number(self.halvings.len() as u64)?;
        self.halvings
            .iter()
            .try_for_each(|&(after, is_second)| to.number(2 * after as u64 + u64::from(is_second)))
    }

    pub(super) fn load(&mut self, from: &mut Reader) -> io::Result<()> {
        self.dealt_after = from.below(usize::MAX)?.checked_sub(1);
        for _ in 0..from.below(MOST_HALVINGS + 1)? {
            let number = from.below(usize::MAX)?;
            self.halvings.push((number / 2, number % 2 == 1));
        }
        Ok(())
    }
}
