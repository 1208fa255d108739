//! The open list: a bucket queue for priorities near the least, and a binary heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The priorities that have buckets, from the last one taken on.
const WINDOW: usize = 64 * 64;

#[derive(Default)]
pub(super) struct Open {
    /// A ring, by priority. The last in is the first out, which favours the deepest.
    buckets: Vec<Vec<u32>>,
    /// A bit for each bucket that is not empty.
    filled: Vec<u64>,
    /// The least priority that a bucket may hold, and that whose bucket is the first.
    low: u64,
    origin: Option<u64>,
    in_buckets: usize,
    /// The memory of buckets that were emptied.
    spare: Vec<Vec<u32>>,
    /// With each, the complement of its number, so that here too the last is first.
    outside: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Open {
    #[inline]
    pub(super) fn push(&mut self, priority: u64, node: u32) {
        if self.origin.is_none() {
            (self.origin, self.low) = (Some(priority), priority);
        }
        if priority.wrapping_sub(self.low) >= WINDOW as u64 {
            return self.outside.push(Reverse((priority, !node)));
        }
        let place = self.place(priority);
        if place >= self.buckets.len() {
            self.buckets.resize_with(place + 1, Vec::new);
            self.filled.resize(place / 64 + 1, 0);
        }
        if self.buckets[place].capacity() == 0 {
            self.buckets[place] = self.spare.pop().unwrap_or_default();
        }
        self.buckets[place].push(node);
        self.filled[place / 64] |= 1 << (place % 64);
        self.in_buckets += 1;
    }

    #[inline]
    fn place(&self, priority: u64) -> usize {
        priority.wrapping_sub(self.origin.unwrap_or(0)) as usize % WINDOW
    }

    /// The least priority.
    #[inline]
    pub(super) fn least(&mut self) -> Option<u64> {
        let outside = self.outside.peek().map(|&Reverse((priority, _))| priority);
        if self.in_buckets == 0 {
            self.low = outside?;
            return outside;
        }
        let mut least = self.low;
        loop {
            let place = self.place(least);
            match self.filled.get(place / 64).map_or(0, |word| word >> (place % 64)) {
                0 => least += 64 - place as u64 % 64,
                word => break least += u64::from(word.trailing_zeros()),
            }
        }
        let least = least.min(outside.unwrap_or(u64::MAX));
        self.low = self.low.max(least);
        Some(least)
    }

    /// Takes a node of `priority`, which must be the least.
    #[inline]
    pub(super) fn pop(&mut self, priority: u64) -> Option<u32> {
        let place = self.place(priority);
        if priority == self.low
            && let Some(bucket) = self.buckets.get_mut(place)
            && let Some(node) = bucket.pop()
        {
            if bucket.is_empty() {
                self.spare.push(std::mem::take(bucket));
                self.filled[place / 64] &= !(1 << (place % 64));
            }
            self.in_buckets -= 1;
            return Some(node);
        }
        self.outside.peek().filter(|&&Reverse((least, _))| least == priority)?;
        self.outside.pop().map(|Reverse((_, node))| !node)
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.in_buckets * size_of::<u32>() + self.outside.len() * size_of::<(u64, u32)>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_agrees_with_a_heap_however_the_priorities_spread() {
        for spread in [3, 5_000, 1 << 40] {
            let (mut open, mut heap, mut rng) =
                (Open::default(), BinaryHeap::new(), Rng::new(spread));
            let (mut least, mut priorities) = (1 << 50, Vec::new());
            for _ in 0..20_000 {
                for _ in 0..rng.below(3) {
                    priorities.push(least + rng.word() % spread - spread / 4);
                    open.push(priorities[priorities.len() - 1], priorities.len() as u32 - 1);
                    heap.push(Reverse(priorities[priorities.len() - 1]));
                }
                assert_eq!(open.least(), heap.peek().map(|least| least.0));
                least = heap.pop().map_or(least, |least| least.0);
                assert!(
                    open.least()
                        .is_none_or(|_| priorities[open.pop(least).unwrap() as usize] == least)
                );
            }
        }
    }
}
