//! Reading the headers that older formats hold.

use std::io;

use frogbit_engine::checkpoint::Reader;

/// The side from which a saved pass sweeps, or `None` if it is the whole one. In format 1 it always is.
pub(super) fn side(from: &mut Reader) -> io::Result<Option<usize>> {
    Ok(if from.format() == 1 { None } else { from.below(3)?.checked_sub(1) })
}
