//! Operations on lanes in plain shifts and masks, for where there is no instruction for them.

use super::Lanes;

#[inline(always)]
pub(super) fn funnel_up<L: Lanes>(word: L, below: L, bits: u32, is_nonzero: bool) -> L {
    // No lane shifts by 64, so that takes two goes.
    word.up_by(bits)
        | if is_nonzero { below.down_by(64 - bits) } else { below.down_by(1).down_by(63 - bits) }
}

#[inline(always)]
pub(super) fn funnel_down<L: Lanes>(word: L, above: L, bits: u32, is_nonzero: bool) -> L {
    word.down_by(bits)
        | if is_nonzero { above.up_by(64 - bits) } else { above.up_by(1).up_by(63 - bits) }
}

#[inline(always)]
pub(super) fn mirror_bytes<L: Lanes>(mut word: L) -> L {
    for (bits, low) in
        [(1, 0x5555_5555_5555_5555), (2, 0x3333_3333_3333_3333), (4, 0x0f0f_0f0f_0f0f_0f0f)]
    {
        word = word.down_by(bits).masked(low) | word.masked(low).up_by(bits);
    }
    word
}

/// Three delta swaps exchange the off-diagonal quarters of blocks of side 2, 4 and 8.
#[inline(always)]
pub(super) fn transpose_bytes<L: Lanes>(mut word: L) -> L {
    for (bits, upper) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let differing = (word ^ word.down_by(bits)).masked(upper);
        word = word ^ differing ^ differing.up_by(bits);
    }
    word
}

#[inline(always)]
pub(super) fn up_or_zero<L: Lanes>(word: L, bits: L) -> L {
    word.up(bits).unless(bits.down_by(6))
}

#[inline(always)]
pub(super) fn down_or_zero<L: Lanes>(word: L, bits: L) -> L {
    word.down(bits).unless(bits.down_by(6))
}

/// Lanes that are not in use may hold anything, so a number past the table gives 0.
#[inline(always)]
pub(super) fn look_up<L: Lanes>(mut numbers: L, table: &[u64]) -> L {
    for number in numbers.lanes_mut() {
        *number = table.get(*number as usize).copied().unwrap_or(0);
    }
    numbers
}
