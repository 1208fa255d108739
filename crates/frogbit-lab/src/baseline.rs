//! The contender that the others are held against.

use crate::{Budget, Error, Measure, Results};

/// What contenders are compared with.
#[derive(Clone, Copy, Debug, Default)]
pub enum Baseline<'a> {
    /// The first contender.
    #[default]
    First,
    /// The contender with this name, or the first whose heuristic has it.
    Named(&'a str),
    /// In a saved run, the contender with the same name, or else its first.
    Saved(&'a Results),
}

impl<'a> Baseline<'a> {
    pub(crate) fn saved(self) -> Option<&'a Results> {
        if let Self::Saved(saved) = self { Some(saved) } else { None }
    }

    /// Checks that it suits a comparison of `contenders` at `measure` under `budget`.
    pub fn check(
        self,
        contenders: &[String],
        measure: Measure,
        budget: Budget,
    ) -> Result<(), Error> {
        match self {
            Self::Named(name) if !contenders.iter().any(|contender| is_called(contender, name)) => {
                Err(Error::UnknownBaseline { name: name.into(), valid: contenders.join(", ") })
            }
            Self::Saved(saved) if saved.budget != budget => {
                Err(Error::Incomparable("it had another budget"))
            }
            Self::Saved(saved) if saved.measure != measure => {
                Err(Error::Incomparable("it had another measure"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn is_called(contender: &str, name: &str) -> bool {
    contender == name || contender.rsplit_once(' ').is_some_and(|(heuristic, _)| heuristic == name)
}
