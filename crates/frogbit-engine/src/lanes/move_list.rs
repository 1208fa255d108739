//! Turning sets of moves into one list, parent by parent, without a branch for each move.

use frogbit_board::MAX_LANES;

/// An entry is a parent's place in its batch, above this many bits of move number.
pub(super) const MOVE_BITS: u32 = 16;

/// For each byte, the entries of its set bits, where each parent has `width` of its bits.
const fn entries(width: u32) -> [[u32; 8]; 256] {
    let (mut table, mut entry) = ([[0; 8]; 256], 0u32);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte as usize][(byte & ((1 << bit) - 1)).count_ones() as usize] =
            ((bit / width) << MOVE_BITS | (bit % width)) * (byte >> bit & 1);
        entry += 1;
    }
    table
}

static BYTES: [[u32; 8]; 256] = entries(8);
static NIBBLES: [[u32; 8]; 256] = entries(4);

static ONES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// Writes the entries of `byte` and some padding to `list`, and says how many are entries.
#[inline(always)]
fn put(table: &[[u32; 8]; 256], byte: u8, parent: u32, list: &mut [u32]) -> usize {
    let (out, entries) = (&mut list[..8], &table[usize::from(byte)]);
    for place in 0..8 {
        out[place] = (parent << MOVE_BITS) + entries[place];
    }
    usize::from(ONES[usize::from(byte)])
}

/// The list of moves for a vector kernel that is written by hand, and whose positions have at most eight.
pub struct MoveList([u32; 8 * Self::PARENTS]);

impl MoveList {
    /// The most parents of one list.
    pub const PARENTS: usize = 64;

    /// An empty list.
    #[inline(always)]
    pub fn empty() -> Self {
        Self([0; _])
    }

    /// Lists the moves of some parents, given a bit for each move. [`MoveList::read`] reads an entry.
    #[inline(always)]
    pub fn of(&mut self, sets: impl Iterator<Item = u8>) -> &[u32] {
        let mut len = 0;
        for (set, parent) in sets.zip(0..) {
            len += put(&BYTES, set, parent, &mut self.0[len..]);
        }
        &self.0[..len]
    }

    /// The place of an entry's parent, and the bit of its move.
    #[inline(always)]
    pub fn read(entry: u32) -> (usize, usize) {
        ((entry >> MOVE_BITS) as usize, entry as usize % 8)
    }
}

/// Lists the moves of `parents` positions into `list`, which has room for them and 8 more. Word
/// `w` of parent `p` is `sets[w * stride + p]`, and `any` is their union.
/// The last entry is repeated to fill a vector.
#[inline(always)]
pub(super) fn list(
    (sets, stride, words): (&[u64], usize, usize),
    parents: usize,
    any: u64,
    list: &mut [u32],
) -> usize {
    let mut len = 0;
    let mut list_byte = |table, byte, parent| len += put(table, byte, parent, &mut list[len..]);
    if words == 1 && any < 16 {
        let (pairs, odd) = sets[..parents].as_chunks();
        for (&[first, second], pair) in pairs.iter().zip(0..) {
            list_byte(&NIBBLES, (first | second << 4) as u8, 2 * pair);
        }
        odd.iter().for_each(|&set| list_byte(&NIBBLES, set as u8, parents as u32 - 1));
    } else if words == 1 && any < 256 {
        for (&set, parent) in sets[..parents].iter().zip(0..) {
            list_byte(&BYTES, set as u8, parent);
        }
    } else {
        for parent in 0..parents {
            for word in 0..words {
                let (mut set, base) = (
                    sets[word * stride + parent],
                    (parent as u32) << MOVE_BITS | (64 * word as u32),
                );
                // Four at a time, whether or not there are so many, makes the branch predictable.
                loop {
                    for out in &mut list[len..len + 4] {
                        *out = base + set.trailing_zeros();
                        len += usize::from(set != 0);
                        set &= set.wrapping_sub(1);
                    }
                    if set == 0 {
                        break;
                    }
                }
            }
        }
    }
    let last = list[len.saturating_sub(1)];
    list[len..len + MAX_LANES].fill(last);
    len
}
