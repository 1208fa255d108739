//! What can go wrong in the lab.

/// The names of the ready-made suites.
const SUITES: &str = "official, starts:SIZE, mid-games, large-mid-games, openings, blanks, \
    painted, blocks, prefixes, unsolvable, knights, tours";

/// A comparison that cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no instance, entry or seed.
    #[error("there is nothing to run")]
    Empty,
    /// There are more runs than [`Lab::MAX_RUNS`](crate::Lab::MAX_RUNS).
    #[error("too many runs: the limit is 1,000,000")]
    TooManyRuns,
    /// A suite's boards have more than 100 million cells in all.
    #[error("the suite is too large: the limit is 100 million cells in all")]
    TooLarge,
    /// Two contenders or two instances have this name.
    #[error("{0:?} is listed twice")]
    Repeated(String),
    /// A line of a suite file is not a position.
    #[error("line {line}: {cause}")]
    Line {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A solver gave a count where a game was wanted, or the reverse.
    #[error("{0} does not answer the question that is measured")]
    WrongQuestion(String),
    /// A score was to be measured by this strategy, which is no beam.
    #[error("a score is measured by beam or beam:WIDTH, and not by {0}")]
    NotABeam(frogbit::Strategy),
    /// The table of an [`Audit`](crate::Audit) does not fit its puzzle.
    #[error(
        "these are not the distances to the goals: make them by a puzzle that starts from every goal and plays the moves backwards"
    )]
    NotToGoals,
    /// There are not two instances to part into halves.
    #[error("tuning needs at least two instances")]
    TooFewToTune,
    /// No suite has this name.
    #[error("{0:?} is neither a file nor a suite; the valid names are {SUITES}")]
    UnknownSuite(String),
    /// The size of `starts:SIZE` is not one.
    #[error(transparent)]
    Size(#[from] frogbit::GeometryError),
    /// The text does not name a rival.
    #[error("a rival is NAME=COMMAND")]
    Rival,
    /// A board could not be written for a rival.
    #[error("cannot write a case's board")]
    Io(#[source] std::io::Error),
    /// Tours have no such task.
    #[error("tours can be solved or counted, and have no other task")]
    Task,
    /// No contender has this name.
    #[error("no contender is called {name:?}; the valid names are {valid}")]
    UnknownBaseline {
        /// What was given.
        name: String,
        /// What would do.
        valid: String,
    },
    /// The saved run cannot be compared with this one.
    #[error("the saved run cannot be the baseline: {0}")]
    Incomparable(&'static str),
    /// The text is not a saved run.
    #[error("not a lab run saved as JSON")]
    Json(#[from] serde_json::Error),
    /// A later release saved it.
    #[error("the lab run has format {0}, and this release reads formats 1 and 2")]
    Format(u32),
}
