//! What a search returns.

use std::fmt;
use std::time::Duration;

/// Why a search ended without deciding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stop {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// The memory limit, and then the limit on what is spilled: half of the free disk space.
    DiskSpace,
    /// The memory limit, and then a failure to write or read a file in the scratch folder.
    Scratch,
    /// The cancel handle.
    Cancelled,
    /// A search that drops positions, such as a beam, ran out of them.
    DiedOut,
    /// The puzzle lists no start.
    NoStart,
    /// A cost was negative, or a total reached [`MAX_COST`](crate::MAX_COST), or a score half of that.
    CostOverflow,
    /// A lower bound is above the cost of a game that was found, or an upper bound below its score. So the bound or a pruning rule is
    /// wrong. Nothing is proven. If the game is still given, this is [`Report::cut_short`].
    FalseBound,
}

impl Stop {
    /// Whether the search needed more room, in memory or on disk. Another method may need less.
    pub fn lacks_room(self) -> bool {
        matches!(self, Self::Memory | Self::DiskSpace | Self::Scratch)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::DiskSpace => {
                "the memory limit was reached, and the scratch disk has too little room"
            }
            Self::Scratch => "the memory limit was reached, and the scratch folder cannot be used",
            Self::Cancelled => "the search was cancelled",
            Self::DiedOut => {
                "this method drops positions, and none of those that it kept led to a win"
            }
            Self::NoStart => "the puzzle has no start",
            Self::CostOverflow => "a cost is negative, or the total overflows",
            Self::FalseBound => "a bound is contradicted by a game that was found",
        })
    }
}

impl std::error::Error for Stop {}

/// The result of looking for a game.
///
/// ```
/// use frogbit_search::{Outcome, Stop};
///
/// // Neither has a game, but only the first is a proof.
/// let [lost, open] = [Outcome::<String>::Unsolvable, Outcome::Stopped { reason: Stop::Time }];
/// assert_eq!((lost.game(), open.game()), (None, None));
/// assert_eq!((lost.into_result(), open.into_result()), (Ok(None), Err(Stop::Time)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome<G> {
    /// A winning game.
    Solved {
        /// Its moves.
        game: G,
        /// Whether no better game exists. Only a search for the best game sets it.
        proven: bool,
    },
    /// It is proven that no game wins, or none within the ceiling on length.
    Unsolvable,
    /// The question is still open.
    Stopped {
        /// Why the search ended.
        reason: Stop,
    },
}

impl<G> Outcome<G> {
    /// The winning game, if there is one.
    pub fn game(&self) -> Option<&G> {
        match self {
            Self::Solved { game, .. } => Some(game),
            _ => None,
        }
    }

    /// The same outcome with its game converted.
    pub fn map<T>(self, convert: impl FnOnce(G) -> T) -> Outcome<T> {
        match self {
            Self::Solved { game, proven } => Outcome::Solved { game: convert(game), proven },
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { reason } => Outcome::Stopped { reason },
        }
    }

    /// The game, `None` if there is none, or why the search was stopped.
    pub fn into_result(self) -> Result<Option<G>, Stop> {
        match self {
            Self::Solved { game, .. } => Ok(Some(game)),
            Self::Unsolvable => Ok(None),
            Self::Stopped { reason } => Err(reason),
        }
    }

    /// The outcome of a search that found a game, proved that there is none, or was stopped.
    pub fn of(result: Result<Option<G>, Stop>, proven: bool) -> Self {
        match result {
            Ok(Some(game)) => Self::Solved { game, proven },
            Ok(None) => Self::Unsolvable,
            Err(reason) => Self::Stopped { reason },
        }
    }
}

/// The result of counting. A stopped count carries no number, so none can pass for the total.
pub type Total<T> = Result<T, Stop>;

/// What a search cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// The positions made: the root, and each move played, whether or not it was then pruned.
    pub nodes: u64,
    /// The frontier states made by a sweep, which makes no positions.
    pub states: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The threads that the search was free to use.
    pub threads: usize,
}

impl Stats {
    /// Nodes a second.
    pub fn rate(&self) -> f64 {
        self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }
}

/// An outcome, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report<T> {
    /// The answer.
    pub outcome: T,
    /// In a search for the best game, the proven bound on its cost: by default, its length.
    pub bound: Option<usize>,
    /// With a game, its cost. A search for the best score does not give one.
    pub cost: Option<u64>,
    /// With a game from a search for the best score or the most moves, that score or number.
    #[cfg_attr(feature = "serde", serde(default))]
    pub score: Option<i64>,
    /// With a game, the place of its start among [`Puzzle::starts`](crate::Puzzle::starts).
    pub start: Option<usize>,
    /// With a game that is not proven best, the limit that ended the search for a better one, or
    /// [`Stop::FalseBound`].
    pub cut_short: Option<Stop>,
    /// With [`Outcome::Unsolvable`], the reason, where an argument shorter than a search shows it.
    pub obstacle: Option<String>,
    /// Whether some of the work comes from a checkpoint that does not say which of your own rules ran.
    /// The answer then holds only if those rules were sound too.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_unrecorded_rules: bool,
    /// What the search cost.
    pub stats: Stats,
}

impl<T> Report<T> {
    /// The same report with its outcome converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Report<U> {
        let Self {
            outcome,
            bound,
            cost,
            score,
            start,
            cut_short,
            obstacle,
            has_unrecorded_rules,
            stats,
        } = self;
        Report {
            outcome: convert(outcome),
            bound,
            cost,
            score,
            start,
            cut_short,
            obstacle,
            has_unrecorded_rules,
            stats,
        }
    }

    /// With a game and a bound: the game costs at most this many times the least.
    pub fn guarantee(&self) -> Option<f64> {
        let (cost, bound) = (self.cost?, self.bound? as u64);
        Some(if cost <= bound { 1.0 } else { cost as f64 / bound as f64 })
    }
}

impl<G> Report<Outcome<G>> {
    /// The same report for a puzzle with one start, whose moves each cost 1.
    pub fn with_unit_cost<M>(self) -> Self
    where
        G: AsRef<[M]>,
    {
        let cost = self.outcome.game().map(|game| game.as_ref().len() as u64);
        Self { cost, start: cost.map(|_| 0), ..self }
    }
}
