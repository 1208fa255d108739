//! The trait that each way of exploring a space implements, one layer at a time.

use std::io::{self, Read, Write};

use crate::Stop;

/// A breadth-first search of a whole space, between two layers.
#[allow(clippy::len_without_is_empty)]
pub trait Explorer {
    /// The positions of the last layer.
    fn len(&self) -> u64;

    /// Makes the next layer, and returns its size. If that is 0, or at a stop, the last layer stays what it was. After 0 it must
    /// not be called again.
    fn advance(&mut self) -> Result<u64, Stop>;

    /// Writes all that it needs to go on, also after a stop, unless that was for [a lack of room](Stop::lacks_room).
    fn save(&self, to: &mut dyn Write) -> io::Result<()>;
}

/// The positions of the last whole layer, which are made only when they are asked for.
pub trait LastLayer<S>: Send + Sync {
    /// One position for each key, in no particular order.
    fn positions(&self) -> Box<dyn Iterator<Item = S> + '_>;
}

/// An exploration in a checkpoint.
pub struct Saved<'a> {
    /// The positions of each layer so far. There is at least one.
    pub counts: &'a [u64],
    /// What [`Explorer::save`] wrote.
    pub rest: &'a mut dyn Read,
}

impl Saved<'_> {
    pub(super) fn distance(&self) -> usize {
        self.counts.len() - 1
    }

    pub(super) fn last_len(&self) -> u64 {
        self.counts[self.distance()]
    }
}

/// Why an exploration could not begin or go on.
#[derive(Debug, thiserror::Error)]
pub enum Unloaded {
    /// It met a limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// What was saved cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}
