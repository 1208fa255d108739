//! Making a single position from its parent's bitboards, with none of the parent's deductions.

use frogbit_engine::Stop;
use frogbit_engine::board::{Bitboard, Direction, Storage, by_direction};
use frogbit_engine::solver::Monitor;

use super::describe::Description;
use super::paint::Paint;
use super::planes::Planes;
use super::state::State;
use crate::prune::{Moves, Pruner, Timed};

impl<S: Storage> Paint<S> {
    /// The position after one move, or with none the start.
    #[inline(always)]
    pub(super) fn make(
        &self,
        step: Option<(&State<S>, Direction)>,
        monitor: Option<&Monitor>,
    ) -> Result<State<S>, Stop> {
        let (_recycling, geometry) = (self.recycle::<u64>(), self.geometry(monitor));
        let (chunks, frog, mut symmetries) = match step {
            Some((parent, _)) => (&parent.chunks, parent.facts.frog, parent.facts.symmetries),
            None => (&self.start.0, self.start.1, self.start.2),
        };
        let mut read = 0;
        let mut planes = Planes::read(geometry, &mut || {
            read += 1;
            self.plane_word(chunks.as_ref(), frog, read - 1)
        });
        if let Some((_, mv)) = step {
            planes.play(mv as u64);
            symmetries &= self.fixing[mv as usize];
        }
        let Planes { frog, white, blocked } = planes;
        // On a huge board, each new plane takes milliseconds to touch.
        let moves = Moves(by_direction!(_direction => {
            geometry.check()?;
            white.lazy().eval()
        }));
        let mut pruner = Pruner::new(white, blocked, Bitboard::single(geometry, frog), moves);
        geometry.check()?;
        let (verdict, mut description) =
            (pruner.judge(&self.brief())?, Description::blank(self, 0));
        description.describe(self, frog, [&pruner.known().white, &pruner.known().blocked])?;
        Ok(description.state(0, self, &verdict, symmetries))
    }
}
