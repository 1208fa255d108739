//! The result of a method that may give up, as one that takes turns with others does.

use frogbit_search::Stop;

/// The answer of a method that does not always have one.
pub type Attempt<T> = Result<T, Undecided>;

/// Why an [`Attempt`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecided {
    /// The method does not apply, or has spent the effort that it was given. Another may yet decide.
    #[error("the method gave up")]
    GaveUp,
    /// It met a limit of the whole run.
    #[error(transparent)]
    Stopped(Stop),
}

impl From<Stop> for Undecided {
    /// A beam that died out has given up.
    fn from(stop: Stop) -> Self {
        if stop == Stop::DiedOut { Self::GaveUp } else { Self::Stopped(stop) }
    }
}

impl Undecided {
    /// What a search reports if this was its last attempt.
    pub fn reason(self) -> Stop {
        match self {
            Self::GaveUp => Stop::DiedOut,
            Self::Stopped(stop) => stop,
        }
    }
}
