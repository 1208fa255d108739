//! Putting the entries of a partition in an order that depends on no thread.

use frogbit_search::quick_hash;

use super::entry::Spacing;

/// Sorts `entries` by hash, and then by key. Hashes are even, so a radix sort on their first differing bits
/// leaves little for an insertion sort to do.
#[inline(always)]
pub(super) fn sort(spacing: Spacing, entries: &mut Vec<u64>) {
    let key = |number: u32| spacing.key_of(&entries[number as usize * spacing.width()..]);
    let hashes: Vec<_> = spacing.read(entries).map(|(key, _)| quick_hash(key)).collect();
    let order = order_of(&hashes, &|one, other| key(one) < key(other));
    let mut sorted = Vec::with_capacity(entries.capacity());
    for number in order {
        sorted.extend_from_slice(&entries[number as usize * spacing.width()..][..spacing.width()]);
    }
    *entries = sorted;
}

/// The places of `hashes` in their order, where `precedes` breaks ties.
fn order_of(hashes: &[u64], precedes: &dyn Fn(u32, u32) -> bool) -> Vec<u32> {
    let differing = hashes.iter().fold(0, |differing, hash| differing | hash ^ hashes[0]);
    let digit_bits = (2 * hashes.len() + 1).ilog2();
    let shift = (u64::BITS - differing.leading_zeros()).saturating_sub(digit_bits);
    let digit = |hash: u64| (hash >> shift) as usize & ((1 << digit_bits) - 1);
    let mut starts = vec![0u32; (1 << digit_bits) + 1];
    hashes.iter().for_each(|&hash| starts[digit(hash) + 1] += 1);
    (1..starts.len()).for_each(|digit| starts[digit] += starts[digit - 1]);
    let mut order = vec![0; hashes.len()];
    for (&hash, number) in hashes.iter().zip(0..) {
        order[starts[digit(hash)] as usize] = number;
        starts[digit(hash)] += 1;
    }
    for sorted in 1..order.len() {
        let (number, mut place) = (order[sorted], sorted);
        let is_before = |other: u32| match hashes[number as usize].cmp(&hashes[other as usize]) {
            std::cmp::Ordering::Equal => precedes(number, other),
            order => order.is_lt(),
        };
        while place > 0 && is_before(order[place - 1]) {
            order[place] = order[place - 1];
            place -= 1;
        }
        order[place] = number;
    }
    order
}
