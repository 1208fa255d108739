//! Finding and counting tours.

use frogbit_engine::board::Cell;
use frogbit_engine::checkpoint::CheckpointError;
use frogbit_engine::{
    BigUint, LongRun, Ordering, Outcome, Report, Run, Settings, Stop, Strategy, Total,
};

use crate::cover::{Cover, first_block_side, tiled};
use crate::cycles::ClosedTours;
use crate::{Obstacle, Tours};

/// A complete search holds a set of cells for each jump, so it is tried only up to this many.
const SEARCHABLE_CELLS: usize = 1 << 12;
/// The shakes of the first round of repairs. Each round doubles them.
const FIRST_SHAKES: usize = 128;

/// A tour, or why there is none.
type Decided = Result<Vec<Cell>, Obstacle>;

/// Finds a tour, or proves that there is none and gives the reason as the report's `obstacle`.
///
/// Given a `heuristic`, no table or fewer rules, it uses depth-first search alone. Searching stops
/// after 10 s unless `settings` sets a time; that never interrupts the tiling of a large board.
pub fn tour(
    tours: &Tours,
    heuristic: Option<Ordering>,
    settings: &Settings,
) -> Report<Outcome<Vec<Cell>>> {
    let run = Run::start(&settings.with_default_time());
    let plain =
        heuristic.is_none() && settings.table_bytes != Some(0) && tours.dead_ends && tours.symmetry;
    let found =
        Obstacle::to(tours, run.for_construction().monitor()).and_then(|obstacle| match obstacle {
            Some(obstacle) => Ok(Err(obstacle)),
            None if plain => build(tours, &run),
            None => search(tours, heuristic.unwrap_or(Ordering::Roth), &run),
        });
    let obstacle = found.iter().find_map(|decided| Some(decided.as_ref().err()?.to_string()));
    Report { obstacle, ..run.report(Outcome::of(found.map(Result::ok), false)).with_unit_cost() }
}

/// Counts the tours: open ones in each direction, and closed ones as undirected cycles.
pub fn count(tours: &Tours, settings: &Settings) -> Report<Total<BigUint>> {
    count_long(tours, settings, &LongRun::default()).expect("only a checkpoint can fail")
}

/// [`count`] in shards, or with a checkpoint.
pub fn count_long(
    tours: &Tours,
    settings: &Settings,
    long: &LongRun,
) -> Result<Report<Total<BigUint>>, CheckpointError> {
    let run = Run::start(settings);
    // Every cycle passes through the corner, which has the fewest jumps.
    let tours = &Tours { start: tours.start.filter(|_| !tours.closed), ..tours.clone() };
    let total = match Obstacle::to(tours, run.monitor()).and_then(|obstacle| {
        obstacle.map_or_else(|| check_room(tours, &run).map(|()| true), |_| Ok(false))
    }) {
        Ok(true) => match ClosedTours::new(tours) {
            Some(cycles) => run.count_long(&cycles, (long, tours))?,
            None => run.count_long(tours, (long, tours))?,
        },
        possible => possible.map(|_| BigUint::ZERO),
    };
    Ok(run.report(total))
}

/// Fails at once if the sets of one line of search would not fit in memory.
fn check_room(tours: &Tours, run: &Run) -> Result<(), Stop> {
    run.monitor().reserve().resize(tours.size().area().saturating_mul(tours.size().area() / 8))
}

fn search(tours: &Tours, heuristic: Ordering, run: &Run) -> Result<Decided, Stop> {
    check_room(tours, run)?;
    Ok(run
        .find(tours, &heuristic, Strategy::DepthFirst, usize::MAX)
        .into_result()?
        .ok_or(Obstacle::Exhausted))
}

fn build(tours: &Tours, run: &Run) -> Result<Decided, Stop> {
    let size = tours.size();
    let mut memory = run.monitor().reserve();
    memory.resize(size.area() * Cover::CELL_BYTES)?;
    let (mut side, mut tiling) = (first_block_side(&tours.leaper), run.for_construction());
    while 2 * side <= size.rows().max(size.cols()) {
        if let Some(cells) = tiled(tours, side, run.seed(), tiling.monitor())? {
            return Ok(Ok(cells));
        }
        (side, tiling) = (2 * side, run.clone());
    }
    // Repairs find tours quickly but prove nothing, so they take turns with a complete search.
    let mut shakes = FIRST_SHAKES;
    loop {
        let cover = Cover::lay(tours, run.reseeded(shakes as u64).seed(), run.monitor())?;
        if cover.is_none() && tours.graph.alternates {
            return Ok(Err(Obstacle::Crowded));
        }
        if let Some(mut cover) = cover
            && cover.join(shakes, run.monitor())?
        {
            return Ok(Ok(cover.tour()));
        }
        if size.area() <= SEARCHABLE_CELLS {
            match search(tours, Ordering::Roth, &run.alone().slice((shakes * size.area()) as u64)) {
                Err(Stop::Nodes) => {}
                decided => return decided,
            }
        }
        run.monitor().check()?;
        shakes = (2 * shakes).min(1 << 40) + 1;
    }
}
