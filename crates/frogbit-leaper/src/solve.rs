//! Finding a tour.

use frogbit_engine::board::Cell;
use frogbit_engine::{Ordering, Outcome, Report, Run, Settings, Stop, Strategy};

use crate::cover::{Cover, first_block_side, tiled};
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
    let plain = heuristic.is_none() && settings.table_bytes != Some(0) && tours.has_every_rule();
    let backwards = tours.reversed();
    let tours = backwards.as_ref().unwrap_or(tours);
    let mut found =
        Obstacle::to(tours, run.for_construction().monitor()).and_then(|obstacle| match obstacle {
            Some(obstacle) => Ok(Err(obstacle)),
            None if plain => build(&tours.opened(), &run),
            None => search(&tours.opened(), heuristic.unwrap_or(Ordering::Roth), &run),
        });
    if let (Ok(Ok(cells)), Some(_)) = (&mut found, &backwards) {
        cells.reverse();
    }
    let obstacle = found.iter().find_map(|decided| Some(decided.as_ref().err()?.to_string()));
    Report { obstacle, ..run.report(Outcome::of(found.map(Result::ok), false)).with_unit_cost() }
}

/// Fails at once if the sets of one line of search would not fit in memory.
pub(crate) fn check_room(tours: &Tours, run: &Run) -> Result<(), Stop> {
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
    while tours.end.is_none()
        && !tours.board().has_holes()
        && 2 * side <= size.rows().max(size.cols())
    {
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
            match search(
                tours,
                Ordering::Roth,
                &run.alone().slice(shakes as u64 * size.area() as u64),
            ) {
                Err(Stop::Nodes) => {}
                decided => return decided,
            }
        }
        run.monitor().check()?;
        shakes = (2 * shakes).min(1 << 30) + 1;
    }
}
