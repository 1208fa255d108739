//! Searches that run in shards, and survive being stopped.

use std::io;
use std::path::PathBuf;

use frogbit_search::{Monitor, Stop, Total};

use crate::Shard;
use crate::checkpoint::{Checkpoint, CheckpointError};

/// How an exhaustive search is shared out and saved. The default is all of it, unsaved.
#[derive(Clone, Debug, Default)]
pub struct LongRun {
    /// The share to search.
    pub shard: Option<Shard>,
    /// The file to save to as the search goes, and to resume from if it exists.
    pub checkpoint: Option<PathBuf>,
}

impl LongRun {
    /// Whether it asks for neither a shard nor a checkpoint.
    pub fn is_plain(&self) -> bool {
        self.shard.is_none() && self.checkpoint.is_none()
    }

    /// Its checkpoint, if any, for `question` about the puzzle that `subject` names exactly. The search of
    /// `monitor` then spills beside it, unless its limits name another folder.
    pub fn checkpoint_of(
        &self,
        question: &str,
        subject: &dyn std::fmt::Display,
        monitor: &Monitor,
    ) -> Result<Option<Checkpoint>, CheckpointError> {
        let shard = self.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let open = |path| Checkpoint::new(path, format!("{question}{shard}, of {subject}"));
        let checkpoint = self.checkpoint.as_deref().map(open).transpose()?;
        checkpoint
            .iter()
            .filter_map(Checkpoint::folder)
            .for_each(|folder| monitor.prefer_scratch(folder));
        Ok(checkpoint)
    }
}

/// Why a long run ended without an answer.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// It met a limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Its checkpoint failed.
    #[error(transparent)]
    Failed(#[from] CheckpointError),
}

impl Halt {
    /// Sorts a limit, which is an outcome, from a failure, which is an error.
    pub fn sort<T>(result: Result<T, Self>) -> Result<Total<T>, CheckpointError> {
        match result {
            Ok(answer) => Ok(Ok(answer)),
            Err(Self::Stopped(reason)) => Ok(Err(reason)),
            Err(Self::Failed(error)) => Err(error),
        }
    }

    /// The total of a run that had no checkpoint.
    pub fn unsaved<T>(result: Result<T, Self>) -> Total<T> {
        Self::sort(result).expect("only a checkpoint can fail")
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}
