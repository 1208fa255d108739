//! Running several methods in turns with growing effort (an algorithm portfolio), since none is the best on every
//! position.

use crate::Undecided::GaveUp;
use crate::{Attempt, Run};

/// A method's turn, with the effort that it may spend.
type Turn<'a, T> = &'a mut dyn FnMut(usize) -> Attempt<T>;

impl Run {
    /// Gives each of `methods` a turn with each of `efforts`, until one decides or meets a limit. It
    /// gives up if the efforts run out.
    ///
    /// ```
    /// use frogbit_engine::Undecided::GaveUp;
    /// use frogbit_engine::{Run, Settings};
    ///
    /// let mut guess = |effort| if effort >= 100 { Ok("a guess") } else { Err(GaveUp) };
    /// let mut prove = |effort| if effort >= 10 { Ok("a proof") } else { Err(GaveUp) };
    /// let (run, efforts) = (Run::start(&Settings::default()), Run::efforts(1, 1.5));
    /// assert_eq!(run.take_turns(efforts, &mut [&mut guess, &mut prove]), Ok("a proof"));
    /// ```
    pub fn take_turns<T>(
        &self,
        efforts: impl IntoIterator<Item = usize>,
        methods: &mut [Turn<T>],
    ) -> Attempt<T> {
        for effort in efforts {
            for method in &mut *methods {
                match method(effort) {
                    Err(GaveUp) => self.monitor().check()?,
                    decided => return decided,
                }
            }
        }
        Err(GaveUp)
    }

    /// Efforts that begin with `first`, and grow by `factor`, and by at least 1, for ever.
    pub fn efforts(first: usize, factor: f64) -> impl Iterator<Item = usize> {
        let next = move |&effort: &usize| {
            Some(((effort as f64 * factor) as usize).max(effort.saturating_add(1)))
        };
        std::iter::successors(Some(first), next)
    }
}
