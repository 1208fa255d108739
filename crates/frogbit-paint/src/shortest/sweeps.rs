//! The order of the sweeps that prove a game shortest.

use frogbit_engine::checkpoint::Checkpoint;
use frogbit_engine::frontier::Saved;
use frogbit_engine::{Halt, Outcome, Run, Stop};

use super::record::Record;
use super::trees::Between;
use crate::frontier::{self, Halves, Pass};

/// Up to this width the sweep needs no ceiling from a beam.
pub(super) const NO_BEAMS: u32 = 6;
/// The widest beam that is tried before the sweeps, which guess better games for their cost.
const WIDTH_BEFORE_SWEEP: usize = 1 << 5;
/// A beam's time grows with the square of the cells, and a guess's in proportion. So a longer board begins with
/// a few guesses instead, the first of which keeps this many states.
const MOST_CELLS_FOR_BEAMS: usize = 1000;
const FIRST_GUESS: usize = 1 << 7;
const FIRST_GUESSES: usize = 2;
/// Each may take this many times the states that its width should.
const GUESS_SWELLING: usize = 8;
/// A guess may take one state for so many of the last proof's.
const GUESS_SHARE: usize = 2;
/// Where one side's sweep costs so many times the other's, it hands over a unit of waste.
const UNEVEN: u64 = 4;

impl Record<'_> {
    /// The one sweep that meets every better game. No game has more moves than there are white cells.
    fn whole_pass(&self) -> Pass {
        Pass::whole(self.capped(self.position.board().white_count()))
    }

    /// Sweeps until the best game is proven, or in a shard until that share is done.
    pub(super) fn sweep(&mut self) -> Result<(), Halt> {
        let (position, options, run) = (self.position, self.options, self.run);
        let within =
            options.max_length.map(|moves| format!(" within {moves} moves")).unwrap_or_default();
        let mut checkpoint = options.long_run.checkpoint_of(
            &format!("shortest{within} by sweep"),
            &position.identity(),
            run.monitor(),
        )?;
        let mut saved = checkpoint.as_ref().map(Saved::open).transpose()?.flatten();
        let mut first = None;
        if let Some(saved) = &mut saved {
            (self.best, first) = Pass::read(position, &mut saved.reader)?;
        }
        let has_begun = first.is_some() || saved.as_ref().is_some_and(Saved::has_begun);
        if !has_begun && frontier::width(position) > NO_BEAMS && options.long_run.shard.is_none() {
            first = self.prepare(checkpoint.as_mut(), saved.is_some())?;
            saved = saved.filter(|_| first.is_none());
        }
        if let Some(pass) = first {
            return self.sweep_from_both_sides(pass, checkpoint, saved);
        } else if self.is_settled() && checkpoint.is_none() && options.long_run.shard.is_none() {
            return Ok(());
        }
        let (pass, shard) = (self.whole_pass(), options.long_run.shard);
        let game =
            pass.run(position, (checkpoint.as_mut(), saved, self.best.as_ref()), shard, run)?;
        if shard.is_some() {
            self.best = game;
            return Ok(());
        }
        Ok(self.note(Outcome::of(Ok(game), true), self.ceiling())?)
    }

    /// [`Self::first_pass`], for a run that may have a checkpoint.
    ///
    /// A sweep that began without its preparation would be many times dearer. So a stop here saves
    /// only that no sweep has begun, and the next run prepares again. Since that run `is_resumed`,
    /// the node limit does not stop it at the same place.
    fn prepare(
        &mut self,
        checkpoint: Option<&mut Checkpoint>,
        is_resumed: bool,
    ) -> Result<Option<Pass>, Halt> {
        let prepared =
            self.first_pass(&if is_resumed { self.run.unmetered() } else { self.run.clone() });
        if prepared.as_ref().is_err_and(|stop| stop.lacks_room()) {
            // Another run would meet that limit too, while the sweep itself may need less.
            return Ok(None);
        } else if prepared.is_err() && checkpoint.is_some() && !is_resumed {
            let (saving, no_steps) = ((checkpoint, None, self.best.as_ref()), self.run.slice(0));
            let stopped = self.whole_pass().run(self.position, saving, None, &no_steps);
            if let Err(failure @ Halt::Failed(_)) = stopped {
                return Err(failure);
            }
        }
        Ok(prepared?)
    }

    /// The first sweep from one side, unless there is no ceiling to split or nothing to prove.
    fn first_pass(&mut self, run: &Run) -> Result<Option<Pass>, Stop> {
        let (position, mut halves) = (self.position, Halves::new(self.position, run.seed()));
        if position.board().white_count() <= MOST_CELLS_FOR_BEAMS {
            self.widen(Some(WIDTH_BEFORE_SWEEP), Between::Nothing, run)?;
        } else {
            for width in Run::efforts(FIRST_GUESS, 4.0).take(FIRST_GUESSES) {
                // On a wide board a guess can swell far past its width, and is then given up.
                let states = GUESS_SWELLING * width * position.board().white_count();
                match self.guess(self.whole_pass(), 0, width, &run.slice(states as u64)) {
                    Err(Stop::Nodes) => run.monitor().check()?,
                    guessed => guessed?,
                }
            }
        }
        if let Some(ceiling) = self.ceiling() {
            let probed = halves.probe(position, ceiling, run);
            run.monitor().proved(halves.bound(position));
            probed?;
        }
        let bound = self.run.monitor().bound().unwrap_or(0);
        let side = Some((0, halves.share(position, bound)));
        let has_ceiling =
            self.ceiling().is_some_and(|ceiling| ceiling < position.board().white_count());
        Ok((has_ceiling && !self.is_settled()).then_some(Pass {
            ceiling: bound,
            bound,
            halves,
            side,
        }))
    }

    /// Raises the bound by pairs of sweeps under ever higher ceilings, and between them guesses.
    fn sweep_from_both_sides(
        &mut self,
        mut pass: Pass,
        mut checkpoint: Option<Checkpoint>,
        mut saved: Option<Saved>,
    ) -> Result<(), Halt> {
        let (position, run) = (self.position, self.run);
        let states = || run.monitor().stats().states;
        let (mut costs, mut last_cost, mut stride) = ([0; 2], 0, 1);
        run.monitor().proved(pass.bound);
        while let Some((side, share)) = pass.side {
            let (saving, began) =
                ((checkpoint.as_mut(), saved.take(), self.best.as_ref()), states());
            pass.run(position, saving, None, run)?.into_iter().for_each(|game| self.offer(game));
            (costs[side], pass.ceiling) = (states() - began, self.capped(pass.ceiling));
            if side == 0 && !self.is_settled() {
                pass.side = Some((1, share));
                continue;
            }
            pass.bound = pass.ceiling + 1;
            run.monitor().proved(pass.bound);
            let (cost, mut shift) = (costs[0] + costs[1], 0);
            // What a resumed run cannot know, or cannot save, must not steer it.
            if checkpoint.is_none() {
                for side in 0..2 {
                    self.guess(
                        pass,
                        side,
                        cost as usize / (GUESS_SHARE * position.board().white_count()),
                        run,
                    )?;
                }
                // On a long board a higher ceiling hardly costs more, and there are many to pass.
                stride = if cost < 2 * last_cost { 2 * stride } else { 1 };
                let times = |dear: u64, cheap: u64| {
                    i64::from((dear / cheap.max(1)).max(1).ilog(UNEVEN).min(2))
                };
                shift = times(costs[1], costs[0]) - times(costs[0], costs[1]);
            }
            let ceiling = self.capped(pass.ceiling + stride);
            let share = (share + (ceiling - pass.ceiling.min(ceiling)) as i64 + shift).max(0);
            (pass.ceiling, pass.side, last_cost) =
                (ceiling, (!self.is_settled()).then_some((0, share)), cost);
        }
        Ok(())
    }

    fn guess(&mut self, pass: Pass, side: usize, width: usize, run: &Run) -> Result<(), Stop> {
        if !self.is_settled() {
            let pass = Pass { ceiling: self.whole_pass().ceiling, side: None, ..pass };
            pass.guess(self.position, side, width, run)?
                .into_iter()
                .for_each(|game| self.offer(game));
        }
        Ok(())
    }
}
