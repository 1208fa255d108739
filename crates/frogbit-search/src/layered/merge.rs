//! What becomes of entries with equal keys.

use super::{Format, Merged, Scatter};
use crate::prefetch::prefetch;

/// The [`Format`] of entries that are each one pair of a key and a value. The result must not depend on their order.
pub trait Merge<K, V>: Sync {
    /// A hash of `key`. It only picks a partition and a slot.
    fn hash(&self, key: &K) -> u64;

    /// Whether two keys are equal.
    fn same(&self, one: &K, other: &K) -> bool;

    /// Adds `value` to `sum`. If it cannot, it changes nothing and returns `false`, and both
    /// entries are kept.
    fn merge(&self, sum: &mut V, value: &V) -> bool;

    /// Has the last word on a partition: to sort it, say, or to drop entries.
    fn finish(&self, _entries: &mut Vec<(K, V)>) {}
}

impl<K, V, R: Merge<K, V>> Format<(K, V)> for R {
    fn hash_of(&self, entry: &[(K, V)]) -> u64 {
        self.hash(&entry[0].0)
    }

    fn scatter(&self, entries: &mut Vec<(K, V)>, to: &mut Scatter<(K, V)>) {
        for entry in entries.drain(..) {
            to.block(self.hash(&entry.0), 1).push(entry);
        }
    }

    fn merge_all(&self, entries: &mut Vec<(K, V)>, next: &[(K, V)], into: &mut Merged<(K, V)>) {
        let (merged, slots) = (&mut into.entries, &mut into.slots[..]);
        let mask = slots.len() - 1;
        for (place, (key, value)) in entries.drain(..).enumerate() {
            prefetch(next.as_ptr().wrapping_add(place));
            let mut slot = self.hash(&key) as usize & mask;
            while let Some((other, sum)) = merged.get_mut(slots[slot] as usize) {
                if self.same(other, &key) && self.merge(sum, &value) {
                    break;
                }
                slot = (slot + 1) & mask;
            }
            if slots[slot] == Merged::<(K, V)>::EMPTY {
                slots[slot] = merged.len() as u32;
                merged.push((key, value));
            }
        }
    }

    fn finish_partition(&self, entries: &mut Vec<(K, V)>) {
        self.finish(entries);
    }
}
