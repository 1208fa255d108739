//! What becomes of entries with equal keys.

/// How the entries of a [`Layer`](super::Layer) merge. The result must not depend on their order.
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
