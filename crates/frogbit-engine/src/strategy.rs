//! The ways to look for a game, and their names.

use std::fmt;
use std::str::FromStr;

/// How to look for a game.
///
/// ```
/// use frogbit_engine::Strategy;
///
/// assert_eq!("beam:100".parse(), Ok(Strategy::Beam(100)));
/// assert_eq!(Strategy::DepthFirst.to_string(), "dfs");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Depth-first search: the first game in the heuristic's order.
    DepthFirst,
    /// Iterative deepening (IDA*): a proven shortest game. Where positions repeat it may never
    /// prove that there is none.
    Deepening,
    /// Breadth-first search: a proven shortest game, if the layers fit in memory.
    BreadthFirst,
    /// A beam of this width.
    Beam(usize),
    /// A beam that starts again, wider, each time that it dies out.
    WideningBeam,
    /// The best move each time, with no backtracking.
    Greedy,
    /// Depth-first search with random ties, restarted after ever longer runs.
    Restarts,
}

/// Text that names no strategy.
///
/// ```
/// assert!("magic".parse::<frogbit_engine::Strategy>().unwrap_err().to_string().contains("dfs"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the valid methods are {}, beam:WIDTH", NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownStrategy;

const NAMES: [(Strategy, &str); 6] = [
    (Strategy::DepthFirst, "dfs"),
    (Strategy::Deepening, "deepening"),
    (Strategy::BreadthFirst, "bfs"),
    (Strategy::Greedy, "greedy"),
    (Strategy::Restarts, "restarts"),
    (Strategy::WideningBeam, "beam"),
];

impl Strategy {
    /// Its name, without any number.
    pub fn name(self) -> &'static str {
        let plain = if let Self::Beam(_) = self { Self::WideningBeam } else { self };
        NAMES.iter().find(|&&(strategy, _)| strategy == plain).map_or("", |&(_, name)| name)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Beam(width) => write!(f, "{}:{width}", self.name()),
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        let (name, number) =
            text.split_once(':').map_or((text, None), |(name, number)| (name, Some(number)));
        match (NAMES.iter().find(|&&(_, known)| known == name), number) {
            (Some(&(strategy, _)), None) => Some(strategy),
            (Some((Self::WideningBeam, _)), Some(width)) => {
                width.parse().ok().filter(|&width| width > 0).map(Self::Beam)
            }
            _ => None,
        }
        .ok_or(UnknownStrategy)
    }
}
