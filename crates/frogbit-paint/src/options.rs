//! How `solve`, `shortest`, `longest` and `count` are to search.

use std::fmt;

use frogbit_engine::checkpoint::CheckpointError;
use frogbit_engine::{LongRun, Settings, Strategy};

use crate::{Named, Position, Rule, Rules, frontier};

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever suits the position and the other options.
    #[default]
    Auto,
    /// Depth-first search.
    Dfs,
    /// Iterative deepening.
    Deepening,
    /// Ever wider beams.
    Beam,
    /// The best move each time, with no backtracking.
    Greedy,
    /// Depth-first search with random ties and restarts.
    Restarts,
    /// The frontier sweep, for at most 12 columns of white cells on the shorter side.
    Sweep,
    /// A complete search by a SAT solver, which follows no order of moves.
    Sat,
}

impl Method {
    /// The engine's strategy that it stands for, if there is one.
    pub const fn strategy(self) -> Option<Strategy> {
        Some(match self {
            Self::Dfs => Strategy::DepthFirst,
            Self::Deepening => Strategy::Deepening,
            Self::Beam => Strategy::WideningBeam,
            Self::Greedy => Strategy::Greedy,
            Self::Restarts => Strategy::Restarts,
            Self::Auto | Self::Sweep | Self::Sat => return None,
        })
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sweep => "sweep",
            Self::Sat => "sat",
            _ => self.strategy().map_or("auto", Strategy::name),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The options of one search. The defaults need no tuning.
///
/// ```
/// use frogbit_paint::{Method, Options, Position, count};
///
/// let position = Position::new("4".parse()?, "0,0".parse()?)?;
/// let options = Options { method: Method::Sweep, ..Options::default() };
/// assert_eq!(count(&position, &options)?.outcome?, 82u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The way to search.
    pub method: Method,
    /// The order of moves. By default, a beam uses [`Compact`](crate::Compact) and the others
    /// Warnsdorff order.
    pub heuristic: Option<Named>,
    /// For `shortest`: only games of at most this many moves count.
    pub max_length: Option<usize>,
    /// Limits, threads, the seed and the table.
    pub settings: Settings,
    /// For the exhaustive methods: a checkpoint, and a shard. Without a method, that is one of the tree.
    pub long_run: LongRun,
}

/// Options that do not go together, or a checkpoint that failed. No option is ever silently ignored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The method does not answer this question.
    #[error("the {0} method cannot answer this question")]
    Method(Method),
    /// The method or the question has no use for an option.
    #[error("{user} has no use for {option}")]
    Unused {
        /// The method or question.
        user: &'static str,
        /// The option.
        option: &'static str,
    },
    /// The position is too wide for the sweep.
    #[error("the sweep's limit is {max} cells on the shorter side, and this position has {0}", max = frontier::MAX_WIDTH)]
    TooWide(u32),
    /// The checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// Shards of a proof need one ceiling.
    #[error("the shards of a search for a shortest game need a maximum length, the same for all")]
    NoCeiling,
    /// A game contradicts a bound that was taken to be proven. This is a fault of frogbit, or of a
    /// rule or bound of your own.
    #[error("internal error: a game that was found contradicts a bound, so nothing is proven")]
    FalseBound,
}

impl Error {
    pub(crate) fn unless(fine: bool, user: &'static str, option: &'static str) -> Result<(), Self> {
        if fine { Ok(()) } else { Err(Self::Unused { user, option }) }
    }
}

impl Options {
    pub(crate) fn has_table(&self) -> bool {
        self.settings.table_bytes != Some(0)
    }

    /// Whether nothing was set that only a search of the game tree would use.
    pub(crate) fn is_plain(&self, position: &Position) -> bool {
        self.heuristic.is_none()
            && self.long_run.shard.is_none()
            && self.has_table()
            && position.rules() == Rules::ALL
            && position.own_rules.is_empty()
    }

    /// Checks that the method is one of `methods`, and uses all that was set.
    pub(crate) fn check(&self, position: &Position, methods: &[Method]) -> Result<(), Error> {
        let method = self.method;
        if method != Method::Auto && !methods.contains(&method) {
            return Err(Error::Method(method));
        }
        let needs = |fine, option| Error::unless(fine, method.name(), option);
        if matches!(method, Method::Beam | Method::Greedy | Method::Sweep | Method::Sat) {
            needs(self.has_table(), "switching off the table")?;
        }
        if matches!(method, Method::Sweep | Method::Sat) {
            needs(position.own_rules.is_empty(), "a rule or bound of your own")?;
        }
        if method == Method::Sat {
            needs(self.heuristic.is_none(), "a heuristic")?;
            needs(position.rules() == Rules::ALL, "switching off a rule")?;
        }
        if method == Method::Sweep {
            needs(self.heuristic.is_none(), "a heuristic")?;

            let unused = [Rule::Islands, Rule::Symmetry];
            needs(
                unused.iter().all(|&rule| position.rules().contains(rule)),
                "the islands and symmetry rules",
            )?;
            if let width @ TOO_WIDE.. = frontier::width(position) {
                return Err(Error::TooWide(width));
            }
        }
        Ok(())
    }
}

const TOO_WIDE: u32 = frontier::MAX_WIDTH + 1;
