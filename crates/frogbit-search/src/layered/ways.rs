//! The number of ways to a position, in a count by layers.

use crate::{Count, big_of};

/// A count of ways. They begin in one word each. A sum that would overflow stays as two entries, which is
/// still exact, and after that step the whole layer moves to counts of any size.
pub(super) trait Ways: Clone + Send + Sync {
    /// Adds `other`, or if that would overflow changes nothing and returns `false`.
    fn try_add(&mut self, other: &Self) -> bool;
    fn to_count(&self) -> Count;
    /// Appends at least one word.
    fn encode(&self, words: &mut Vec<u64>);
    /// Takes those from the start of `words`.
    fn decode(words: &mut &[u64]) -> Self;
}

impl Ways for u64 {
    #[inline(always)]
    fn try_add(&mut self, other: &Self) -> bool {
        self.checked_add(*other).map(|sum| *self = sum).is_some()
    }

    fn to_count(&self) -> Count {
        (*self).into()
    }

    #[inline(always)]
    fn encode(&self, words: &mut Vec<u64>) {
        words.push(*self);
    }

    #[inline(always)]
    fn decode(words: &mut &[u64]) -> Self {
        let ways = words[0];
        *words = &words[1..];
        ways
    }
}

impl Ways for Count {
    fn try_add(&mut self, other: &Self) -> bool {
        self.add(other, 1);
        true
    }

    fn to_count(&self) -> Count {
        self.clone()
    }

    /// The number of its digits comes first.
    fn encode(&self, words: &mut Vec<u64>) {
        let digits = self.to_big().to_u64_digits();
        words.push(digits.len() as u64);
        words.extend(digits);
    }

    fn decode(words: &mut &[u64]) -> Self {
        let len = u64::decode(words) as usize;
        let (digits, others) = words.split_at(len);
        *words = others;
        big_of(digits).into()
    }
}
