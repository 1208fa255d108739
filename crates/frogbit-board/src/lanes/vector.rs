//! Vectors of two, four and eight lanes, built on the `fearless_simd` crate.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::{Lanes, portable};

/// A vector whose shifts take their count modulo 64, as those of a plain word do. The vector itself
/// leaves a larger count to the instruction set: x86 gives zero, and ARM may shift the other way.
#[derive(Clone, Copy)]
pub(crate) struct Vector<V>(pub(crate) V);

/// Implements operators that the vector has, with other lanes or a number on the right.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Vector<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($operator::$method(self.0, other.0))
            }
        }

        impl<S: Simd> $operator<u64> for Vector<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, word: u64) -> Self {
                Self($operator::$method(self.0, word))
            }
        }
    )*};
}

/// The same for shifts.
macro_rules! shifts {
    ($vector:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Vector<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: Self) -> Self {
                Self($operator::$method(self.0, bits.masked(63).0))
            }
        }

        impl<S: Simd> $operator<u32> for Vector<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl)]
            fn $method(self, bits: u32) -> Self {
                Self($operator::$method(self.0, bits & 63))
            }
        }
    )*};
}

macro_rules! vector_lanes {
    ($vector:ident, $count:literal $(, $($more:tt)*)?) => {
        operators!($vector: BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub, Mul mul);
        shifts!($vector: Shl shl, Shr shr);

        impl<S: Simd> Not for Vector<$vector<S>> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl<S: Simd> Lanes for Vector<$vector<S>> {
            const COUNT: usize = $count;

            #[inline(never)]
            fn apart<T>(self, work: impl FnOnce() -> T) -> T {
                self.0.simd.vectorize(work)
            }
            #[inline(always)]
            fn splat(self, word: u64) -> Self {
                Self(SimdBase::splat(self.0.simd, word))
            }
            #[inline(always)]
            fn load(self, words: &[u64]) -> Self {
                Self($vector::from_slice(self.0.simd, &words[..$count]))
            }
            #[inline(always)]
            fn load_narrow(mut self, numbers: &[u32]) -> Self {
                let numbers = &numbers[..$count];
                for lane in 0..$count {
                    self.0.as_mut_slice()[lane] = numbers[lane].into();
                }
                self
            }
            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                self.0.store_slice(&mut words[..$count]);
            }
            #[inline(always)]
            fn lanes(&self) -> &[u64] {
                self.0.as_slice()
            }
            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [u64] {
                self.0.as_mut_slice()
            }
            #[inline(always)]
            fn up(self, bits: Self) -> Self {
                self << bits
            }
            #[inline(always)]
            fn down(self, bits: Self) -> Self {
                self >> bits
            }
            #[inline(always)]
            fn up_by(self, bits: u32) -> Self {
                Self(self.0 << self.splat((bits & 63).into()).0)
            }
            #[inline(always)]
            fn down_by(self, bits: u32) -> Self {
                Self(self.0 >> self.splat((bits & 63).into()).0)
            }
            #[inline(always)]
            fn ones(self) -> Self {
                Self(self.0.count_ones())
            }
            #[inline(always)]
            fn wrapping_minus(self, other: Self) -> Self {
                self - other
            }
            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }
            #[inline(always)]
            fn reverse_bytes(self) -> Self {
                Self(self.0.swap_bytes())
            }
            #[inline(always)]
            fn lowest_bit(self) -> Self {
                self & (self.splat(0) - self)
            }
            #[inline(always)]
            fn when(self, test: Self) -> Self {
                Self(test.0.simd_eq(0).select(self.splat(0).0, self.0))
            }
            #[inline(always)]
            fn unless(self, test: Self) -> Self {
                Self(test.0.simd_eq(0).select(self.0, self.splat(0).0))
            }
            #[inline(always)]
            fn nonzero_lanes(self) -> usize {
                self.0.simd_ne(0).to_bitmask().count_ones() as usize
            }
            #[inline(always)]
            fn pack(self, test: Self) -> Self {
                Self(self.0.compress(test.0.simd_ne(0)))
            }
            $($($more)*)?
        }
    };
}

/// Returns what one instruction of `$set` makes of `$word` and some more arguments, where it runs.
macro_rules! try_on {
    ($set:ident, $token:ident, $word:ident, $helper:ident($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = $word.0.simd.level().$token() {
            let result = super::$set::$helper(token, $word.0.into(), $($argument),*);
            return Vector(result.simd_into($word.0.simd));
        }
    };
}

vector_lanes!(u64x2, 2);

vector_lanes! {
    u64x4,
    4,
    #[inline(always)]
    fn up_or_zero(self, bits: Self) -> Self {
        try_on!(avx2, as_avx2, self, up_or_zero(bits.0.into()));
        portable::up_or_zero(self, bits)
    }
    #[inline(always)]
    fn down_or_zero(self, bits: Self) -> Self {
        try_on!(avx2, as_avx2, self, down_or_zero(bits.0.into()));
        portable::down_or_zero(self, bits)
    }
    #[inline(always)]
    fn permuted(self, lanes: Self) -> Self {
        try_on!(avx2, as_avx2, self, permuted(lanes.0.into()));
        portable::look_up(lanes, self.lanes())
    }
}

vector_lanes! {
    u64x8,
    8,
    #[inline(always)]
    fn up_or_zero(self, bits: Self) -> Self {
        try_on!(avx512, as_avx512, self, up_or_zero(bits.0.into()));
        portable::up_or_zero(self, bits)
    }
    #[inline(always)]
    fn down_or_zero(self, bits: Self) -> Self {
        try_on!(avx512, as_avx512, self, down_or_zero(bits.0.into()));
        portable::down_or_zero(self, bits)
    }
    #[inline(always)]
    fn permuted(self, lanes: Self) -> Self {
        try_on!(avx512, as_avx512, self, permuted(lanes.0.into()));
        portable::look_up(lanes, self.lanes())
    }
    #[inline(always)]
    fn up_with(self, below: Self, bits: u32, is_nonzero: bool) -> Self {
        try_on!(avx512, as_avx512, self, funnel_up(below.0.into(), bits));
        portable::funnel_up(self, below, bits, is_nonzero)
    }
    #[inline(always)]
    fn down_with(self, above: Self, bits: u32, is_nonzero: bool) -> Self {
        try_on!(avx512, as_avx512, self, funnel_down(above.0.into(), bits));
        portable::funnel_down(self, above, bits, is_nonzero)
    }
    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        try_on!(avx512, as_avx512, self, mirror_bytes());
        portable::mirror_bytes(self)
    }
    #[inline(always)]
    fn transpose_bytes(self) -> Self {
        try_on!(avx512, as_avx512, self, transpose_bytes());
        portable::transpose_bytes(self)
    }
}
