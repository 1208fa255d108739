//! Two, four and eight lanes, on `fearless_simd`.

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::{Lanes, portable};

macro_rules! vector_lanes {
    ($vector:ident, $count:literal $(, $($more:tt)*)?) => {
        impl<S: Simd> Lanes for $vector<S> {
            const COUNT: usize = $count;

            #[inline(always)]
            fn splat(self, word: u64) -> Self {
                SimdBase::splat(self.simd, word)
            }
            #[inline(always)]
            fn load(self, words: &[u64]) -> Self {
                Self::from_slice(self.simd, &words[..$count])
            }
            #[inline(always)]
            fn load_narrow(mut self, numbers: &[u32]) -> Self {
                let numbers = &numbers[..$count];
                for lane in 0..$count {
                    self.as_mut_slice()[lane] = numbers[lane].into();
                }
                self
            }
            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                self.store_slice(&mut words[..$count]);
            }
            #[inline(always)]
            fn lanes(&self) -> &[u64] {
                self.as_slice()
            }
            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [u64] {
                self.as_mut_slice()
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
            fn ones(self) -> Self {
                self.count_ones()
            }
            #[inline(always)]
            fn wrapping_minus(self, other: Self) -> Self {
                self - other
            }
            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                self.max(other)
            }
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn reverse_bytes(self) -> Self {
                self.swap_bytes()
            }
            #[inline(always)]
            fn lowest_bit(self) -> Self {
                self & (Lanes::splat(self, 0) - self)
            }
            #[inline(always)]
            fn when(self, test: Self) -> Self {
                test.simd_eq(0).select(Lanes::splat(self, 0), self)
            }
            #[inline(always)]
            fn unless(self, test: Self) -> Self {
                test.simd_eq(0).select(self, Lanes::splat(self, 0))
            }
            #[inline(always)]
            fn nonzero_lanes(self) -> usize {
                self.simd_ne(0).to_bitmask().count_ones() as usize
            }
            #[inline(always)]
            fn pack(self, test: Self) -> Self {
                self.compress(test.simd_ne(0))
            }
            $($($more)*)?
        }
    };
}

/// Returns what one instruction of `$set` makes of `$word` and some more arguments, where it runs.
macro_rules! try_on {
    ($set:ident, $token:ident, $word:ident, $helper:ident($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = $word.simd.level().$token() {
            return super::$set::$helper(token, $word.into(), $($argument),*).simd_into($word.simd);
        }
    };
}

vector_lanes!(u64x2, 2);

vector_lanes! {
    u64x4,
    4,
    #[inline(always)]
fn up_or_zero(self, bits: Self) -> Self {
        try_on!(avx2, as_avx2, self, up_or_zero(bits.into()));
        portable::up_or_zero(self, bits)
    }
    #[inline(always)]
    fn down_or_zero(self, bits: Self) -> Self {
        try_on!(avx2, as_avx2, self, down_or_zero(bits.into()));
        portable::down_or_zero(self, bits)
    }
    #[inline(always)]
    fn permuted(self, lanes: Self) -> Self {
        try_on!(avx2, as_avx2, self, permuted(lanes.into()));
        portable::look_up(lanes, self.lanes())
    }
}

vector_lanes! {
    u64x8,
    8,
    #[inline(always)]
fn up_or_zero(self, bits: Self) -> Self {
        try_on!(avx512, as_avx512, self, up_or_zero(bits.into()));
        portable::up_or_zero(self, bits)
    }
    #[inline(always)]
    fn down_or_zero(self, bits: Self) -> Self {
        try_on!(avx512, as_avx512, self, down_or_zero(bits.into()));
        portable::down_or_zero(self, bits)
    }
    #[inline(always)]
    fn permuted(self, lanes: Self) -> Self {
        try_on!(avx512, as_avx512, self, permuted(lanes.into()));
        portable::look_up(lanes, self.lanes())
    }
    #[inline(always)]
    fn up_with(self, below: Self, bits: u32, is_nonzero: bool) -> Self {
        try_on!(avx512, as_avx512, self, funnel_up(below.into(), bits));
        portable::funnel_up(self, below, bits, is_nonzero)
    }
    #[inline(always)]
    fn down_with(self, above: Self, bits: u32, is_nonzero: bool) -> Self {
        try_on!(avx512, as_avx512, self, funnel_down(above.into(), bits));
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
