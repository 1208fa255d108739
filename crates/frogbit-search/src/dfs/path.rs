//! Spotting a position that is already on the current path.

use ahash::AHashMap;

/// The hashes of the open positions. Only a hit needs a walk along the path to compare keys.
#[derive(Default)]
pub(super) struct OpenHashes(AHashMap<u64, u32>);

impl OpenHashes {
    pub(super) fn insert(&mut self, hash: u64) {
        *self.0.entry(hash).or_default() += 1;
    }

    pub(super) fn remove(&mut self, hash: u64) {
        if let std::collections::hash_map::Entry::Occupied(mut count) = self.0.entry(hash) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.0.contains_key(&hash)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.capacity() * 20
    }
}
