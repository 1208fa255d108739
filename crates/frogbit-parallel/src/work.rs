//! Running a depth-first search with or without a shard and a checkpoint. Every such search goes through here.

use frogbit_search::Stop;
use frogbit_search::dfs::Answer;

use crate::checkpoint::Checkpoint;
use crate::saved::{Saved, load, save};
use crate::shard::{Dealt, Tree, deal};
use crate::split::{TreeSearch, Work};
use crate::{Halt, Shard};

/// A search of a share of a tree, which is saved as it goes. Both are optional.
pub struct LongSearch<'k> {
    /// The search.
    pub search: TreeSearch<'k>,
    /// The tree that the shards share.
    pub tree: Tree,
    /// The share to search.
    pub shard: Option<Shard>,
    /// The file to save to, and to resume from.
    pub checkpoint: Option<Checkpoint>,
}

impl<'k> LongSearch<'k> {
    /// The subtrees that its share begins with.
    pub fn deal(&self) -> Result<Dealt<'k>, Stop> {
        deal(self.search.kernel, self.tree, self.shard, &self.search.monitor)
    }

    /// The work on `question` that the checkpoint holds, or else what `begin` makes of its share.
    pub fn resume<Q: Saved>(
        &self,
        question: Q,
        begin: impl FnOnce(Q, Dealt<'k>) -> Work<'k, Q>,
    ) -> Result<Work<'k, Q>, Halt> {
        match self.checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten() {
            Some(mut from) => load(question, &mut from, self.search.kernel, &self.search.monitor),
            None => Ok(begin(question, self.deal()?)),
        }
    }

    /// Does `work`, pausing to save it whenever the checkpoint is due, and at the end.
    pub fn finish<Q: Answer + Saved>(
        &mut self,
        mut work: Work<'k, Q>,
    ) -> Result<Work<'k, Q>, Halt> {
        let Self { search, checkpoint: Some(checkpoint), .. } = self else {
            return Ok(self.search.finish(work)?);
        };
        loop {
            let stop;
            (work, stop) = search.take_turn(work, &search.monitor.until(checkpoint.due()))?;
            checkpoint.save(|to| save(&work, to))?;
            match stop {
                _ if work.tasks.is_empty() => return Ok(work),
                Some(Stop::Memory) => return Err(Stop::Memory.into()),
                _ => search.monitor.check()?,
            }
        }
    }
}
