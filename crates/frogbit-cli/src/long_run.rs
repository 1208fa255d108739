//! The options of long runs, and the record that a shard leaves for `merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use frogbit::shards::{Record, Share};
use frogbit::{BigUint, LongRun, Shard, Total};

use crate::answer::{Answer, Status};
use crate::claims::{Role, claim};

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub(crate) struct LongRunArgs {
    /// Save to this file as the run goes, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Search only share K of N, counted from 0; `merge` joins the --json results
    #[arg(long, value_name = "K/N")]
    pub(crate) shard: Option<Shard>,
}

impl LongRunArgs {
    pub(crate) fn get(&self) -> Result<LongRun> {
        long_run(self.checkpoint.clone(), self.shard)
    }

    /// The answer of a count, or of this shard of it.
    pub(crate) fn count_answer(
        &self,
        job: impl FnOnce() -> String,
        total: Total<BigUint>,
    ) -> Answer {
        match self.shard {
            None => Answer::count(total),
            Some(shard) => shard_answer(
                shard,
                job(),
                total.map(|count| {
                    (
                        Answer::new(Status::Complete).line(count.clone()),
                        Share::Count(count.to_string()),
                    )
                }),
            ),
        }
    }
}

/// A long run whose files have no other use.
pub(crate) fn long_run(checkpoint: Option<PathBuf>, shard: Option<Shard>) -> Result<LongRun> {
    checkpoint.iter().try_for_each(|path| claim(path, Role::Output))?;
    Ok(LongRun { shard, checkpoint })
}

/// The answer of one shard of `job`. Its number never appears under `count`, which is for totals.
pub(crate) fn shard_answer(shard: Shard, job: String, share: Total<(Answer, Share)>) -> Answer {
    let (answer, result) = match share {
        Ok((answer, share)) => (
            answer.summary(format!(
                "this is only shard {shard}; merge joins the --json results of all"
            )),
            Some(share),
        ),
        Err(reason) => (Answer::stopped(reason), None),
    };
    answer.with("shard", Record::new(job, shard, result))
}
