//! The checks before the results of shards are joined.

use std::collections::BTreeMap;

use crate::Shard;

/// Why some shards make no total.
///
/// ```
/// use frogbit_parallel::{MergeError, Shards};
///
/// let mut shards = Shards::default();
/// shards.add("my count", "0/2".parse()?, Some(12))?;
/// assert_eq!(shards.finish(), Err(MergeError::Missing(vec!["1/2".parse()?])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// No shard was added.
    #[error("there is no shard")]
    Empty,
    /// It belongs to another job, or to another number of shards.
    #[error("shard {shard} belongs to another job: that is {job:.200} in {} shards, and that of the first one read is {expected:.200} in {count}", shard.count())]
    Foreign {
        /// The shard.
        shard: Shard,
        /// Its job.
        job: String,
        /// The job of the first shard.
        expected: String,
        /// The number of shards of that job.
        count: u32,
    },
    /// It was stopped.
    #[error("shard {0} is unfinished")]
    Unfinished(Shard),
    /// It was added before.
    #[error("shard {0} is repeated")]
    Repeated(Shard),
    /// These were not added.
    #[error("{}", list_missing(.0))]
    Missing(Vec<Shard>),
}

fn list_missing(shards: &[Shard]) -> String {
    let first: Vec<_> = shards.iter().take(10).map(Shard::to_string).collect();
    match shards {
        [only] => format!("shard {only} is missing"),
        _ => format!("{} shards are missing, among them {}", shards.len(), first.join(", ")),
    }
}

/// The results of the shards of one job. It gives them up only when each is there exactly once.
///
/// ```
/// use frogbit_parallel::Shards;
///
/// let mut shards = Shards::default();
/// shards.add("my count", "1/2".parse()?, Some(30))?;
/// shards.add("my count", "0/2".parse()?, Some(12))?;
/// assert_eq!(shards.finish()?.into_iter().sum::<u64>(), 42);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shards<T> {
    job: Option<(String, u32)>,
    results: BTreeMap<u32, T>,
}

impl<T> Default for Shards<T> {
    fn default() -> Self {
        Self { job: None, results: BTreeMap::new() }
    }
}

impl<T> Shards<T> {
    /// Adds the `result` of one shard of `job`, which is `None` if it was stopped.
    pub fn add(&mut self, job: &str, shard: Shard, result: Option<T>) -> Result<(), MergeError> {
        let (expected, count) = self.job.get_or_insert_with(|| (job.into(), shard.count()));
        if (job, shard.count()) != (expected, *count) {
            return Err(MergeError::Foreign {
                shard,
                job: job.into(),
                expected: expected.clone(),
                count: *count,
            });
        }
        let result = result.ok_or(MergeError::Unfinished(shard))?;
        if self.results.contains_key(&shard.index()) {
            return Err(MergeError::Repeated(shard));
        }
        self.results.insert(shard.index(), result);
        Ok(())
    }

    /// The job and its number of shards, once one was added.
    pub fn job(&self) -> Option<(&str, u32)> {
        self.job.as_ref().map(|(job, count)| (job.as_str(), *count))
    }

    /// The results, in the order of their shards.
    pub fn finish(self) -> Result<Vec<T>, MergeError> {
        let (_, count) = self.job.ok_or(MergeError::Empty)?;
        let absent = (0..count).filter(|index| !self.results.contains_key(index));
        let missing: Vec<_> = absent.flat_map(|index| Shard::new(index, count)).collect();
        if missing.is_empty() {
            Ok(self.results.into_values().collect())
        } else {
            Err(MergeError::Missing(missing))
        }
    }
}
