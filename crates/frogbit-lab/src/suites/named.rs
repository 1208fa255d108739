//! The suites by their names on the command line.

use frogbit::leaper::Tours;
use frogbit::paint::Position;

use super::leaper::{knights, tours};
use super::paint::{
    blanks, blocks, large_mid_games, mid_games, official, openings, painted, prefixes, starts,
    unsolvable,
};
use crate::{Error, Instance};

/// The instances of one puzzle.
pub enum Suite {
    /// Of the jumping frog game.
    Paint(Vec<Instance<Position>>),
    /// Of leapers.
    Tours(Vec<Instance<Tours>>),
}

/// The suite that the command line calls `name`. The seeded ones are drawn from `seed`.
pub fn named(name: &str, seed: u64) -> Result<Suite, Error> {
    Ok(Suite::Paint(match (name, name.strip_prefix("starts:")) {
        ("official", _) => official(),
        ("mid-games", _) => mid_games(seed),
        ("large-mid-games", _) => large_mid_games(seed),
        ("openings", _) => openings(seed),
        ("blanks", _) => blanks(seed),
        ("painted", _) => painted(seed),
        ("blocks", _) => blocks(seed),
        ("prefixes", _) => prefixes(seed),
        ("unsolvable", _) => unsolvable(),
        ("knights", _) => return Ok(Suite::Tours(knights())),
        ("tours", _) => return Ok(Suite::Tours(tours(seed))),
        (_, Some(size)) => starts(size.parse()?)?,
        _ => return Err(Error::UnknownSuite(name.into())),
    }))
}
