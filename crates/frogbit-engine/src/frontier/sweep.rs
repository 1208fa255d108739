//! Running a sweep: its steps, its shares and its checkpoint.

use std::fmt::Display;

use frogbit_search::{BigUint, Stop};

use super::back_pointers::Leg;
use super::best::Best;
use super::counts::Counts;
use super::older_formats::{steps_done, with_work_in_hand};
use super::shares::Share;
use super::tally::{Buffers, Expander, Tally};
use super::{Batched, Saved, Solution, Stage, Successor};
use crate::checkpoint::{Checkpoint, CheckpointError};
use crate::{Halt, LongRun, Run, Shard};

/// A sweep that is about to run. [The module](super) has an example.
///
/// One that does not fit in memory splits into shares, and finishes them in turn.
#[must_use]
pub struct Sweep<'a, S> {
    specification: &'a S,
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

/// States with their costs.
type Costed<S> = Vec<(<S as Batched>::State, u32)>;

impl Run {
    /// A sweep of `specification`, under the limits and on the threads of this run.
    pub fn sweep<'a, S: Batched>(&'a self, specification: &'a S) -> Sweep<'a, S> {
        Sweep {
            specification,
            run: self.clone(),
            share: Share::default(),
            long: None,
            saving: None,
        }
    }
}

impl<'a, S: Batched> Sweep<'a, S> {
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
        let mut counts = Counts::new(self.specification.first(), &self.run)?;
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
        firsts: Costed<S>,
        keeps: impl Fn(&S::State) -> bool,
    ) -> Result<(Leg, Costed<S>), Stop> {
        let (mut best, buffers) =
            (Best::new(firsts, false, self.shape(), &self.run)?, Buffers::default());
        (0..self.specification.steps())
            .try_for_each(|step| self.step(step, &mut best, &buffers))?;
        let Leg { origins, choices } = best.pointers.legs.pop().unwrap_or_default();
        let all = best.layer.iter().zip(origins.into_iter().zip(choices));
        let kept = all.filter(|((state, _), _)| keeps(state));
        let (lasts, (origins, choices)) =
            kept.map(|((state, way), back)| ((state.clone(), way.cost), back)).unzip();
        Ok((Leg { origins, choices }, lasts))
    }

    fn shape(&self) -> (usize, usize, u32) {
        (self.specification.steps(), self.specification.leg(), S::CHOICE_BITS)
    }

    fn best(self, question: &str, is_dearest: bool) -> Result<Option<Solution>, Halt> {
        let mut best =
            Best::new([(self.specification.first(), 0)], is_dearest, self.shape(), &self.run)?;
        let monitor = self.run.monitor().clone();
        let solution = self.finish(question, &mut best).map(|()| best.solution.take());
        monitor.discard(best);
        match solution? {
            Some(Solution { cost: u32::MAX, .. }) => Err(Stop::CostOverflow.into()),
            solution => Ok(solution),
        }
    }

    fn finish(self, question: &str, tally: &mut dyn Tally<S::State>) -> Result<(), Halt> {
        let Some((long, subject)) = self.long else { return self.all_shares(tally) };
        let mut checkpoint = long.checkpoint_of(&format!("{question} by sweep"), subject)?;
        let saved = checkpoint.as_ref().map(Saved::open).transpose()?.flatten();
        let sweep: Sweep<'_, S> = Sweep { saving: None, ..self };
        sweep.saving(checkpoint.as_mut(), Vec::new(), saved).all_shares(tally)
    }

    /// It saves when that is due, at a stop and at the end.
    fn all_shares(mut self, tally: &mut dyn Tally<S::State>) -> Result<(), Halt> {
        let (specification, buffers) = (self.specification, Buffers::default());
        let (steps, mut done) = (specification.steps(), self.resume(tally)?);
        let mut is_halved = false;
        loop {
            let has = |states| done == steps || tally.len() >= states && tally.distinct() >= states;
            if !tally.is_mid_step() && self.share.deals(done, has) {
                tally.retain(&|state| self.share.holds(done, specification, state))?;
            }
            if done == steps {
                let is_last = !self.share.has_next();
                self.save(done, tally, is_last)?;
                tally.restart(
                    &|state| specification.accepts(state),
                    specification.first(),
                    &self.run,
                )?;
                if is_last {
                    return Ok(());
                }
                self.share.next();
                done = 0;
                continue;
            }
            let stepped = self.step(done, tally, &buffers);
            done += usize::from(stepped.is_ok());
            let latest = done + usize::from(tally.is_mid_step());
            let was_halved = std::mem::take(&mut is_halved) && latest > done;
            if stepped == Err(Stop::Memory) && was_halved && done > 0 {
                // It is the layer before that leaves no room, and part of that is already read.
                self.share.halve_sooner();
                tally.restart(&|_| false, specification.first(), &self.run)?;
                done = 0;
                continue;
            } else if stepped == Err(Stop::Memory)
                && (latest > done || tally.len() > 1)
                && self.share.halve(latest)
            {
                tally.retain(&|state| self.share.holds(latest, specification, state))?;
                is_halved = latest > done;
                continue;
            }
            self.save(done, tally, stepped.is_err())?;
            stepped?;
        }
    }

    fn step(
        &self,
        step: usize,
        tally: &mut dyn Tally<S::State>,
        buffers: &Buffers<S::State>,
    ) -> Result<(), Stop> {
        let (specification, share) = (self.specification, &self.share);
        let (stage, filters) = (specification.stage(step, tally.len()), share.filters(step + 1));
        let expand =
            |states: &[S::State], costs: &[u32], successors: &mut Vec<Successor<S::State>>| {
                stage.expand(states, costs, successors);
                if filters {
                    successors
                        .retain(|successor| share.holds(step + 1, specification, &successor.state));
                }
            };
        tally.advance(step, &Expander { expand: &expand, buffers }, &self.run)
    }

    /// The steps that are already done.
    fn resume(&mut self, tally: &mut dyn Tally<S::State>) -> Result<usize, Halt> {
        let saved = self.saving.as_mut().and_then(|saving| saving.saved.take());
        let Some(Saved { done, mut reader }) = saved else { return Ok(0) };
        let done = steps_done(&reader, done, self.specification.leg());
        if done > self.specification.steps() {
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
        tally: &dyn Tally<S::State>,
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
