//! The answers of depth-first searches, as a checkpoint holds them.

use std::io;

use frogbit_search::dfs::{CountGames, Find, Perft};

use crate::checkpoint::{Reader, Writer};

/// The part of an answer that a checkpoint holds.
pub trait Saved: Sized {
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    fn load(self, from: &mut Reader) -> io::Result<Self>;
}

impl Saved for Find {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.ceiling() as u64)?;
        to.number(self.bound().map_or(0, |bound| bound as u64))
    }

    fn load(self, from: &mut Reader) -> io::Result<Self> {
        let mut find = Self::within(from.below(usize::MAX)?);
        // What a ceiling cuts off is longer than it, so never 0.
        find.cut_off(Some(from.below(usize::MAX)?).filter(|&bound| bound > find.ceiling()));
        Ok(find)
    }
}

impl Saved for CountGames {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.big(&self.total)
    }

    fn load(mut self, from: &mut Reader) -> io::Result<Self> {
        self.total = from.big()?;
        Ok(self)
    }
}

impl Saved for Perft {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.by_depth.len() as u64)?;
        self.by_depth.iter().try_for_each(|&games| to.number(games))
    }

    fn load(mut self, from: &mut Reader) -> io::Result<Self> {
        self.by_depth = (0..from.number()?).map(|_| from.number()).collect::<Result<_, _>>()?;
        Ok(self)
    }
}
