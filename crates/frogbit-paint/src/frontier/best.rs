//! One sweep for a shortest or a longest game.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use frogbit_engine::checkpoint::{Checkpoint, CheckpointError};
use frogbit_engine::frontier::{Saved, Solution};
use frogbit_engine::{Halt, Run, Shard, Stop};

use super::TWO_WORDS;
use super::cells::{Cells, Limits};
use super::scan_order::ScanOrder;
use super::step::{Cost, Limit};
use crate::{Game, Position};

/// Where a sweep saves, what it writes first, and what it goes on from.
#[derive(Default)]
pub(super) struct Saving<'a> {
    pub(super) checkpoint: Option<&'a mut Checkpoint>,
    pub(super) header: Vec<u64>,
    pub(super) saved: Option<Saved>,
    pub(super) shard: Option<Shard>,
}

/// A sweep for the cheapest frontiers within some limits.
#[derive(Clone, Copy)]
pub(super) struct Best<'a> {
    pub(super) position: &'a Position,
    pub(super) order: ScanOrder<'a>,
    pub(super) cost: Cost,
    pub(super) limits: Limits<'a>,
}

impl Best<'_> {
    /// The cheapest way through the first `rows` rows. If that is all of them, it is a game.
    pub(super) fn through(
        self,
        rows: u32,
        saving: Saving,
        run: &Run,
    ) -> Result<Option<Solution>, Halt> {
        match self.order.size.cols() {
            ..=TWO_WORDS => self.keyed::<2>(rows, saving, run),
            _ => self.keyed::<3>(rows, saving, run),
        }
    }

    fn keyed<const N: usize>(
        self,
        rows: u32,
        saving: Saving,
        run: &Run,
    ) -> Result<Option<Solution>, Halt> {
        let mut cells =
            Cells::<N>::new(self.position, self.order.bands().take(rows as usize), self.cost, run)?;
        (cells.limits, cells.is_whole) = (self.limits, rows == self.order.size.rows());
        run.sweep(&cells)
            .shard(saving.shard)
            .saving(saving.checkpoint, saving.header, saving.saved)
            .cheapest()
    }

    pub(super) fn game(self, saving: Saving, run: &Run) -> Result<Option<Game>, Halt> {
        let Some(solution) = self.through(self.order.size.rows(), saving, run)? else {
            return Ok(None);
        };
        let game = self.order.game(solution.choices.into_iter().rev());
        // The choices may have come from a file.
        self.position.verify(&game).or(Err(CheckpointError::Damaged))?;
        Ok(Some(game))
    }

    /// A good game, by a sweep that keeps about `width` states. It proves nothing.
    pub(super) fn guess(self, width: usize, run: &Run) -> Result<Option<Game>, Stop> {
        let level = AtomicI64::new(0);
        let limits = |row, states| {
            let mut limits = (self.limits)(row, states);
            // Each unit about doubles the states.
            let change = i64::from(states < width / 2) - i64::from(states > width);
            let most = limits.last().map_or(i64::MAX, |limit| limit.excess);
            let excess = (level.load(Relaxed) + change).min(most);
            level.store(excess, Relaxed);
            limits.retain(|limit| limit.excess < excess);
            limits.push(Limit { rows: u32::MAX, excess });
            limits
        };
        Halt::unsaved(Best { limits: &limits, ..self }.game(Saving::default(), run))
    }
}

fn fewest_others<'a>(position: &'a Position, limits: Limits<'a>) -> Best<'a> {
    Best { position, order: ScanOrder::new(position.board()), cost: Cost::Others, limits }
}

/// A longest game.
pub(crate) fn longest(
    position: &Position,
    mut checkpoint: Option<Checkpoint>,
    run: &Run,
) -> Result<Option<Game>, Halt> {
    let mut saved = checkpoint.as_ref().map(Saved::open).transpose()?.flatten();
    // The header says that there is no record.
    saved.as_mut().map(|saved| saved.reader.below(1)).transpose()?;
    let saving = Saving { checkpoint: checkpoint.as_mut(), header: vec![0], saved, shard: None };
    fewest_others(position, &|_, _| Vec::new()).game(saving, run)
}

/// A game of at least `moves` moves, by a sweep that keeps about `width` states. With none,
/// it is a longest one.
pub(crate) fn guess_longest(
    position: &Position,
    moves: usize,
    width: Option<usize>,
    run: &Run,
) -> Result<Option<Game>, Stop> {
    let reds = position.board().white_count() as i64 - moves as i64;
    let limits = |_, _| vec![Limit { rows: u32::MAX, excess: reds }];
    match (fewest_others(position, &limits), width) {
        (best, None) => Halt::unsaved(best.game(Saving::default(), run)),
        (best, Some(width)) => best.guess(width, run),
    }
}
