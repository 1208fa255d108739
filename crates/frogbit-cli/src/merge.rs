//! `merge`: the one command that turns shards into a total or a proof.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use frogbit::shards::{Merger, Share};

use crate::answer::{Answer, Status};
use crate::{input, paint};

#[derive(Args)]
pub(crate) struct Merge {
    /// The --json output of every shard. One file may hold several; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Merge {
    pub(crate) fn run(self) -> Result<Answer> {
        let mut merger = Merger::default();
        // Claims are compared in pairs, and there may be thousands of files. Nothing is written here.
        self.files
            .iter()
            .try_for_each(|path| input::parse_unclaimed(Some(path), |text| merger.read(text)))?;
        let (job, count) = merger.shards.job().unwrap_or_default();
        let (summary, nodes, seconds) =
            (format!("merged {count} shards: {job:.200}"), merger.nodes, merger.seconds);
        let answer = match merger.total()? {
            Share::Count(count) => Answer::count(Ok(count)),
            Share::Perft(by_depth) => {
                paint::by_depth_answer(Answer::new(Status::Complete), by_depth)
            }
            Share::Shortest { moves: Some(game), .. } => {
                let length = game.len();
                paint::won(game.into(), ", proven shortest")
                    .with("proven", true)
                    .with("bound", length)
            }
            Share::Shortest { max_length, .. } => {
                Answer::unsolvable(format!("no game of at most {max_length} moves wins"))
                    .with("bound", u64::from(max_length) + 1)
            }
        };
        Ok(answer.summary(summary).with("nodes", nodes).with("seconds", seconds))
    }
}
