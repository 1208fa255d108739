//! `merge`: the one command that turns shards into a total or a proof.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use frogbit::{BigUint, Shard};
use serde::Deserialize;

use crate::answer::{Answer, Status};
use crate::long_run::{SHARD_FORMAT, ShardRecord, Share};
use crate::{input, paint};

#[derive(Args)]
pub(crate) struct Merge {
    /// The --json output of every shard. One file may hold several; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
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
struct Set {
    job: Option<(String, u32)>,
    shares: BTreeMap<u32, Share>,
    nodes: u64,
    seconds: f64,
}

impl Merge {
    pub(crate) fn run(self) -> Result<Answer> {
        let mut set = Set::default();
        self.files.iter().try_for_each(|path| input::parse(Some(path), |text| set.read(text)))?;
        let (job, count) = set.job.unwrap_or_default();
        let missing: Vec<_> = (0..count)
            .filter(|index| !set.shares.contains_key(index))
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
        let summary = format!("merged {count} shards: {job}");
        Ok(answer(set.shares.into_values())?
            .summary(summary)
            .with("nodes", set.nodes)
            .with("seconds", set.seconds))
    }
}

impl Set {
    fn read(&mut self, text: &str) -> Result<()> {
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
                "shard {name} is foreign: it is of {job:.200}, and the first is 1 of {count} of {our_job:.200}"
            );
            let share = result.with_context(|| format!("shard {name} is unfinished"))?;
            ensure!(self.shares.insert(index, share).is_none(), "shard {name} is repeated");
            (self.nodes, self.seconds) = (self.nodes.saturating_add(nodes), self.seconds + seconds);
        }
        Ok(())
    }
}

fn answer(mut shares: impl Iterator<Item = Share>) -> Result<Answer> {
    let first = shares.next().context("there is no shard")?;
    Ok(match shares.try_fold(checked(first)?, |sum, share| join(sum, checked(share)?))? {
        Share::Count(count) => Answer::count(Ok(count)),
        Share::Perft(by_depth) => paint::by_depth_answer(Answer::new(Status::Complete), by_depth),
        Share::Shortest { moves: Some(game), .. } => {
            let length = game.len();
            paint::won(game.into(), ", proven shortest").with("proven", true).with("bound", length)
        }
        Share::Shortest { max_length, .. } => {
            Answer::unsolvable(format!("no game of at most {max_length} moves wins"))
                .with("bound", u64::from(max_length) + 1)
        }
    })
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
