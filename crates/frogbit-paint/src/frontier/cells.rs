//! The game as a frontier specification, with a step for each cell.

use frogbit_engine::frontier::{Batched, Stage};

use super::scan_order::{Band, ScanOrder, here};
use super::state::{DONE, ENDED, Frontier};
use super::step::{CellStep, Cost, Limit};
use crate::Position;

/// The bits of a choice, and the most steps whose choices fit a word.
pub(super) const CHOICE_BITS: u32 = 6;
const LONGEST_LEG: usize = 10;

/// Given a row and the states before one of its steps, the limits after that step. They speak of
/// waste, or if that is not the cost of red cells.
pub(super) type Limits<'a> = &'a (dyn Fn(u32, usize) -> Vec<Limit> + Sync);

/// The cells of some rows, for frontiers of `N` words.
pub(super) struct Cells<'a, const N: usize> {
    position: &'a Position,
    /// Each row, with the white cells before it.
    bands: Vec<(Band, usize)>,
    cols: usize,
    pub(super) cost: Cost,
    pub(super) limits: Limits<'a>,
    /// Whether the game must end within these rows.
    pub(super) is_whole: bool,
    /// The first row whose frontiers may stand for their mirror images. That loses the game.
    mirrored_from: usize,
}

impl<'a, const N: usize> Cells<'a, N> {
    pub(super) fn new(
        position: &'a Position,
        bands: impl Iterator<Item = Band>,
        cost: Cost,
    ) -> Self {
        let with_white = |white: &mut usize, band: Band| {
            Some((band, std::mem::replace(white, *white + band.white_from(0))))
        };
        let bands: Vec<_> = bands.scan(0, with_white).collect();
        let cols = bands[0].0.cols as usize;
        Self {
            position,
            bands,
            cols,
            cost,
            limits: &|_, _| Vec::new(),
            is_whole: true,
            mirrored_from: usize::MAX,
        }
    }

    /// All the rows, for a count.
    pub(super) fn to_count(position: &'a Position) -> Self {
        let cells = Self::new(position, ScanOrder::new(position.board()).bands(), Cost::Others);
        let uneven = cells.bands.iter().rposition(|(band, _)| !band.is_even());
        Self { mirrored_from: uneven.map_or(0, |row| row + 1), ..cells }
    }
}

impl<const N: usize> Batched for Cells<'_, N> {
    type State = [u64; N];

    const CHOICE_BITS: u32 = CHOICE_BITS;

    fn steps(&self) -> usize {
        self.bands.len() * self.cols
    }

    fn first(&self) -> [u64; N] {
        let mut first = [0; N];
        first[0] = if self.cost == (Cost::Waste { may_end: false }) { ENDED } else { 0 };
        first
    }

    fn accepts(&self, key: &[u64; N]) -> bool {
        !self.is_whole || key[0] & DONE != 0
    }

    /// What the last few moves did to the cells a row ahead, and further.
    fn lasting(&self, key: &[u64; N]) -> u64 {
        let (Frontier { red, entered, left, .. }, ahead) =
            (Frontier::unpack(key), self.cols.saturating_sub(2));
        red >> (here(N) as usize + ahead) << 32 | entered >> ahead << 16 | left >> ahead
    }

    fn leg(&self) -> usize {
        self.cols.min(LONGEST_LEG)
    }

    fn stage(&self, step: usize, states: usize) -> impl Stage<[u64; N]> {
        let (row, col) = (step / self.cols, (step % self.cols) as u32);
        let (band, before) = &self.bands[row];
        let white = (before + band.white_from(0) - band.white_from(col + 1)) as i64;
        // What the excess is, if nothing is wasted or if no cell is red.
        let least = match self.cost {
            Cost::Landings => white,
            Cost::Others => step as i64 + 1 - white,
            Cost::Waste { .. } => 0,
        };
        let mut limits = (self.limits)(row as u32, states);
        limits.iter_mut().for_each(|limit| limit.excess += least);
        let rules = (self.position.rules(), self.cost);
        CellStep::new(band, col, rules, &limits, row >= self.mirrored_from).on(self.position.cpu())
    }
}
