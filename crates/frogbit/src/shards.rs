//! The results of shards as JSON, as the `frogbit` command writes and merges them.
//!
//! ```
//! use frogbit::shards::{Merger, Record, Share};
//!
//! let mut merger = Merger::default();
//! for (shard, count) in [("0/2", "12"), ("1/2", "30")] {
//!     let record = Record::new("my count".into(), shard.parse()?, Some(Share::Count(count.into())));
//!     merger.read(&serde_json::json!({ "shard": record }).to_string())?;
//! }
//! assert_eq!(merger.total()?, Share::Count("42".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::long_run::{BadShard, MergeError, Shards};
use crate::paint::{Flaw, Game, Position};
use crate::{BigUint, Shard};

const FORMAT: u32 = 1;

/// Why the results of some shards make no total.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no text.
    #[error("the file is empty, so its shard is unfinished")]
    Empty,
    /// The text is not what a shard prints.
    #[error("not the --json output of a shard")]
    Json(#[from] serde_json::Error),
    /// It has no `shard` key.
    #[error("this result is not from a run with --shard")]
    NoShard,
    /// A later release wrote it.
    #[error("the shard has format {0}, and this release reads format {FORMAT}")]
    Format(serde_json::Value),
    /// Its numbers name no shard.
    #[error(transparent)]
    BadShard(#[from] BadShard),
    /// The shards are not one of each.
    #[error(transparent)]
    Merge(#[from] MergeError),
    /// A shard's game is wrong.
    #[error("a shard's game does not win")]
    Game(#[from] Flaw),
    /// The results cannot be added up, for this reason.
    #[error("{0}")]
    Mismatch(&'static str),
}

/// The `shard` key of a shard's JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    job: String,
    index: u32,
    of: u32,
    result: Option<Share>,
}

impl Record {
    /// The `result` of one shard of `job`, which is `None` if it was stopped.
    pub fn new(job: String, shard: Shard, result: Option<Share>) -> Self {
        Self { format: FORMAT, job, index: shard.index(), of: shard.count(), result }
    }
}

/// What one shard found, or all of them together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Share {
    /// A count, in decimal.
    Count(String),
    /// The games of 0, 1, ... moves.
    Perft(Vec<u64>),
    /// The best game of the jumping frog game.
    Shortest {
        /// The start.
        board: Position,
        /// The ceiling on length.
        max_length: u32,
        /// The game, if any is within the ceiling.
        moves: Option<Game>,
    },
}

/// The shards that have been read so far.
#[derive(Debug, Default)]
pub struct Merger {
    /// Their results.
    pub shards: Shards<Share>,
    /// Their nodes in all.
    pub nodes: u64,
    /// Their time in all.
    pub seconds: f64,
}

impl Merger {
    /// Adds the shards whose JSON is in `text`. A game is replayed.
    pub fn read(&mut self, text: &str) -> Result<(), Error> {
        #[derive(Deserialize)]
        struct Printed {
            shard: Option<serde_json::Value>,
            #[serde(default)]
            nodes: u64,
            #[serde(default)]
            seconds: f64,
        }
        if text.trim().is_empty() {
            return Err(Error::Empty);
        }
        for printed in serde_json::Deserializer::from_str(text).into_iter() {
            let Printed { shard, nodes, seconds } = printed?;
            let shard = shard.ok_or(Error::NoShard)?;
            if shard["format"] != FORMAT {
                return Err(Error::Format(shard["format"].clone()));
            }
            let Record { job, index, of, result, .. } = serde_json::from_value(shard)?;
            match &result {
                Some(Share::Count(count)) => drop(number(count)?),
                Some(Share::Shortest { board, moves: Some(game), .. }) => board.verify(game)?,
                _ => {}
            }
            self.shards.add(&job, Shard::new(index, of)?, result)?;
            (self.nodes, self.seconds) = (self.nodes.saturating_add(nodes), self.seconds + seconds);
        }
        Ok(())
    }

    /// Joins the shards, if none is missing.
    pub fn total(self) -> Result<Share, Error> {
        let mut shares = self.shards.finish()?.into_iter();
        let first = shares.next().ok_or(MergeError::Empty)?;
        shares.try_fold(first, join)
    }
}

fn number(count: &str) -> Result<BigUint, Error> {
    count.parse().or(Err(Error::Mismatch("a shard's count is not a number")))
}

fn join(sum: Share, more: Share) -> Result<Share, Error> {
    Ok(match (sum, more) {
        (Share::Count(sum), Share::Count(more)) => {
            Share::Count((number(&sum)? + number(&more)?).to_string())
        }
        (Share::Perft(sum), Share::Perft(more)) if sum.len() == more.len() => {
            let sums = sum.into_iter().zip(more).map(|(sum, more)| sum.checked_add(more));
            Share::Perft(
                sums.collect::<Option<_>>()
                    .ok_or(Error::Mismatch("the perft total does not fit 64 bits"))?,
            )
        }
        (Share::Shortest { board, max_length, moves }, Share::Shortest { moves: other, .. }) => {
            let moves =
                moves.into_iter().chain(other).min_by_key(|game| (game.len(), game.clone()));
            Share::Shortest { board, max_length, moves }
        }
        _ => return Err(Error::Mismatch("the shards answer different questions")),
    })
}
