//! The operations that a sweep needs of its states, whether they carry counts or best partial solutions.

use std::io;

use frogbit_search::Stop;

use super::erased::Expand;
use super::states::States;
use crate::checkpoint::{Reader, Writer};
use crate::{Halt, Run};

/// A layer with a value for each state, and the result of the shares that are finished.
pub(super) trait Tally {
    fn states(&mut self) -> &mut States;
    /// The number of states. Unlike that of the entries, it depends on no thread.
    fn distinct(&self, run: &Run) -> Result<usize, Stop>;
    /// Takes step number `step`. After a stop, the same call goes on.
    fn advance(&mut self, step: usize, expand: Expand, run: &Run) -> Result<(), Stop>;
    /// Adds the solutions of the last layer, which it `accepts`, to the result.
    fn collect(&mut self, accepts: &dyn Fn(&[u64]) -> bool, run: &Run) -> Result<(), Stop>;
    /// Starts again from the state with the key `first`.
    fn restart(&mut self, first: &[u64], run: &Run) -> Result<(), Stop>;
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    /// Reads what was saved after `done` steps.
    fn load(&mut self, from: &mut Reader, done: usize, run: &Run) -> Result<(), Halt>;
}
