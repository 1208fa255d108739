//! Reading the checkpoints that earlier releases wrote.

use std::io;

use crate::checkpoint::Reader;

/// Which of so many `starts` a root comes from. In format 1 a puzzle has one start.
pub(crate) fn start(from: &mut Reader, starts: usize) -> io::Result<usize> {
    if from.format() == 1 { Ok(0) } else { from.below(starts) }
}
