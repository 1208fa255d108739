//! Flood fill: the cells of a set that can be reached from some others by given steps.

use std::borrow::Borrow;

use super::{Bitboard, Geometry, Neighbourhood, Steps};
use crate::Lanes;

impl<G: Geometry, L: Lanes> Bitboard<G, L> {
    /// This set, and all the cells of `within` that `steps` lead to from it without leaving `within`.
    ///
    /// ```
    /// use frogbit_board::{Bitboard, Fixed, KNIGHT};
    ///
    /// let board = Bitboard::full(Fixed::<3, 3>);
    /// assert_eq!(board.lowest().flood(board, KNIGHT).to_string(), "xxx\nx.x\nxxx\n");
    /// ```
    #[inline(always)]
    pub fn flood(&self, within: impl Borrow<Self>, steps: impl Neighbourhood<G>) -> Self {
        let within = within.borrow();
        assert!(self.geometry.matches(within.geometry), "the sets belong to different boards");
        steps.flood(self.clone(), within)
    }

    /// Grows this set by `steps`, each of which may land on the cells that `landings` gives for its
    /// number. It gives up after `passes` passes over the board, and returns a word that is not zero
    /// in the lanes that were then still growing.
    #[inline(always)]
    pub fn flood_onto<'a>(
        &mut self,
        steps: impl Steps,
        landings: impl Fn(usize) -> &'a Self,
        passes: usize,
    ) -> L
    where
        Self: 'a,
    {
        let len = self.geometry.words();
        self.grow(
            passes,
            #[inline(always)]
            |cells, index| {
                let mut word = cells.words()[index];
                steps.each(
                    #[inline(always)]
                    |number, step| {
                        word = word
                            | cells.lazy().shifted(step).word(len, index)
                                & landings(number).words()[index];
                    },
                );
                word
            },
        )
    }

    /// The same for any rule: `grown` gives what the word with some index becomes, which must include what it was.
    #[inline(always)]
    pub(super) fn grow(&mut self, passes: usize, grown: impl Fn(&Self, usize) -> L) -> L {
        let mut grew = self.zero();
        for pass in 0..passes {
            grew = self.zero();
            let len = self.geometry.words();
            for place in 0..len {
                // Updating in place, down the board and then up, crosses many rows in one pass.
                let index = if len <= 2 || pass % 2 == 0 { place } else { len - 1 - place };
                let word = grown(self, index);
                grew = grew | (word ^ self.words()[index]);
                self.words_mut()[index] = word;
            }
            if grew.nonzero_lanes() == 0 {
                break;
            }
        }
        grew
    }
}
