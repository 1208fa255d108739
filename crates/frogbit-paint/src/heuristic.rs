//! The game's own heuristics.

use std::str::FromStr;

use frogbit_engine::heuristics::{NamedOrder, UnknownHeuristic};
use frogbit_engine::{Heuristic, Step};

use crate::Position;

/// Prefers few white cells, lying in a compact shape, of which few must be visited. Its scores
/// compare across parents, so it suits a beam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compact {
    /// The weight of [`PositionView::perimeter`](crate::PositionView::perimeter). A white cell weighs 1.
    pub perimeter: f64,
    /// The weight of [`PositionView::must_visit`](crate::PositionView::must_visit).
    pub must_visit: f64,
}

impl Default for Compact {
    fn default() -> Self {
        Self { perimeter: 0.25, must_visit: 0.5 }
    }
}

impl Heuristic<Position> for Compact {
    #[inline]
    fn score(&self, step: &Step<'_, Position>) -> f64 {
        f64::from(step.child.white())
            + self.perimeter * f64::from(step.child.perimeter())
            + self.must_visit * f64::from(step.child.must_visit())
    }
}

/// Any built-in heuristic, as `NAME[:KEY=VALUE,...]` names it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Named {
    /// One that suits any puzzle.
    Generic(NamedOrder),
    /// `compact[:perimeter=W,must-visit=W]`, or one of its two terms alone: `perimeter[:weight=W]`
    /// or `must-visit[:weight=W]`.
    Compact(Compact),
}

impl Heuristic<Position> for Named {
    #[inline]
    fn score(&self, step: &Step<'_, Position>) -> f64 {
        match self {
            Self::Generic(ordering) => ordering.score(step),
            Self::Compact(compact) => compact.score(step),
        }
    }

    fn is_constant(&self) -> bool {
        *self == Self::Generic(NamedOrder::Fixed)
    }
}

impl FromStr for Named {
    type Err = UnknownHeuristic;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const OWN: &str =
            "compact[:perimeter=W,must-visit=W], perimeter[:weight=W], must-visit[:weight=W]";
        match read_compact(&text.to_lowercase().replace(' ', "")) {
            Some(compact) => Ok(Self::Compact(compact)),
            None => text.parse().map(Self::Generic).map_err(|error: UnknownHeuristic| {
                UnknownHeuristic { valid: format!("{}, {OWN}", error.valid), ..error }
            }),
        }
    }
}

fn read_compact(text: &str) -> Option<Compact> {
    let (name, weights) = text.split_once(':').unwrap_or((text, ""));
    let mut compact = match name {
        "compact" => Compact::default(),
        "perimeter" => Compact { must_visit: 0.0, ..Compact::default() },
        "must-visit" => Compact { perimeter: 0.0, ..Compact::default() },
        _ => return None,
    };
    for setting in weights.split_terminator(',') {
        let (key, value) = setting.split_once('=')?;
        let weight = match if key == "weight" { name } else { key } {
            "perimeter" => &mut compact.perimeter,
            "must-visit" => &mut compact.must_visit,
            _ => return None,
        };
        *weight = value.parse().ok().filter(|weight: &f64| weight.is_finite())?;
    }
    Some(compact)
}
