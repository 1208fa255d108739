//! Words that carry one position in each lane.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod scalar;
mod vector;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most lanes that any instruction set has.
pub const MAX_LANES: usize = 8;

/// One or more 64-bit words, worked on together.
///
/// A value is also the proof that the CPU can run it, so new values are made from existing ones.
pub trait Lanes:
    Send
    + Sync
    + Copy
    + 'static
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
    /// The word of each lane.
    fn lanes(&self) -> &[u64];
    /// The word of each lane, to change.
    fn lanes_mut(&mut self) -> &mut [u64];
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
    /// The lesser value in each lane.
    fn lesser(self, other: Self) -> Self;
    /// The bytes of each lane in the opposite order.
    fn reverse_bytes(self) -> Self;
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

    /// A shift up by `bits`, below 64, that brings in the top of `below`. It is cheaper if `bits`
    /// `is_nonzero`.
    #[doc(hidden)]
    #[inline(always)]
    fn up_with(self, below: Self, bits: u32, is_nonzero: bool) -> Self {
        portable::funnel_up(self, below, bits, is_nonzero)
    }

    /// The same downwards, bringing in the bottom of `above`.
    #[doc(hidden)]
    #[inline(always)]
    fn down_with(self, above: Self, bits: u32, is_nonzero: bool) -> Self {
        portable::funnel_down(self, above, bits, is_nonzero)
    }

    /// The bits of each byte in the opposite order.
    #[doc(hidden)]
    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        portable::mirror_bytes(self)
    }

    /// Each lane transposed as an 8x8 matrix of bits.
    #[doc(hidden)]
    #[inline(always)]
    fn transpose_bytes(self) -> Self {
        portable::transpose_bytes(self)
    }
}
