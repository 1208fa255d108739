//! Running a puzzle under the limits of a search, with its working space charged before it makes
//! its first position.

use std::borrow::Borrow;

use frogbit_search::{Form, Monitor, Problem, Puzzle, Reservation, Stop, Visitor};

use crate::{Run, Threads};

impl Run {
    /// [`Problem::specialise`], if the working space of every thread fits.
    pub(crate) fn specialise<'q, Q: Problem, V: Visitor<'q, Q>>(
        &self,
        problem: &'q Q,
        visitor: V,
    ) -> Result<V::Output, Stop> {
        self.check_setup(problem)?;
        let (output, _) = problem.specialise(Charged { run: self, visitor })?;
        self.monitor().check_uninterrupted().map(|()| output)
    }

    pub(crate) fn check_setup(&self, problem: &impl Problem) -> Result<(), Stop> {
        self.monitor().reserve().resize(problem.setup_bytes())
    }

    pub(crate) fn reserve_scratch(&self, puzzle: &impl Puzzle) -> Result<Reservation, Stop> {
        let (bytes, mut memory) = (puzzle.scratch_bytes(), self.monitor().reserve());
        // Counting the threads starts the pool, which a small search does without.
        if bytes > 0 {
            memory.resize(bytes.saturating_mul(self.threads()))?;
        }
        Ok(memory)
    }
}

/// Runs `visitor` with that memory reserved, and hands the reservation on for work that is still to come.
pub(crate) struct Charged<'a, V> {
    pub(crate) run: &'a Run,
    pub(crate) visitor: V,
}

impl<'q, Q: Problem, V: Visitor<'q, Q>> Visitor<'q, Q> for Charged<'_, V> {
    type Output = Result<(V::Output, Reservation), Stop>;

    fn monitor(&self) -> Option<&Monitor> {
        Some(self.run.monitor())
    }

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let memory = self.run.reserve_scratch(puzzle.borrow())?;
        Ok((self.visitor.visit::<P>(puzzle), memory))
    }
}
