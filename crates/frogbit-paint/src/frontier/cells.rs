//! The game as a frontier specification, with a step for each cell.

use frogbit_engine::frontier::{Batched, Stage};
use frogbit_engine::solver::Reservation;
use frogbit_engine::{Run, Stop};

use super::scan_order::{Band, ScanOrder, here};
use super::stage::CellStage;
use super::state::{DONE, ENDED, Frontier};
use super::step::{CellStep, Cost, Limit};
use crate::Position;

/// The bits of a choice, and the most steps whose choices fit a word.
const CHOICE_BITS: u32 = 6;
const LONGEST_LEG: usize = 10;

/// Given a row and the states before one of its steps, the limits after that step. They speak of
/// waste, or if that is not the cost of red cells.
pub(super) type Limits<'a> = &'a (dyn Fn(u32, usize) -> Vec<Limit> + Sync);

/// Rows that all have the same band. A long board has few, so a sweep needs no memory for its length.
struct Stretch {
    band: Band,
    first_row: usize,
    /// The white cells before its first row.
    white_before: usize,
}

/// The cells of some rows, for frontiers of `N` words.
pub(super) struct Cells<'a, const N: usize> {
    position: &'a Position,
    stretches: Vec<Stretch>,
    _memory: Reservation,
    rows: usize,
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
        run: &Run,
    ) -> Result<Self, Stop> {
        let (mut stretches, mut memory) = (Vec::<Stretch>::new(), run.monitor().reserve());
        let (mut rows, mut white) = (0, 0);
        for band in bands {
            // A sweep whose nodes are spent must still get as far as its first save.
            if let Err(stop @ (Stop::Time | Stop::Cancelled)) = run.monitor().check_at(rows) {
                return Err(stop);
            }
            if stretches.last().is_none_or(|last| last.band != band) {
                stretches.push(Stretch { band, first_row: rows, white_before: white });
                memory.resize(size_of_val(&stretches[..]))?;
            }
            (rows, white) = (rows + 1, white + band.white_from(0));
        }
        Ok(Self {
            position,
            cols: stretches[0].band.cols as usize,
            stretches,
            _memory: memory,
            rows,
            cost,
            limits: &|_, _| Vec::new(),
            is_whole: true,
            mirrored_from: usize::MAX,
        })
    }

    /// All the rows, for a count.
    pub(super) fn to_count(position: &'a Position, run: &Run) -> Result<Self, Stop> {
        let cells =
            Self::new(position, ScanOrder::new(position.board()).bands(), Cost::Others, run)?;
        let even = cells.stretches.iter().rev().take_while(|stretch| stretch.band.is_even());
        Ok(Self { mirrored_from: even.last().map_or(cells.rows, |first| first.first_row), ..cells })
    }

    /// The band of `row`, and the white cells before it.
    fn band(&self, row: usize) -> (&Band, usize) {
        let after = self.stretches.partition_point(|stretch| stretch.first_row <= row);
        let Stretch { band, first_row, white_before } = &self.stretches[after - 1];
        (band, white_before + (row - first_row) * band.white_from(0))
    }
}

impl<const N: usize> Batched for Cells<'_, N> {
    type State = [u64; N];

    const CHOICE_BITS: u32 = CHOICE_BITS;

    fn steps(&self) -> usize {
        self.rows * self.cols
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
        let (band, before) = self.band(row);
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
        let step = CellStep::new(band, col, rules, &limits, row >= self.mirrored_from);
        CellStage { step, cpu: self.position.cpu() }
    }
}
