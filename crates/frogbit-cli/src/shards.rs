//! The results of shards, and the checks before they are joined.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use frogbit::paint::{Game, Position};
use frogbit::{BigUint, Shard};
use serde::{Deserialize, Serialize};

pub(crate) const SHARD_FORMAT: u32 = 1;

/// The `shard` key of a shard's JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShardRecord {
    pub(crate) format: u32,
    pub(crate) job: String,
    pub(crate) index: u32,
    pub(crate) of: u32,
    /// `None` if the shard was stopped.
    pub(crate) result: Option<Share>,
}

/// What one shard found.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Share {
    Count(String),
    Perft(Vec<u64>),
    /// The best game from the start of `board`, if any has at most `max_length` moves.
    Shortest {
        board: Position,
        max_length: u32,
        moves: Option<Game>,
    },
}

#[derive(Deserialize)]
struct Printed {
    shard: Option<serde_json::Value>,
    #[serde(default)]
    nodes: u64,
    #[serde(default)]
    seconds: f64,
}

/// The shards that have been read so far.
#[derive(Default)]
pub(crate) struct Set {
    /// The job, and its number of shards.
    pub(crate) job: Option<(String, u32)>,
    shares: BTreeMap<u32, Share>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
}

impl Set {
    /// Adds the shards whose JSON is in `text`.
    pub(crate) fn read(&mut self, text: &str) -> Result<()> {
        ensure!(!text.trim().is_empty(), "the file is empty, so its shard is unfinished");
        for printed in serde_json::Deserializer::from_str(text).into_iter() {
            let Printed { shard, nodes, seconds } =
                printed.context("not the --json output of a shard")?;
            let shard = shard.context("this result is not from a run with --shard")?;
            ensure!(
                shard["format"] == SHARD_FORMAT,
                "the shard has format {}, and this release reads format {SHARD_FORMAT}",
                shard["format"]
            );
            let ShardRecord { job, index, of, result, .. } = serde_json::from_value(shard)?;
            let name = Shard::new(index, of)?;
            let (our_job, count) = self.job.get_or_insert_with(|| (job.clone(), of));
            ensure!(
                (&job, of) == (our_job, *count),
                "shard {name} is foreign: its job is {job:.200} in {of} shards, and that of the first one read is {our_job:.200} in {count}"
            );
            let share = result.with_context(|| format!("shard {name} is unfinished"))?;
            ensure!(
                self.shares.insert(index, checked(share)?).is_none(),
                "shard {name} is repeated"
            );
            (self.nodes, self.seconds) = (self.nodes.saturating_add(nodes), self.seconds + seconds);
        }
        Ok(())
    }

    /// Joins the shards, if none is missing.
    pub(crate) fn total(self) -> Result<Share> {
        let count = self.job.map_or(0, |(_, count)| count);
        let missing: Vec<_> = (0..count)
            .filter(|index| !self.shares.contains_key(index))
            .map(|index| format!("{index}/{count}"))
            .collect();
        match &missing[..] {
            [] => {}
            [only] => bail!("shard {only} is missing"),
            _ => bail!(
                "{} shards are missing, among them {}",
                missing.len(),
                missing[..missing.len().min(10)].join(", ")
            ),
        }
        let mut shares = self.shares.into_values();
        let first = shares.next().context("there is no shard")?;
        shares.try_fold(first, join)
    }
}

fn checked(share: Share) -> Result<Share> {
    match &share {
        Share::Count(count) => {
            drop(count.parse::<BigUint>().context("a shard's count is not a number")?)
        }
        Share::Shortest { board, moves: Some(game), .. } => {
            board.verify(game).context("a shard's game does not win")?
        }
        _ => {}
    }
    Ok(share)
}

fn join(sum: Share, more: Share) -> Result<Share> {
    Ok(match (sum, more) {
        (Share::Count(sum), Share::Count(more)) => {
            Share::Count((sum.parse::<BigUint>()? + more.parse::<BigUint>()?).to_string())
        }
        (Share::Perft(sum), Share::Perft(more)) if sum.len() == more.len() => {
            let sums = sum.into_iter().zip(more).map(|(sum, more)| sum.checked_add(more));
            Share::Perft(
                sums.collect::<Option<_>>().context("the perft total does not fit 64 bits")?,
            )
        }
        (Share::Shortest { board, max_length, moves }, Share::Shortest { moves: other, .. }) => {
            let moves =
                moves.into_iter().chain(other).min_by_key(|game| (game.len(), game.clone()));
            Share::Shortest { board, max_length, moves }
        }
        _ => bail!("the shards answer different questions"),
    })
}
