//! Running a sweep: its steps, its shard and its checkpoint.

use std::fmt::Display;

use frogbit_search::{BigUint, Stop};
use smallvec::SmallVec;

use super::back_pointers::Pointer;
use super::best::Best;
use super::counts::Counts;
use super::erased::{AnyBatched, Expand};
use super::older_formats::{steps_done, with_work_in_hand};
use super::shares::Share;
use super::tally::Tally;
use super::way::Way;
use super::{Batched, Saved, Solution};
use crate::checkpoint::{Checkpoint, CheckpointError};
use crate::{Halt, LongRun, Run, Shard};

/// A sweep that is about to run. [The module](super) has an example.
///
/// A layer that does not fit in memory is spilled to [disk](crate::Limits::scratch).
#[must_use]
pub struct Sweep<'a> {
    specification: &'a dyn AnyBatched,
    run: Run,
    share: Share,
    long: Option<(&'a LongRun, &'a dyn Display)>,
    saving: Option<Saving<'a>>,
}

struct Saving<'a> {
    checkpoint: &'a mut Checkpoint,
    header: Vec<u64>,
    saved: Option<Saved>,
}

/// The keys of some states, with their costs.
pub(super) type Costed = Vec<CostedKey>;
type CostedKey = (SmallVec<[u64; 2]>, u32);

impl Run {
    /// A sweep of `specification`, under the limits and on the threads of this run.
    pub fn sweep<'a>(&'a self, specification: &'a impl Batched) -> Sweep<'a> {
        Sweep {
            specification,
            run: self.clone(),
            share: Share::default(),
            long: None,
            saving: None,
        }
    }
}

impl<'a> Sweep<'a> {
    /// Sweeps only a shard, or keeps a checkpoint. `subject` must name the problem exactly, since it
    /// tells its checkpoint from others. The counts of all the shards add up to the whole, and the
    /// best of their solutions is a best one.
    pub fn long_run(self, long: &'a LongRun, subject: &'a dyn Display) -> Self {
        let sweep = self.shard(long.shard).saves(long.checkpoint.is_some());
        Self { long: Some((long, subject)), ..sweep }
    }

    /// Says whether a stop must leave the sweep fit to be saved.
    fn saves(self, saves: bool) -> Self {
        if saves { Self { run: self.run.pausing(), ..self } } else { self }
    }

    /// Sweeps only `shard`.
    pub fn shard(mut self, shard: Option<Shard>) -> Self {
        self.share.shard = shard;
        self
    }

    /// For a solver that keeps several sweeps in one `checkpoint`, in place of [`Sweep::long_run`]. It saves
    /// there after the solver's own `header`, and goes on from what was `saved`, whose header the solver has read.
    pub fn saving(
        self,
        checkpoint: Option<&'a mut Checkpoint>,
        header: Vec<u64>,
        saved: Option<Saved>,
    ) -> Self {
        let sweep = self.saves(checkpoint.is_some());
        Self { saving: checkpoint.map(|checkpoint| Saving { checkpoint, header, saved }), ..sweep }
    }

    /// The number of solutions.
    pub fn count(self) -> Result<BigUint, Halt> {
        let mut counts = Counts::new(self.specification.key_words(), &self.run);
        let monitor = self.run.monitor().clone();
        let total = self.finish("count", &mut counts).map(|()| std::mem::take(&mut counts.total));
        monitor.discard(counts);
        total
    }

    /// A cheapest solution, if there is any. It must cost less than `u32::MAX`.
    pub fn cheapest(self) -> Result<Option<Solution>, Halt> {
        self.best("cheapest", false)
    }

    /// A dearest solution, if there is any. It must cost less than `u32::MAX`.
    pub fn dearest(self) -> Result<Option<Solution>, Halt> {
        self.best("dearest", true)
    }

    /// Sweeps a specification of one leg from `firsts`. Gives the states that it leads to and `keeps`, and
    /// the cheapest ways to them.
    pub(super) fn one_leg(
        self,
        firsts: &Costed,
        keeps: &dyn Fn(&[u64]) -> bool,
    ) -> Result<(Vec<Pointer>, Costed), Stop> {
        let mut best = self.no_ways(false);
        let ways = firsts.iter().zip(0..);
        let ways = ways.map(|((key, cost), origin)| {
            (&key[..], Way { cost: *cost, origin, choices: 0 }.words())
        });
        best.states.add(ways, &self.run)?;
        (0..self.specification.legs().steps).try_for_each(|step| self.step(step, &mut best))?;
        // The result is held in memory, and is larger than the layer.
        let mut memory = self.run.monitor().reserve();
        best.states.layer.trim();
        memory.resize(best.states.len() * size_of::<(Pointer, Pointer, CostedKey)>())?;
        let (mut pointers, mut kept) =
            (best.pointers.last_leg()?.into_iter(), (Vec::new(), Costed::new()));
        best.states.for_each(&self.run, |key, way| {
            let pointer = pointers.next().filter(|_| keeps(key));
            kept.extend(pointer.map(|pointer| (pointer, (key.into(), Way::read(way).cost))));
        })?;
        Ok(kept)
    }

    fn no_ways(&self, is_dearest: bool) -> Best {
        Best::new(self.specification.key_words(), is_dearest, self.specification.legs(), &self.run)
    }

    fn best(self, question: &str, is_dearest: bool) -> Result<Option<Solution>, Halt> {
        let mut best = self.no_ways(is_dearest);
        let monitor = self.run.monitor().clone();
        let solution = self.finish(question, &mut best).map(|()| best.solution.take());
        monitor.discard(best);
        match solution? {
            Some(Solution { cost: u32::MAX, .. }) => Err(Stop::CostOverflow.into()),
            solution => Ok(solution),
        }
    }

    fn finish(self, question: &str, tally: &mut dyn Tally) -> Result<(), Halt> {
        let Some((long, subject)) = self.long else { return self.all_shares(tally) };
        let mut checkpoint =
            long.checkpoint_of(&format!("{question} by sweep"), subject, self.run.monitor())?;
        let saved = checkpoint.as_ref().map(Saved::open).transpose()?.flatten();
        let sweep: Sweep<'_> = Sweep { saving: None, ..self };
        sweep.saving(checkpoint.as_mut(), Vec::new(), saved).all_shares(tally)
    }

    /// It saves when that is due, at a stop and at the end.
    fn all_shares(mut self, tally: &mut dyn Tally) -> Result<(), Halt> {
        let (specification, first) = (self.specification, self.specification.first_key());
        tally.restart(&first, &self.run)?;
        let (steps, mut done) = (specification.legs().steps, self.resume(tally)?);
        loop {
            if self.is_time_to_deal(done == steps, tally)? {
                self.share.deal(done);
                tally.states().retain(&|key| self.share.holds(done, specification, key))?;
            }
            if done < steps {
                let stepped = self.step(done, tally);
                done += usize::from(stepped.is_ok());
                // A lack of room may strike where the sweep is not fit to be saved. The last save then stands.
                if !stepped.is_err_and(Stop::lacks_room) {
                    self.save(done, tally, stepped.is_err())?;
                }
                stepped?;
                continue;
            }
            let is_last = !self.share.halvings.has_next();
            self.save(done, tally, is_last)?;
            tally.collect(&|key| specification.accepts_key(key), &self.run)?;
            if is_last {
                return Ok(());
            }
            tally.restart(&first, &self.run)?;
            self.share.halvings.next();
            done = 0;
        }
    }

    /// Shards are dealt from the first whole layer that has enough states, or else from the last.
    fn is_time_to_deal(&self, is_last: bool, tally: &mut dyn Tally) -> Result<bool, Stop> {
        Ok(match self.share.states_to_deal() {
            Some(least) if !tally.states().is_mid_step() => {
                is_last || tally.states().len() >= least && tally.distinct(&self.run)? >= least
            }
            _ => false,
        })
    }

    fn step(&self, step: usize, tally: &mut dyn Tally) -> Result<(), Stop> {
        let Self { specification, share, run, .. } = self;
        specification.with_stage(step, tally.states().len(), &mut |expand| {
            let within_share: Expand = &|entries, spacing, heritage, out| {
                let mut all = Vec::new();
                expand(entries, spacing, heritage, &mut all)?;
                spacing.copy_if(&|key| share.holds(step + 1, *specification, key), &all, out);
                Ok(())
            };
            tally.advance(step, if share.filters(step + 1) { within_share } else { expand }, run)
        })
    }

    /// The steps that are already done.
    fn resume(&mut self, tally: &mut dyn Tally) -> Result<usize, Halt> {
        let saved = self.saving.as_mut().and_then(|saving| saving.saved.take());
        let Some(Saved { done, mut reader }) = saved else { return Ok(0) };
        let done = steps_done(&reader, done, self.specification.legs().leg);
        if done > self.specification.legs().steps {
            return Err(CheckpointError::Damaged.into());
        }
        tally.load(&mut reader, done, &self.run)?;
        if let Some(from) = with_work_in_hand(&mut reader) {
            self.share.load(from)?;
        }
        Ok(done)
    }

    fn save(
        &mut self,
        done: usize,
        tally: &dyn Tally,
        is_wanted: bool,
    ) -> Result<(), CheckpointError> {
        match &mut self.saving {
            Some(Saving { checkpoint, header, .. }) if is_wanted || checkpoint.is_due() => {
                checkpoint.save(|to| {
                    [done as u64]
                        .iter()
                        .chain(&*header)
                        .try_for_each(|&number| to.number(number))?;
                    tally.save(to).and_then(|()| self.share.save(to))
                })
            }
            _ => Ok(()),
        }
    }
}
