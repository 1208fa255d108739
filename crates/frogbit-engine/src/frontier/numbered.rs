//! Counting by a sweep whose states are numbered, so that a layer is a plain array.
//!
//! It runs from the last step back to the first. The solutions that go on from a state are the sum of those from
//! its successors, so each count is written once, and threads need no locks.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use frogbit_search::layered::Threads;
use frogbit_search::{BigUint, Reservation, Stop, big_of};

use super::counts::add;
use super::entry::Spacing;
use crate::Run;

/// The states that a thread takes at a time, and those whose successors it lists at a time.
const SHARE: usize = 1 << 14;
const BATCH: usize = 1 << 9;

/// One step of a sweep whose states have a minimal perfect hash: before each step, they are numbered from 0.
/// [`Run::count_numbered`] has an example.
pub trait NumberedStep: Sync {
    /// The number of states before this step.
    fn states(&self) -> usize;

    /// Appends the choices that `states` allow. After the last step there is one state, number 0, which is the
    /// solution.
    fn choices(&self, states: Range<u32>, choices: &mut Vec<Choice>);
}

/// A choice that leads from some consecutive states to as many consecutive ones. Long runs are added up fastest.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The first of the states before the step.
    pub from: u32,
    /// The first of those after it.
    pub to: u32,
    /// How many there are.
    pub len: u32,
}

impl Run {
    /// The number of solutions from state 0 of the first of so many `steps`. `step` prepares each.
    ///
    /// It needs no hashing and keeps no keys, but it works on every state that has a number, reached or not. It
    /// neither spills to disk, nor keeps a checkpoint.
    ///
    /// ```
    /// use frogbit_engine::frontier::{Choice, NumberedStep};
    /// use frogbit_engine::{Run, Settings};
    ///
    /// /// One of 100 coin tosses, with no two heads in a row. The state is 1 after heads.
    /// struct Toss {
    ///     is_last: bool,
    /// }
    ///
    /// impl NumberedStep for Toss {
    ///     fn states(&self) -> usize {
    ///         2
    ///     }
    ///     fn choices(&self, states: std::ops::Range<u32>, choices: &mut Vec<Choice>) {
    ///         for from in states {
    ///             let after = |toss| if self.is_last { 0 } else { toss };
    ///             choices.extend((0..2 - from).map(|toss| Choice { from, to: after(toss), len: 1 }));
    ///         }
    ///     }
    /// }
    ///
    /// let tosses = Run::start(&Settings::default()).count_numbered(100, |step| Toss { is_last: step == 99 })?;
    /// assert_eq!(tosses.to_string(), "927372692193078999176");
    /// # Ok::<(), frogbit_engine::Stop>(())
    /// ```
    pub fn count_numbered<S: NumberedStep>(
        &self,
        steps: usize,
        step: impl Fn(usize) -> S,
    ) -> Result<BigUint, Stop> {
        let mut layers = Layers::new(self);
        (0..steps).rev().try_for_each(|number| layers.step_back(&step(number), self))?;
        Ok(big_of(&layers.after[..layers.words]))
    }
}

/// For each state after a step and before it, the solutions that go on from there.
struct Layers {
    after: Vec<u64>,
    before: Vec<u64>,
    /// The words of a count.
    words: usize,
    memory: Reservation,
}

impl Layers {
    fn new(run: &Run) -> Self {
        Self { after: vec![1], before: Vec::new(), words: 1, memory: run.monitor().reserve() }
    }

    fn step_back(&mut self, step: &dyn NumberedStep, run: &Run) -> Result<(), Stop> {
        let states = u32::try_from(step.states()).or(Err(Stop::Memory))?;
        loop {
            self.make_room(states as usize * self.words)?;
            if self.add_up(step, run)? {
                std::mem::swap(&mut self.before, &mut self.after);
                run.monitor().add_states(states.into());
                return Ok(());
            }
            self.widen(run)?;
        }
    }

    /// Makes `before` so many words long, with any contents.
    fn make_room(&mut self, len: usize) -> Result<(), Stop> {
        if len > self.before.capacity() {
            self.before = Vec::new();
            self.memory.resize(size_of::<u64>() * (len + self.after.capacity()))?;
            self.before = vec![0; len];
        }
        self.before.resize(len, 0);
        Ok(())
    }

    /// Fills `before`, and says whether every sum fitted its words.
    fn add_up(&mut self, step: &dyn NumberedStep, run: &Run) -> Result<bool, Stop> {
        let (after, words, has_overflowed) = (&self.after[..], self.words, AtomicBool::new(false));
        let shares = self.before.chunks_mut(SHARE * words).zip((0..).step_by(SHARE));
        let mut shares: Vec<_> = shares.map(|(sums, first)| (sums, first, Ok(()))).collect();
        run.for_each(&mut shares, |(sums, first, result)| {
            *result = run.monitor().check();
            if result.is_ok() && !add_up_share(step, *first as u32, sums, (after, words)) {
                has_overflowed.store(true, Relaxed);
            }
        });
        shares.iter().try_for_each(|share| share.2)?;
        Ok(!has_overflowed.into_inner())
    }

    /// Gives the counts of `after` more words.
    fn widen(&mut self, run: &Run) -> Result<(), Stop> {
        let (old, new) = (self.words, self.words + 1 + self.words / 8);
        self.make_room(self.after.len() / old * new)?;
        let counts = self.after.chunks(old).zip(self.before.chunks_mut(new));
        for (state, (narrow, wide)) in counts.enumerate() {
            run.monitor().check_at(state)?;
            wide[..old].copy_from_slice(narrow);
            wide[old..].fill(0);
        }
        std::mem::swap(&mut self.before, &mut self.after);
        self.words = new;
        Ok(())
    }
}

/// Fills `sums`, which are those of the states from `first` on. Says whether every sum fitted its words.
fn add_up_share(
    step: &dyn NumberedStep,
    mut first: u32,
    sums: &mut [u64],
    (after, words): (&[u64], usize),
) -> bool {
    let (mut choices, mut has_overflowed) = (Vec::new(), false);
    for sums in sums.chunks_mut(BATCH * words) {
        let end = first + (sums.len() / words) as u32;
        choices.clear();
        step.choices(first..end, &mut choices);
        sums.fill(0);
        Spacing::new(Some(0), words).with_known_value(
            #[inline(always)]
            |Spacing { value: words, .. }| {
                for &Choice { from, to, len } in &choices {
                    let sums = &mut sums[(from - first) as usize * words..][..len as usize * words];
                    let counts = after[to as usize * words..][..sums.len()].chunks_exact(words);
                    for (sum, count) in sums.chunks_exact_mut(words).zip(counts) {
                        has_overflowed |= add(sum, count);
                    }
                }
            },
        );
        first = end;
    }
    !has_overflowed
}
