//! Spotting a position that is already on the current path.

use hashbrown::HashTable;

/// The hashes of the open positions. Only a hit needs a walk along the path to compare keys.
#[derive(Default)]
pub(super) struct OpenHashes(HashTable<(u64, u32)>);

impl OpenHashes {
    pub(super) fn insert(&mut self, hash: u64) {
        let entry = self.0.entry(hash, |&(other, _)| other == hash, |&(other, _)| other);
        entry.or_insert((hash, 0)).get_mut().1 += 1;
    }

    pub(super) fn remove(&mut self, hash: u64) {
        if let Ok(mut entry) = self.0.find_entry(hash, |&(other, _)| other == hash) {
            entry.get_mut().1 -= 1;
            if entry.get().1 == 0 {
                entry.remove();
            }
        }
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.0.find(hash, |&(other, _)| other == hash).is_some()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}
