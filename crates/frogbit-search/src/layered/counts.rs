//! A layer whose values are counts of any size.
//!
//! They begin in one word each. A sum that would overflow stays as two entries, which is still
//! exact, and after that step the whole layer moves to wider counts.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Merge;
use crate::{BigUint, Count};

/// A whole number that may be too narrow for a sum.
pub trait Width: Clone + Send + Sync {
    /// The next wider kind.
    type Wider: Width;

    /// Adds `other`, or if that would overflow changes nothing and returns `false`.
    fn try_add(&mut self, other: &Self) -> bool;
    /// The same number, wider.
    fn widened(&self) -> Self::Wider;
    /// Its value.
    fn to_big(&self) -> BigUint;
    /// `value`, if it fits.
    fn from_big(value: &BigUint) -> Option<Self>;
    /// The heap memory that it owns.
    fn heap_bytes(&self) -> usize {
        0
    }
}

macro_rules! limbs {
    ($($limbs:literal => $wider:ty),*) => {$(
        impl Width for [u64; $limbs] {
            type Wider = $wider;

            #[inline(always)]
            fn try_add(&mut self, other: &Self) -> bool {
                let (mut sum, mut carry) = (*self, false);
                for (limb, &more) in sum.iter_mut().zip(other) {
                    (*limb, carry) = limb.carrying_add(more, carry);
                }
                if !carry {
                    *self = sum;
                }
                !carry
            }

            fn widened(&self) -> $wider {
                Widen::from_limbs(self)
            }

            fn to_big(&self) -> BigUint {
                big(self)
            }

            fn from_big(value: &BigUint) -> Option<Self> {
                (value.bits() <= 64 * $limbs).then(|| Widen::from_limbs(&value.to_u64_digits()))
            }
        }
    )*};
}

limbs!(1 => [u64; 2], 2 => [u64; 4], 4 => [u64; 12], 12 => Count);

trait Widen {
    fn from_limbs(limbs: &[u64]) -> Self;
}

impl<const N: usize> Widen for [u64; N] {
    fn from_limbs(limbs: &[u64]) -> Self {
        std::array::from_fn(|place| limbs.get(place).copied().unwrap_or(0))
    }
}

impl Widen for Count {
    fn from_limbs(limbs: &[u64]) -> Self {
        big(limbs).into()
    }
}

fn big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// A word that widens at once to any size. Each step of widths costs a copy of the code that uses
/// them, which is worth it only where counts grow large.
impl Width for u64 {
    type Wider = Count;

    #[inline(always)]
    fn try_add(&mut self, other: &Self) -> bool {
        self.checked_add(*other).map(|sum| *self = sum).is_some()
    }

    fn widened(&self) -> Count {
        (*self).into()
    }

    fn to_big(&self) -> BigUint {
        (*self).into()
    }

    fn from_big(value: &BigUint) -> Option<Self> {
        value.try_into().ok()
    }
}

impl Width for Count {
    type Wider = Self;

    fn try_add(&mut self, other: &Self) -> bool {
        self.add(other, 1);
        true
    }

    fn widened(&self) -> Self {
        self.clone()
    }

    fn to_big(&self) -> BigUint {
        self.to_big()
    }

    fn from_big(value: &BigUint) -> Option<Self> {
        Some(value.clone().into())
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes()
    }
}

/// How keys are told apart.
pub trait Keys<K>: Sync {
    /// See [`Merge::hash`].
    fn hash(&self, key: &K) -> u64;
    /// See [`Merge::same`].
    fn same(&self, one: &K, other: &K) -> bool;
}

/// Adds up the counts of equal keys, and notes when one overflows.
pub struct Sums<'a, R> {
    keys: &'a R,
    overflowed: AtomicBool,
}

impl<'a, R> Sums<'a, R> {
    /// No overflow yet.
    pub fn new(keys: &'a R) -> Self {
        Self { keys, overflowed: false.into() }
    }

    /// Whether some key has been left with several entries.
    pub fn has_overflowed(&self) -> bool {
        self.overflowed.load(Relaxed)
    }
}

impl<K, C: Width, R: Keys<K>> Merge<K, C> for Sums<'_, R> {
    #[inline(always)]
    fn hash(&self, key: &K) -> u64 {
        self.keys.hash(key)
    }

    #[inline(always)]
    fn same(&self, one: &K, other: &K) -> bool {
        self.keys.same(one, other)
    }

    #[inline(always)]
    fn merge(&self, sum: &mut C, count: &C) -> bool {
        let fits = sum.try_add(count);
        if !fits {
            self.overflowed.store(true, Relaxed);
        }
        fits
    }
}
