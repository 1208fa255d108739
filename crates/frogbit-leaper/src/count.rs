//! Counting tours.

use frogbit_engine::checkpoint::CheckpointError;
use frogbit_engine::{BigUint, Halt, LongRun, Report, Run, Settings, Total};

use crate::clues::{self, Rest};
use crate::cycles::ClosedTours;
use crate::frontier::{MAX_REACH, ScanOrder};
use crate::solve::check_room;
use crate::{Obstacle, Tours};

/// How to count.
///
/// ```
/// use frogbit_leaper::{Leaper, Method, Tours, count_by};
///
/// let tours = Tours::new(&Leaper::knight(), "5".parse()?)?;
/// for method in [Method::Dfs, Method::Sweep] {
///     let report = count_by(&tours, method, &Default::default(), &Default::default())?;
///     assert_eq!(report.outcome?, 1728u32.into());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The sweep, where it has room for the jumps. A shard, no table or fewer rules mean the tree,
    /// and so does a checkpoint of the tree.
    #[default]
    Auto,
    /// Depth-first search of a tree.
    Dfs,
    /// The frontier sweep.
    Sweep,
}

/// A count that cannot be made as it was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// A jump covers this many places in reading order, however the board is turned.
    #[error(
        "the sweep's limit is a jump of {MAX_REACH} cells in reading order, and here one covers {0}"
    )]
    TooWide(u32),
    /// The sweep was asked to do without a table.
    #[error("the sweep has no use for switching off the table, since it has none")]
    NoTable,
    /// The sweep was asked to follow a rule of the user's own.
    #[error("the sweep has no use for a rule or bound of your own")]
    OwnRules,
    /// The sweep was asked to follow clues other than the first cells and the last.
    #[error("the sweep cannot follow clues, apart from a tour's first cells and its last")]
    Clues,
    /// The checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}

/// Counts the tours: open ones in each direction, and closed ones as undirected cycles. With clues, it counts the ways to number the cells.
pub fn count(tours: &Tours, settings: &Settings) -> Report<Total<BigUint>> {
    count_long(tours, settings, &LongRun::default()).expect("only a checkpoint can fail")
}

/// [`count`] in shards, or with a checkpoint.
pub fn count_long(
    tours: &Tours,
    settings: &Settings,
    long: &LongRun,
) -> Result<Report<Total<BigUint>>, CheckpointError> {
    count_by(tours, Method::Auto, settings, long).map_err(|error| match error {
        CountError::Checkpoint(error) => error,
        error => unreachable!("{error}"),
    })
}

/// [`count_long`] by a given method. Shards of the sweep and of the tree do not fit together.
pub fn count_by(
    tours: &Tours,
    method: Method,
    settings: &Settings,
    long: &LongRun,
) -> Result<Report<Total<BigUint>>, CountError> {
    let (run, has_table) = (Run::start(settings), settings.table_bytes != Some(0));
    if method == Method::Sweep && !has_table {
        return Err(CountError::NoTable);
    }
    let is_ruled = !tours.own_rules.is_empty();
    if method == Method::Sweep && is_ruled {
        return Err(CountError::OwnRules);
    }
    if tours.board().has_clues() {
        return count_with_clues(&tours.with_clued_ends(), method, settings, long);
    }
    let mut asked = tours.reversed().unwrap_or_else(|| tours.clone());
    // Every cycle passes through every cell.
    asked.start = asked.start.filter(|_| !asked.closed || asked.end.is_some() || is_ruled);
    match Obstacle::to(&asked, run.monitor()) {
        Ok(None) => {}
        decided => return Ok(run.report(decided.map(|_| BigUint::ZERO))),
    }
    let tours = &asked.opened();
    let order = ScanOrder::new(tours);
    let is_plain = has_table && tours.has_usual_rules() && long.shard.is_none();
    let sweeps = match method {
        Method::Sweep if order.reach > MAX_REACH => return Err(CountError::TooWide(order.reach)),
        Method::Auto => is_plain && order.reach <= MAX_REACH,
        method => method == Method::Sweep,
    };
    if sweeps && tours.board().len() > 1 {
        match Halt::sort(order.count(long, &asked, &run)) {
            Err(CheckpointError::Foreign(_)) if method == Method::Auto => {}
            total => return Ok(run.report(total?)),
        }
    }
    let total = match (check_room(tours, &run), ClosedTours::new(tours).filter(|_| !is_ruled)) {
        (Err(reason), _) => Err(reason),
        (_, Some(cycles)) => run.count_long(&cycles, (long, &asked))?,
        _ => run.count_long(tours, (long, &asked))?,
    };
    Ok(run.report(total))
}

fn count_with_clues(
    tours: &Tours,
    method: Method,
    settings: &Settings,
    long: &LongRun,
) -> Result<Report<Total<BigUint>>, CountError> {
    let run = Run::start(settings);
    match Obstacle::to(tours, run.monitor()) {
        Ok(None) => {}
        decided => return Ok(run.report(decided.map(|_| BigUint::ZERO))),
    }
    if let Some(rest) = Rest::of(tours) {
        return Ok(
            count_by(&rest.tours, method, settings, long)?.map(|total| Ok(total? * rest.ways))
        );
    }
    let is_whole = long.shard.is_none() && long.checkpoint.is_none();
    let is_plain = is_whole && settings.table_bytes != Some(0) && tours.has_usual_rules();
    let total = match (method, check_room(tours, &run)) {
        (Method::Sweep, _) => return Err(CountError::Clues),
        (_, Err(reason)) => Err(reason),
        (Method::Auto, _) if is_plain => clues::count(&tours.opened(), &run),
        _ => run.count_long(&tours.opened(), (long, tours))?,
    };
    Ok(run.report(total))
}
