//! The positions of a puzzle as words, for the disk.

use super::{Puzzle, same_state};

/// A puzzle that can unpack its positions.
pub(crate) struct Packing<'a, P> {
    pub(crate) puzzle: &'a P,
    /// The words of a position.
    pub(crate) width: usize,
}

impl<P> Clone for Packing<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Packing<'_, P> {}

impl<'a, P: Puzzle> Packing<'a, P> {
    /// `None` if `puzzle` cannot unpack the position `sample`.
    pub(crate) fn of(puzzle: &'a P, sample: &P::State) -> Option<Self> {
        let words = puzzle.pack(sample);
        puzzle.unpack(words.as_ref()).map(|_| Self { puzzle, width: words.as_ref().len() })
    }

    /// Appends the words of `state`.
    #[inline(always)]
    pub(crate) fn pack(self, state: &P::State, to: &mut Vec<u64>) {
        let words = self.puzzle.pack(state);
        assert!(words.as_ref().len() == self.width, "`pack` must always give equally many words");
        debug_assert!(
            same_state(self.puzzle, state, &self.unpack(words.as_ref())),
            "`unpack` does not undo `pack` for the words {:x?}",
            words.as_ref()
        );
        to.extend_from_slice(words.as_ref());
    }

    #[inline(always)]
    pub(crate) fn unpack(self, words: &[u64]) -> P::State {
        self.puzzle
            .unpack(words)
            .expect("a puzzle that can `unpack` one position must unpack every one")
    }
}
