//! Splitting a sweep into shares.
//!
//! Every solution passes through exactly one state after each step. So dealing the states of one
//! layer by their hashes deals the solutions.

use std::io;

use frogbit_search::hash_words;

use super::erased::AnyBatched;
use super::older_formats::Halvings;
use crate::Shard;
use crate::checkpoint::{Reader, Writer};

/// Shards are dealt from the first layer with so many states, in all and for each shard.
const LEAST_DEALT: usize = 1 << 14;
const DEALT_TO_A_SHARD: usize = 64;

/// The share that is being swept.
#[derive(Default)]
pub(super) struct Share {
    pub(super) shard: Option<Shard>,
    /// The steps after which the shards are dealt, once that is known.
    dealt_after: Option<usize>,
    pub(super) halvings: Halvings,
}

impl Share {
    /// Whether some states after `done` steps belong to other shares.
    pub(super) fn filters(&self, done: usize) -> bool {
        self.dealt_after == Some(done) || self.halvings.any_after(done)
    }

    /// Whether it has the state with this `key`, after `done` steps.
    pub(super) fn holds(&self, done: usize, specification: &dyn AnyBatched, key: &[u64]) -> bool {
        let is_dealt =
            |shard: Shard| (hash_words(key) >> 32) as u32 % shard.count() == shard.index();
        (self.dealt_after != Some(done) || self.shard.is_none_or(is_dealt))
            && self.halvings.hold(done, specification, key)
    }

    /// If shards are still to be dealt, the states that a layer needs for that.
    pub(super) fn states_to_deal(&self) -> Option<usize> {
        let shard = self.shard.filter(|_| self.dealt_after.is_none())?;
        Some(LEAST_DEALT.max(DEALT_TO_A_SHARD * shard.count() as usize))
    }

    /// Deals the shards from the layer after `done` steps.
    pub(super) fn deal(&mut self, done: usize) {
        self.dealt_after = Some(done);
    }

    pub(super) fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.dealt_after.map_or(0, |done| done as u64 + 1))?;
        self.halvings.save(to)
    }

    pub(super) fn load(&mut self, from: &mut Reader) -> io::Result<()> {
        self.dealt_after = from.below(usize::MAX)?.checked_sub(1);
        self.halvings = Halvings::load(from)?;
        Ok(())
    }
}
