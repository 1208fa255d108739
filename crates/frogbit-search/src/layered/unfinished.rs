//! The reasons for which a step of a layer can stop before its end.

use crate::Stop;

/// The maker of successors has left a batch unread, for a reason that it keeps itself.
#[derive(Clone, Copy, Debug)]
pub struct Declined;

/// Why a step did not end.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unfinished {
    /// It met a limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A batch was [`Declined`].
    #[error("a batch was declined")]
    Declined,
}

impl From<Declined> for Unfinished {
    fn from(_: Declined) -> Self {
        Self::Declined
    }
}

impl Unfinished {
    /// The limit that ended a step in which no batch can be declined.
    pub(crate) fn into_stop(self) -> Stop {
        match self {
            Self::Stopped(stop) => stop,
            Self::Declined => unreachable!("this step declines no batch"),
        }
    }
}
