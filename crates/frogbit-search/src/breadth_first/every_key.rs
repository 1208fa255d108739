//! Exploring any puzzle, with a table of every key.

use super::part::Heading;
use super::side::Side;
use crate::layered::Threads;
use crate::puzzle::Successors;
use crate::{Monitor, Puzzle, Reservation, Stop};

pub(crate) struct EveryKey<'a, P: Puzzle, S>(Side<'a, P, S>);

impl<'a, P: Puzzle, S: Successors<P>> EveryKey<'a, P, S> {
    /// No position yet.
    pub(crate) fn new(
        puzzle: &'a P,
        successors: fn(&'a P) -> S,
        threads: &'a dyn Threads,
        monitor: &'a Monitor,
    ) -> Self {
        Self(Side::new(puzzle, successors, false, threads, monitor))
    }

    /// Makes the last layer of those `states` that are new.
    pub(crate) fn add_layer(&mut self, states: impl Iterator<Item = P::State>) -> Result<(), Stop> {
        self.0.begin((0..).zip(states))?;
        self.0.forget_origins();
        Ok(())
    }

    /// The positions of the last layer.
    pub(crate) fn layer(&self) -> &[P::State] {
        &self.0.layer
    }

    /// Makes the next layer, and returns its size. It becomes the last one at [`EveryKey::end_layer`].
    pub(crate) fn make_next(&mut self) -> Result<u64, Stop> {
        self.0.make_next(Heading::Everywhere, false, None)?;
        Ok(self.0.next.len() as u64)
    }

    pub(crate) fn end_layer(&mut self) -> Result<(), Stop> {
        self.0.end_layer()?;
        self.0.forget_origins();
        Ok(())
    }

    /// The last layer, and its memory.
    pub(crate) fn into_layer(self) -> (Vec<P::State>, Reservation) {
        self.0.into_layer()
    }
}
