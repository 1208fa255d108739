//! What becomes of entries with equal keys.

use super::{Format, Merged, Scatter};
use crate::prefetch::prefetch;

/// The [`Format`] of entries that are each one item, with a key and a value. The result must not depend on their order.
pub trait Merge<E>: Sync {
    /// A hash of the key of `entry`. It only picks a partition and a slot.
    fn hash(&self, entry: &E) -> u64;

    /// Whether two entries have equal keys.
    fn same(&self, one: &E, other: &E) -> bool;

    /// Adds the value of `entry` to that of `sum`. If it cannot, it changes nothing and returns `false`, and both
    /// entries are kept.
    fn merge(&self, sum: &mut E, entry: &E) -> bool;

    /// See [`Format::finish_partition`].
    fn finish(&self, _entries: &mut Vec<E>) {}
}

impl<E, R: Merge<E>> Format<E> for R {
    fn hash_of(&self, entry: &[E]) -> u64 {
        self.hash(&entry[0])
    }

    fn scatter(&self, entries: &mut Vec<E>, to: &mut Scatter<E>) {
        for entry in entries.drain(..) {
            to.block(self.hash(&entry), 1).push(entry);
        }
    }

    fn merge_all(&self, entries: &mut Vec<E>, next: &[E], into: &mut Merged<E>) {
        let (merged, slots) = (&mut into.entries, &mut into.slots[..]);
        let mask = slots.len() - 1;
        for (place, entry) in entries.drain(..).enumerate() {
            prefetch(next.as_ptr().wrapping_add(place));
            let mut slot = self.hash(&entry) as usize & mask;
            while let Some(other) = merged.get_mut(slots[slot] as usize) {
                if self.same(other, &entry) && self.merge(other, &entry) {
                    break;
                }
                slot = (slot + 1) & mask;
            }
            if slots[slot] == Merged::<E>::EMPTY {
                slots[slot] = merged.len() as u32;
                merged.push(entry);
            }
        }
    }

    fn finish_partition(&self, entries: &mut Vec<E>) {
        self.finish(entries);
    }
}
