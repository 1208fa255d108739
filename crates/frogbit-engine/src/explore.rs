//! Running an exploration: its layers in turn, and its checkpoint.
//!
//! ```text
//! whether the layers have run out | the number of layers | the positions of each | what the explorer saves
//! ```

use std::fmt::Display;
use std::path::Path;

use frogbit_search::space::{Explorer, Saved, Saving, Unloaded, explore, saved_form};
use frogbit_search::{Puzzle, Reservation, Stop};

use crate::checkpoint::{Checkpoint, CheckpointError, Reader};
use crate::{Exploration, Halt, LongRun, Run};

/// The counts of the layers may take this much beyond the memory limit, since a layer may hold all of that.
const GRANTED_FOR_COUNTS: usize = 1 << 20;

impl Run {
    /// Explores `puzzle` as far as `max_length` moves, and shows each distance and its count to `on_layer`.
    pub fn explore<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        max_length: Option<usize>,
        mut on_layer: impl FnMut(usize, u64),
    ) -> Exploration<'a, P::State> {
        let layers = Layers::new(max_length, &mut on_layer, None, self);
        layers.explore(puzzle, self).expect("only a checkpoint can fail")
    }

    /// The same, saved at `checkpoint` as it goes, and resumed from there. `subject` must name the puzzle exactly, since it
    /// tells its checkpoint from others. `on_layer` is shown the saved layers too.
    pub fn explore_long<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        max_length: Option<usize>,
        (checkpoint, subject): (&Path, &dyn Display),
        mut on_layer: impl FnMut(usize, u64),
    ) -> Result<Exploration<'a, P::State>, CheckpointError> {
        let form = saved_form(puzzle).ok_or(CheckpointError::Unpackable)?;
        let within = max_length.map(|moves| format!(" within {moves} moves")).unwrap_or_default();
        let long = LongRun { shard: None, checkpoint: Some(checkpoint.into()) };
        let checkpoint = long.checkpoint_of(
            &format!("explore{within}, keeping {form}"),
            subject,
            self.monitor(),
        )?;
        Layers::new(max_length, &mut on_layer, checkpoint, self).explore(puzzle, &self.pausing())
    }
}

/// The layers so far.
struct Layers<'r> {
    counts: Vec<u64>,
    has_run_out: bool,
    max_length: Option<usize>,
    on_layer: &'r mut dyn FnMut(usize, u64),
    checkpoint: Option<Checkpoint>,
    memory: Reservation,
}

impl<'r> Layers<'r> {
    fn new(
        max_length: Option<usize>,
        on_layer: &'r mut dyn FnMut(usize, u64),
        checkpoint: Option<Checkpoint>,
        run: &Run,
    ) -> Self {
        Self {
            counts: Vec::new(),
            has_run_out: false,
            max_length,
            on_layer,
            checkpoint,
            memory: run.monitor().reserve(),
        }
    }

    fn explore<'a, P: Puzzle>(
        mut self,
        puzzle: &'a P,
        run: &Run,
    ) -> Result<Exploration<'a, P::State>, CheckpointError> {
        let mut rest = self.load()?;
        let counts = self.counts.clone();
        let saving = match &mut rest {
            Some(rest) => Saving::GoesOn(Saved { counts: &counts, rest }),
            None if self.checkpoint.is_some() => Saving::Begins,
            None => Saving::Never,
        };
        let mut driven = Ok(());
        let last = explore(
            puzzle,
            saving,
            &mut |explorer| driven = self.drive(explorer),
            run,
            run.monitor(),
        );
        let (last, result) = match last {
            Ok(last) => (Some(last), Halt::sort(driven)?),
            Err(Unloaded::Stopped(stop)) => (None, Err(stop)),
            Err(Unloaded::Unreadable(error)) => return Err(error.into()),
        };
        Ok(Exploration { counts: self.counts, last, result })
    }

    /// It saves when that is due, at a stop and at the end.
    fn drive(&mut self, explorer: &mut dyn Explorer) -> Result<(), Halt> {
        if self.counts.is_empty() {
            self.push(explorer.len());
        }
        while !self.is_finished() {
            self.memory.resize(
                (self.counts.capacity() * size_of::<u64>()).saturating_sub(GRANTED_FOR_COUNTS),
            )?;
            let stepped = explorer.advance();
            match stepped {
                Ok(0) => self.has_run_out = true,
                Ok(len) => self.push(len),
                Err(_) => {}
            }
            if !stepped.is_err_and(Stop::lacks_room) {
                self.save(explorer, stepped.is_err() || self.is_finished())?;
            }
            stepped?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.has_run_out || self.max_length.is_some_and(|moves| self.counts.len() > moves)
    }

    fn push(&mut self, count: u64) {
        (self.on_layer)(self.counts.len(), count);
        self.counts.push(count);
    }

    fn save(&mut self, explorer: &dyn Explorer, is_wanted: bool) -> Result<(), CheckpointError> {
        let Some(checkpoint) =
            self.checkpoint.as_mut().filter(|checkpoint| is_wanted || checkpoint.is_due())
        else {
            return Ok(());
        };
        checkpoint.save(|to| {
            let header = [self.has_run_out.into(), self.counts.len() as u64];
            header.iter().chain(&self.counts).try_for_each(|&number| to.number(number))?;
            explorer.save(to)
        })
    }

    /// Reads the saved layers, if there are any, and returns the rest of the file.
    fn load(&mut self) -> Result<Option<Reader>, CheckpointError> {
        let Some(mut from) = self.checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten()
        else {
            return Ok(None);
        };
        self.has_run_out = from.below(2)? == 1;
        for _ in 0..from.number()?.max(1) {
            self.push(from.number()?);
        }
        Ok(Some(from))
    }
}
