//! A position as a search stores it: its bitboards, and what pruning found out about it.

use frogbit_engine::board::{Storage, Symmetry};

use crate::rules::{Chunk, Facts, Symmetries};

pub(super) const IDENTITY: Symmetries = 1;

pub(super) fn symmetries(keep: impl Fn(Symmetry) -> bool) -> Symmetries {
    Symmetry::all().zip(0..).map(|(symmetry, bit)| u8::from(keep(symmetry)) << bit).sum()
}

/// A position in a search.
///
/// Its planes are also its key. The frog's cell is set in both, and a blue cell that can no longer
/// block a move counts as red, so that positions with equal futures more often have equal keys.
#[derive(Clone)]
pub struct State<S: Storage> {
    pub(super) chunks: S::Array<Chunk>,
    pub(super) facts: Facts,
}
