//! Vector lanes (SIMD): a value that acts like a `u64`, but holds a word of a different position in each lane.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod scalar;
mod vector;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use self::sealed::Sealed;
pub(crate) use self::vector::Vector;

/// The most lanes that any instruction set has.
pub const MAX_LANES: usize = 8;

/// Keeps [`Lanes`] to the words of this crate, so that it can gain operations.
mod sealed {
    pub trait Sealed {}

    impl Sealed for u64 {}
    impl<V> Sealed for super::Vector<V> {}
}

/// One or more 64-bit words, worked on together.
///
/// The usual operators work on each lane, with other lanes or with a number on the right. A test is
/// a word that is zero or not. A value is also the proof that the CPU can run it, so new values are
/// made from existing ones. Only this crate can implement it.
///
/// On every instruction set, a shift takes its count modulo 64. [`Lanes::up_or_zero`] and
/// [`Lanes::down_or_zero`] give zero instead. One lane is a plain `u64`, so where overflow checks are
/// on, its `<<` and `>>` panic at 64 or more; [`Lanes::up`] and [`Lanes::down`] never do.
///
/// ```
/// use frogbit_board::Lanes;
///
/// #[inline(always)]
/// fn collatz<L: Lanes>(number: L) -> L {
///     (number * 3 + 1).when(number & 1) | (number >> 1).unless(number & 1)
/// }
/// assert_eq!([collatz(6u64), collatz(7u64)], [3, 22]);
/// ```
pub trait Lanes:
    Sealed
    + Send
    + Sync
    + Copy
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Add<u64, Output = Self>
    + Sub<u64, Output = Self>
    + Mul<u64, Output = Self>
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
    /// Each lane shifted up by its count, modulo 64.
    fn up(self, bits: Self) -> Self;
    /// Each lane shifted down by its count, modulo 64.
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

    /// Does `work` in a function of its own that has this instruction set, and that several callers can
    /// share. Mark the closure `#[inline(always)]`.
    fn apart<T>(self, work: impl FnOnce() -> T) -> T;

    /// Every lane shifted up by `bits`, modulo 64.
    #[inline(always)]
    fn up_by(self, bits: u32) -> Self {
        self.up(self.splat(bits.into()))
    }

    /// Every lane shifted down by `bits`, modulo 64.
    #[inline(always)]
    fn down_by(self, bits: u32) -> Self {
        self.down(self.splat(bits.into()))
    }

    /// The bits of every lane that are set in `mask`.
    #[inline(always)]
    fn masked(self, mask: u64) -> Self {
        self & self.splat(mask)
    }

    /// Not zero in the lanes where this value is less than `other`. Both must be below 2^63.
    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        self.wrapping_minus(other).down_by(63)
    }

    /// Not zero in the lanes where the two values are equal.
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.splat(1).unless(self ^ other)
    }

    /// Each lane shifted up by its count, or zero if that is 64 or more.
    #[inline(always)]
    fn up_or_zero(self, bits: Self) -> Self {
        portable::up_or_zero(self, bits)
    }

    /// Each lane shifted down by its count, or zero if that is 64 or more.
    #[inline(always)]
    fn down_or_zero(self, bits: Self) -> Self {
        portable::down_or_zero(self, bits)
    }

    /// The word with only this bit set, or zero if the number is 64 or more.
    #[inline(always)]
    fn as_bit(self) -> Self {
        self.splat(1).up_or_zero(self)
    }

    /// For each lane, the entry of `table` that it numbers, or 0 if there is none.
    #[inline(always)]
    fn look_up(self, table: &[u64]) -> Self {
        portable::look_up(self, table)
    }

    /// The first [`Self::COUNT`] of `numbers`.
    fn load_narrow(self, numbers: &[u32]) -> Self;

    /// For each lane of `lanes`, the lane of this value that it numbers.
    #[inline(always)]
    fn permuted(self, lanes: Self) -> Self {
        lanes.look_up(self.lanes())
    }

    /// A shift up by `bits`, below 64, that brings in the top of `below`. It is cheaper if `bits`
    /// `is_nonzero`.
    #[inline(always)]
    fn up_with(self, below: Self, bits: u32, is_nonzero: bool) -> Self {
        portable::funnel_up(self, below, bits, is_nonzero)
    }

    /// The same downwards, bringing in the bottom of `above`.
    #[inline(always)]
    fn down_with(self, above: Self, bits: u32, is_nonzero: bool) -> Self {
        portable::funnel_down(self, above, bits, is_nonzero)
    }

    /// The bits of each byte in the opposite order.
    #[inline(always)]
    fn mirror_bytes(self) -> Self {
        portable::mirror_bytes(self)
    }

    /// Each lane transposed as an 8x8 matrix of bits.
    #[inline(always)]
    fn transpose_bytes(self) -> Self {
        portable::transpose_bytes(self)
    }
}
