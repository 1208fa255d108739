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
    /// Iterative deepening (IDA*): a proven cheapest game. Where positions repeat it may never
    /// prove that there is none.
    Deepening,
    /// Breadth-first search: a game of the fewest moves, if the layers fit in memory.
    BreadthFirst,
    /// The same from both ends, if the puzzle [names its goals](crate::Puzzle::goals) and its moves can be followed
    /// backwards. Otherwise it is [`Strategy::BreadthFirst`].
    Bidirectional,
    /// A beam of this width. Where moves have costs, it goes on after its first game for a cheaper one.
    Beam(usize),
    /// A beam that starts again, wider, each time that it dies out.
    WideningBeam,
    /// The best move each time, with no backtracking.
    Greedy,
    /// Depth-first search with random ties, restarted after ever longer runs.
    Restarts,
    /// A*, which without a bound is Dijkstra's algorithm: a proven cheapest game.
    AStar,
    /// A* with the bound weighted. The game costs at most so many percent of the least, and the
    /// report's `bound` says what was proven.
    WeightedAStar {
        /// The weight, from 100 up. 150 is a weight of 1.5.
        percent: u32,
    },
    /// Greedy best-first search: the open position with the least bound goes first.
    BestFirst,
}

/// Text that names no strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the valid methods are {}, beam:WIDTH, astar:WEIGHT", NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownStrategy;

const NAMES: [(Strategy, &str); 9] = [
    (Strategy::DepthFirst, "dfs"),
    (Strategy::Deepening, "deepening"),
    (Strategy::BreadthFirst, "bfs"),
    (Strategy::Bidirectional, "bidirectional"),
    (Strategy::Greedy, "greedy"),
    (Strategy::Restarts, "restarts"),
    (Strategy::AStar, "astar"),
    (Strategy::BestFirst, "best-first"),
    (Strategy::WideningBeam, "beam"),
];

impl Strategy {
    /// Its name, without any number.
    pub fn name(self) -> &'static str {
        let plain = match self {
            Self::Beam(_) => Self::WideningBeam,
            Self::WeightedAStar { .. } => Self::AStar,
            _ => self,
        };
        NAMES.iter().find(|&&(strategy, _)| strategy == plain).map_or("", |&(_, name)| name)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Beam(width) => write!(f, "{}:{width}", self.name()),
            Self::WeightedAStar { percent } => {
                write!(f, "{}:{}", self.name(), f64::from(*percent) / 100.0)
            }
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
            (Some((Self::AStar, _)), Some(weight)) => {
                let weight =
                    weight.parse().ok().filter(|weight: &f64| (1.0..=1e6).contains(weight));
                weight
                    .map(|weight| Self::WeightedAStar { percent: (100.0 * weight).round() as u32 })
            }
            _ => None,
        }
        .ok_or(UnknownStrategy)
    }
}
