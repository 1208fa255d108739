//! The answers of depth-first searches, as a checkpoint holds them.

use std::io;

use frogbit_search::MAX_COST;
use frogbit_search::dfs::{CountGames, Find, Perft};

use crate::checkpoint::{Reader, Writer};

/// The part of an answer that a checkpoint holds.
pub trait Saved: Sized {
    fn save(&self, to: &mut Writer) -> io::Result<()>;
    fn load(self, from: &mut Reader) -> io::Result<Self>;
}

impl Saved for Find {
    fn save(&self, to: &mut Writer) -> io::Result<()> {
        to.number(self.ceiling())?;
        to.number(self.bound().unwrap_or(0))
    }

    fn load(self, from: &mut Reader) -> io::Result<Self> {
        let mut find = self.under(from.number()?.min(MAX_COST));
        // What a ceiling cuts off costs more than it, so never 0.
        find.cut_off(Some(from.number()?).filter(|&bound| bound > find.ceiling()));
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
