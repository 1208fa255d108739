//! Words that carry one position in each lane.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

/// The most lanes that any instruction set has.
pub const MAX_LANES: usize = 8;

/// One or more 64-bit words, worked on together.
///
/// A value is also the proof that the CPU can run it, so new values are made from existing ones.
pub trait Lanes:
    Send
    + Sync
    + Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    /// The number of lanes.
    const COUNT: usize;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self;
    /// The first [`Self::COUNT`] of `words`.
    fn load(self, words: &[u64]) -> Self;
    /// Overwrites the first [`Self::COUNT`] of `words`.
    fn store(self, words: &mut [u64]);
    /// Each lane shifted up by its count, which is below 64.
    fn up(self, bits: Self) -> Self;
    /// Each lane shifted down by its count, which is below 64.
    fn down(self, bits: Self) -> Self;
    /// The number of set bits in each lane.
    fn ones(self) -> Self;
    /// Subtraction for lanes that may hold garbage, which is not checked for overflow.
    fn wrapping_minus(self, other: Self) -> Self;
    /// The greater value in each lane.
    fn greater(self, other: Self) -> Self;
    /// The lowest set bit of each lane.
    fn lowest_bit(self) -> Self;
    /// This value where `test` is not zero, and zero elsewhere.
    fn when(self, test: Self) -> Self;
    /// This value where `test` is zero, and zero elsewhere.
    fn unless(self, test: Self) -> Self;
    /// The number of lanes that are not zero.
    fn nonzero_lanes(self) -> usize;
    /// The lanes where `test` is not zero, moved to the front. The rest are unspecified.
    fn pack(self, test: Self) -> Self;

    /// Every lane shifted up by `bits`.
    #[inline(always)]
    fn up_by(self, bits: u32) -> Self {
        self.up(self.splat(bits.into()))
    }

    /// Every lane shifted down by `bits`.
    #[inline(always)]
    fn down_by(self, bits: u32) -> Self {
        self.down(self.splat(bits.into()))
    }

    /// The bits of every lane that are set in `mask`.
    #[inline(always)]
    fn masked(self, mask: u64) -> Self {
        self & self.splat(mask)
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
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
        self.count_ones().into()
    }
    #[inline(always)]
    fn wrapping_minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.wrapping_neg()
    }
    #[inline(always)]
    fn when(self, test: Self) -> Self {
        std::hint::select_unpredictable(test != 0, self, 0)
    }
    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        std::hint::select_unpredictable(test == 0, self, 0)
    }
    #[inline(always)]
    fn nonzero_lanes(self) -> usize {
        usize::from(self != 0)
    }
    #[inline(always)]
    fn pack(self, _test: Self) -> Self {
        self
    }
}

macro_rules! vector_lanes {
    ($vector:ident, $count:literal) => {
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
            fn store(self, words: &mut [u64]) {
                self.store_slice(&mut words[..$count]);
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
        }
    };
}

vector_lanes!(u64x4, 4);
vector_lanes!(u64x8, 8);
