//! Heuristics chosen by name, as `NAME[:KEY=VALUE,...]`.

use std::str::FromStr;

use super::{
    FixedOrder, Heuristic, Pohl, Problem, RandomOrder, RandomTies, Roth, Step, Warnsdorff,
};

/// Text that names no heuristic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown heuristic {text:?}; the valid ones are {valid}")]
pub struct UnknownHeuristic {
    /// What was given.
    pub text: String,
    /// What would do.
    pub valid: String,
}

/// The built-in heuristics that suit any puzzle.
///
/// ```
/// use frogbit_search::NamedOrder;
///
/// assert!(matches!("roth".parse(), Ok(NamedOrder::Roth)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NamedOrder {
    /// `fixed`: see [`FixedOrder`].
    Fixed,
    /// `random`: see [`RandomOrder`].
    Random,
    /// `warnsdorff`: see [`Warnsdorff`].
    Warnsdorff,
    /// `warnsdorff:ties=random`: see [`RandomTies`].
    RandomTies,
    /// `pohl`, or `warnsdorff:ties=pohl`: see [`Pohl`].
    Pohl,
    /// `roth`, or `warnsdorff:ties=roth`: see [`Roth`].
    Roth,
}

impl FromStr for NamedOrder {
    type Err = UnknownHeuristic;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.to_lowercase().replace(' ', "").as_str() {
            "fixed" => Self::Fixed,
            "random" => Self::Random,
            "warnsdorff" | "warnsdorff:ties=fixed" => Self::Warnsdorff,
            "warnsdorff:ties=random" => Self::RandomTies,
            "pohl" | "warnsdorff:ties=pohl" => Self::Pohl,
            "roth" | "warnsdorff:ties=roth" => Self::Roth,
            _ => {
                let valid = "fixed, random, warnsdorff[:ties=fixed|random|pohl|roth], pohl, roth";
                return Err(UnknownHeuristic { text: text.into(), valid: valid.into() });
            }
        })
    }
}

impl<Q: Problem> Heuristic<Q> for NamedOrder {
    #[inline]
    fn score(&self, step: &Step<'_, Q>) -> f64 {
        match self {
            Self::Fixed => FixedOrder.score(step),
            Self::Random => RandomOrder.score(step),
            Self::Warnsdorff => Warnsdorff.score(step),
            Self::RandomTies => RandomTies.score(step),
            Self::Pohl => Pohl.score(step),
            Self::Roth => Roth.score(step),
        }
    }

    fn is_constant(&self) -> bool {
        *self == Self::Fixed
    }
}
