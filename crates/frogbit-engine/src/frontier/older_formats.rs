//! Reading the sweeps that older formats hold.
//!
//! Format 1 was saved only between legs, and counts those rather than steps. So its ways have only a cost,
//! and it has no unfinished step, no result of earlier shares and no share.

use std::io;

use crate::checkpoint::Reader;

/// For each kind of count that a file may name, the least words that a count needs. Only older files name the
/// last three, and write them as numbers of any size.
pub(super) const COUNT_WORDS: [usize; 5] = [1, 1, 2, 4, 12];

/// The steps that a file has done, from the number that it `gives`.
pub(super) fn steps_done(from: &Reader, gives: usize, leg: usize) -> usize {
    if from.format() == 1 { gives.saturating_mul(leg) } else { gives }
}

/// The origin and the choices of the way to the state at `place`.
pub(super) fn way_within_leg(from: &mut Reader, place: u32) -> io::Result<(u64, u64)> {
    if from.format() == 1 { Ok((place.into(), 0)) } else { Ok((from.number()?, from.number()?)) }
}

/// `from`, if the file has the parts that only a sweep in mid-step or in shares needs.
pub(super) fn with_work_in_hand(from: &mut Reader) -> Option<&mut Reader> {
    (from.format() > 1).then_some(from)
}
