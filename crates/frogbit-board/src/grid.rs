//! Shifts and flood fill on whole planes, one position to a lane.

use std::ops::Range;

use crate::{Direction, Lanes, Layout, Plane, Width, each_direction};

/// A flood gives up after this many word updates, so that one node of a huge board stays short.
const FLOOD_WORK: usize = 1 << 18;

/// A board's geometry, laid out in lanes.
#[derive(Clone, Copy)]
pub struct Grid<L, W> {
    zero: L,
    width: W,
    /// For each axis, one step's whole words, its further bits, and the shift that carries those
    /// bits into the next word.
    words: [usize; 4],
    bits: [L; 4],
    carry: [L; 4],
}

impl<L: Lanes, W: Width> Grid<L, W> {
    /// The geometry of `layout` in planes of `width`.
    #[inline(always)]
    pub fn new(zero: L, width: W, layout: Layout) -> Self {
        let mut grid = Self { zero, width, words: [0; 4], bits: [zero; 4], carry: [zero; 4] };
        each_direction!(direction => {
            let offset = layout.offset(direction) as u64;
            let axis = direction.axis();
            grid.words[axis] = (offset / 64) as usize;
            grid.bits[axis] = zero.splat(offset % 64);
            // A growable step may be whole words, and no lane shifts by 64: it carries in two goes.
            grid.carry[axis] = zero.splat(64 - offset % 64 - u64::from(W::GROWABLE));
        }; A B C D);
        grid
    }

    /// The indices of a plane's words.
    #[inline(always)]
    pub fn words(&self) -> Range<usize> {
        0..self.width.words()
    }

    /// A plane with no cell set.
    #[inline(always)]
    pub fn empty(&self) -> Plane<W, L> {
        self.filled(self.zero)
    }

    /// A plane with `word` in every word.
    #[inline(always)]
    pub fn filled(&self, word: L) -> Plane<W, L> {
        self.width.plane(word)
    }

    /// Word `index` of `plane`, after every cell has moved one step in `direction`.
    #[inline(always)]
    pub fn moved(&self, plane: &Plane<W, L>, index: usize, direction: Direction) -> L {
        let axis = direction.axis();
        let words = if W::GROWABLE { self.words[axis] } else { 0 };
        let extra = self.zero.splat(u64::from(W::GROWABLE));
        if direction.is_forward() {
            let near = index.wrapping_sub(words);
            let carried = self.word(plane, near.wrapping_sub(1)).down(self.carry[axis]);
            self.word(plane, near).up(self.bits[axis])
                | if W::GROWABLE { carried.down(extra) } else { carried }
        } else {
            let carried = self.word(plane, index + words + 1).up(self.carry[axis]);
            self.word(plane, index + words).down(self.bits[axis])
                | if W::GROWABLE { carried.up(extra) } else { carried }
        }
    }

    #[inline(always)]
    fn word(&self, plane: &Plane<W, L>, index: usize) -> L {
        match plane.as_ref().get(index) {
            Some(&word) => word,
            None => self.zero,
        }
    }

    /// Grows `cells` by steps onto the cells that `landings` allows for their direction.
    ///
    /// The result is not zero in the lanes where the flood gave up while it was still growing.
    #[inline(always)]
    pub fn flood(&self, cells: &mut Plane<W, L>, landings: [&Plane<W, L>; 8]) -> L {
        let words = self.width.words();
        let mut grew = self.zero;
        for pass in 0..(FLOOD_WORK / words).max(1) {
            grew = self.zero;
            for place in 0..words {
                // Updating in place, down the board and then up, crosses many rows in one pass.
                let index = if words <= 2 || pass % 2 == 0 { place } else { words - 1 - place };
                let mut word = cells[index];
                each_direction!(direction => {
                    let allowed = landings[direction as usize][index];
                    word = word | self.moved(cells, index, direction) & allowed;
                });
                grew = grew | (word ^ cells[index]);
                cells[index] = word;
            }
            if grew.nonzero_lanes() == 0 {
                break;
            }
        }
        grew
    }
}
