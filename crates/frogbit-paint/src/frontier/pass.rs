//! The sweeps that prove a game shortest.
//!
//! A move is *wasted* if it reddens no new cell, so twice the moves of a win are the white cells plus
//! its waste. For any set of moves, call the waste their number less that of the white cells that they
//! point at. Two disjoint sets may point at the same cell, so their wastes add up to at most the whole.
//! The sets here are the moves that land in the first so many rows, from one side or the other.
//!
//! - Short sweeps find the least waste of the rows at each side. The rows at the far side must still waste that
//!   much, so a full sweep adds it to each frontier's waste until it gets there.
//! - If `near + far + 1` is the most that a game may waste, then either the first half wastes at most
//!   `near`, or the second at most `far`. So two sweeps, one from each side, meet every such game,
//!   although each holds its first half to about half the waste. That is where most states are.

use std::io;

use frogbit_engine::board::Direction;
use frogbit_engine::checkpoint::{Checkpoint, CheckpointError, Reader};
use frogbit_engine::frontier::Saved;
use frogbit_engine::{Halt, Run, Shard, Stop};

use super::best::{Best, Saving};
use super::older_formats;
use super::scan_order::ScanOrder;
use super::step::{Cost, Limit};
use crate::{Game, Position};

/// The rows at each side whose least waste is sought.
const PROBED: usize = 6;

/// What is known of the two halves of a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Halves {
    /// The rows of the first half.
    cut: u32,
    /// For each side, a lower bound on the waste of its first 0, 1, 2, ... rows.
    least: [[i64; PROBED + 1]; 2],
}

/// One sweep for a game of at most `ceiling` moves.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) ceiling: usize,
    /// The length that no game is known to undercut.
    pub(crate) bound: usize,
    pub(crate) halves: Halves,
    /// For a sweep from one of two sides: which, and the most that the first half may waste in the
    /// sweep from side 0.
    pub(crate) side: Option<(usize, i64)>,
}

fn order(position: &Position, side: usize) -> ScanOrder<'_> {
    let order = ScanOrder::new(position.board());
    if side == 0 { order } else { order.flipped() }
}

/// The most that a game of at most `ceiling` moves wastes. No game has more moves than cells.
fn waste(position: &Position, ceiling: usize) -> i64 {
    let white = position.board().white_count();
    2 * ceiling.min(white) as i64 - white as i64
}

impl Halves {
    /// The `seed` moves the cut, so that a proof can be confirmed by sweeps that meet other states.
    pub(crate) fn new(position: &Position, seed: u64) -> Self {
        let rows = order(position, 0).size.rows();
        Self {
            cut: (rows / 2 + [1, 2, 0][seed as usize % 3]).saturating_sub(1).min(rows),
            ..Self::default()
        }
    }

    fn rows(&self, position: &Position, side: usize) -> u32 {
        if side == 0 { self.cut } else { order(position, 0).size.rows() - self.cut }
    }

    fn least_of(&self, side: usize, rows: u32) -> i64 {
        self.least[side][PROBED.min(rows as usize)]
    }

    /// Finds the least wastes, as far as they matter below `ceiling`. What it found before a stop holds.
    pub(crate) fn probe(
        &mut self,
        position: &Position,
        ceiling: usize,
        run: &Run,
    ) -> Result<(), Stop> {
        for rows in 2..=PROBED as u32 {
            for side in (0..2).filter(|&side| rows <= self.rows(position, side)).collect::<Vec<_>>()
            {
                while self.bound(position) <= ceiling.min(position.board().white_count()) {
                    let excess = self.least_of(side, rows);
                    let limits = |row, _| vec![Limit { rows: rows - row, excess }];
                    let best = Best {
                        position,
                        order: order(position, side),
                        cost: Cost::Landings,
                        limits: &limits,
                    };
                    // A move that is laid in one row may land in the next.
                    if Halt::unsaved(best.through(rows - 1, Saving::default(), run))?.is_some() {
                        break;
                    }
                    self.least[side][rows as usize..].fill(excess + 1);
                }
            }
        }
        Ok(())
    }

    fn least_halves(&self, position: &Position) -> [i64; 2] {
        [0, 1].map(|side| self.least_of(side, self.rows(position, side)))
    }

    /// A lower bound on the moves of a win.
    pub(crate) fn bound(&self, position: &Position) -> usize {
        (position.board().white_count() + self.least_halves(position).iter().sum::<i64>() as usize)
            .div_ceil(2)
    }

    /// The most that the first half may waste in the sweep from side 0: its least, and half of what is spare.
    pub(crate) fn share(&self, position: &Position, ceiling: usize) -> i64 {
        let [near, far] = self.least_halves(position);
        near + (waste(position, ceiling) - near - far).div_euclid(2)
    }
}

impl Pass {
    /// The one sweep that meets every game within `ceiling`.
    pub(crate) fn whole(ceiling: usize) -> Self {
        Self { ceiling, bound: 0, halves: Halves::default(), side: None }
    }

    fn limits(&self, position: &Position, side: usize) -> impl Fn(u32, usize) -> Vec<Limit> + Sync {
        let (all, most) = (order(position, 0).size.rows(), waste(position, self.ceiling));
        let is_limited = self.ceiling < position.board().white_count();
        let near = self
            .side
            .map_or(most, |(side, share)| if side == 0 { share } else { most - share - 1 });
        let (halves, cut) = (self.halves, self.halves.rows(position, side));
        move |row, _| {
            // What is laid lands in this row or the next, and the look-ahead sees two more.
            let limit = |rows| {
                let excess = most - halves.least_of(1 - side, all.saturating_sub(row + rows));
                Limit { rows, excess: if row + rows <= cut { excess.min(near) } else { excess } }
            };
            let mut limits: Vec<_> =
                [4, 3, 2].into_iter().filter(|_| is_limited).map(limit).collect();
            limits.dedup_by_key(|limit| limit.excess);
            limits.reverse();
            limits
        }
    }

    /// The shortest game that it meets. A checkpoint also keeps `record`, the best game so far.
    pub(crate) fn run(
        &self,
        position: &Position,
        (checkpoint, saved, record): (Option<&mut Checkpoint>, Option<Saved>, Option<&Game>),
        shard: Option<Shard>,
        run: &Run,
    ) -> Result<Option<Game>, Halt> {
        let side = self.side.map_or(0, |(side, _)| side);
        let limits = self.limits(position, side);
        let header = if checkpoint.is_some() { self.header(record) } else { Vec::new() };
        let best =
            Best { position, order: order(position, side), cost: Cost::Landings, limits: &limits };
        Ok(best
            .game(Saving { checkpoint, header, saved, shard }, run)?
            .filter(|game| game.len() <= self.ceiling))
    }

    /// A short game, by a sweep from `side` that keeps about `width` states.
    pub(crate) fn guess(
        &self,
        position: &Position,
        side: usize,
        width: usize,
        run: &Run,
    ) -> Result<Option<Game>, Stop> {
        let limits = self.limits(position, side);
        Best { position, order: order(position, side), cost: Cost::Landings, limits: &limits }
            .guess(width, run)
    }

    /// The record, whether it is from one side, and then the pass.
    fn header(&self, record: Option<&Game>) -> Vec<u64> {
        let mut header = vec![record.map_or(0, |game| game.len() as u64 + 1)];
        header.extend(record.iter().flat_map(|game| game.iter()).map(|&mv| mv as u64));
        header.push(self.side.map_or(0, |(side, _)| side as u64 + 1));
        if let Some((_, share)) = self.side {
            header.extend([
                self.ceiling as u64,
                self.bound as u64,
                self.halves.cut.into(),
                share as u64,
            ]);
            header.extend(self.halves.least.as_flattened().iter().map(|&least| least as u64));
        }
        header
    }

    /// Reads what a checkpoint says first: the record, and the pass unless that is the whole one.
    pub(crate) fn read(
        position: &Position,
        from: &mut Reader,
    ) -> Result<(Option<Game>, Option<Self>), CheckpointError> {
        let (white, rows) = (position.board().white_count(), order(position, 0).size.rows());
        let length = from.number()?.checked_sub(1);
        let mut moves = |length| {
            (0..length).map(|_| Ok(Direction::ALL[from.below(8)?])).collect::<io::Result<Game>>()
        };
        let record = length.map(&mut moves).transpose()?;
        record
            .iter()
            .try_for_each(|game| position.verify(game))
            .or(Err(CheckpointError::Damaged))?;
        let Some(side) = older_formats::side(from)? else { return Ok((record, None)) };
        let (ceiling, bound, cut) =
            (from.below(white + 1)?, from.below(white + 2)?, from.below(rows as usize + 1)?);
        let (share, mut halves) =
            (from.below(white + 1)? as i64, Halves { cut: cut as u32, ..Halves::default() });
        for least in halves.least.as_flattened_mut() {
            *least = from.below(white + 3)? as i64;
        }
        Ok((record, Some(Self { ceiling, bound, halves, side: Some((side, share)) })))
    }
}
