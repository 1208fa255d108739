//! The inner loops of a sweep, which sort its states into partitions by their hashes and merge the equal ones.

use frogbit_search::layered::{Format, Merged, Scatter};
use frogbit_search::{prefetch, quick_hash};

use super::entry::Spacing;
use super::sorting::sort;

/// How the values of equal states merge. The result must not depend on their order.
pub(super) trait Values: Sync {
    /// The words of a value, unless they vary from layer to layer.
    const WORDS: Option<usize>;

    /// Makes `value` the one that changes no other when they merge.
    fn clear(&self, value: &mut [u64]);

    /// Merges `value` into `sum`. If it cannot, it changes nothing and returns `false`, and both entries
    /// are kept.
    fn merge(&self, sum: &mut [u64], value: &[u64]) -> bool;

    /// Whether each partition is to be sorted by hash, and then by key.
    fn sorts(&self) -> bool {
        false
    }
}

/// The format of a sweep's layer.
pub(super) struct Merging<'a, V> {
    pub(super) spacing: Spacing,
    pub(super) values: &'a V,
}

impl<V: Values> Merging<'_, V> {
    /// Does `work` in a copy that knows the spacing, if that is a common one.
    #[inline(always)]
    fn unrolled(&self, work: impl FnOnce(Spacing)) {
        self.spacing.with_known_key(
            #[inline(always)]
            |spacing| match V::WORDS {
                Some(value) => work(Spacing { value, ..spacing }),
                None => spacing.with_known_value(work),
            },
        );
    }

    /// Whether an entry is new cannot be predicted. So each is first written after the others, with a clear
    /// value, and an empty slot leads there. Only a collision then takes a branch.
    #[inline(always)]
    fn merge_spaced(
        &self,
        spacing: Spacing,
        entries: &[u64],
        next: &[u64],
        into: &mut Merged<u64>,
    ) {
        let (width, mask) = (spacing.width(), into.slots.len() - 1);
        let mut len = into.entries.len() / width;
        into.entries.resize(into.entries.len() + entries.len(), 0);
        let (merged, slots) = (&mut into.entries[..], &mut into.slots[..=mask]);
        for (place, entry) in entries.chunks_exact(width).enumerate() {
            prefetch(next.as_ptr().wrapping_add(place * width));
            let (key, value) = entry.split_at(spacing.key);
            let (new_key, new_value) = merged[len * width..][..width].split_at_mut(spacing.key);
            new_key.copy_from_slice(key);
            self.values.clear(new_value);
            let mut slot = quick_hash(spacing.key_of(entry)) as usize & mask;
            loop {
                let number = len.min(slots[slot] as usize);
                let (other, sum) = merged[number * width..][..width].split_at_mut(spacing.key);
                let differs = other.iter().zip(key).fold(0, |differs, (a, b)| differs | a ^ b);
                if differs == 0 && self.values.merge(sum, value) {
                    (slots[slot], len) = (number as u32, len + usize::from(number == len));
                    break;
                }
                slot = (slot + 1) & mask;
            }
        }
        into.entries.truncate(len * width);
    }
}

impl<V: Values> Format<u64> for Merging<'_, V> {
    fn hash_of(&self, entry: &[u64]) -> u64 {
        quick_hash(self.spacing.key_of(entry))
    }

    fn scatter(&self, entries: &mut Vec<u64>, to: &mut Scatter<u64>) {
        self.unrolled(
            #[inline(always)]
            |spacing| {
                for entry in entries.chunks_exact(spacing.width()) {
                    let hash = quick_hash(spacing.key_of(entry));
                    to.block(hash, entry.len()).extend_from_slice(entry);
                }
            },
        );
        entries.clear();
    }

    fn merge_all(&self, entries: &mut Vec<u64>, next: &[u64], into: &mut Merged<u64>) {
        self.unrolled(
            #[inline(always)]
            |spacing| self.merge_spaced(spacing, entries, next, into),
        );
        entries.clear();
    }

    fn finish_partition(&self, entries: &mut Vec<u64>) {
        if self.values.sorts() {
            self.unrolled(
                #[inline(always)]
                |spacing| sort(spacing, entries),
            );
        }
    }
}
