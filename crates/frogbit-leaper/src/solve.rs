//! Finding a tour, or the reason why there is none: the order in which the methods are tried.

use std::iter::successors;

use frogbit_engine::Undecided::{self, GaveUp};
use frogbit_engine::board::Cell;
use frogbit_engine::heuristics::NamedOrder;
use frogbit_engine::{Outcome, Report, Run, Settings, Stop, Strategy};

use crate::clauses::Clauses;
use crate::clues::{self, Candidates, Numbering, Rest};
use crate::cover::{Cover, first_block_side, stretched, suits_stretching, tiled};
use crate::{Clue, Obstacle, Tours};

/// The most cells on which the complete search is tried.
const SEARCHABLE_CELLS: usize = 1 << 12;
/// The most on which a maximum flow looks for an obstacle.
const FLOW_CELLS: usize = 1 << 16;
/// The conflicts that the complete search gets for each shake.
const CONFLICTS_A_SHAKE: u64 = 16;
/// Most boards have a tour that so many shakes find, and the flow waits for those.
const EARLY_SHAKES: usize = 16;
/// The shakes of the next round of repairs. Each round doubles them.
const FIRST_SHAKES: usize = 128;

/// A tour, or why there is none.
type Decided = Result<Vec<Cell>, Obstacle>;

/// Finds a tour, or proves that there is none and gives the reason as the report's `obstacle`.
///
/// Given a `heuristic`, no table or fewer rules, it uses depth-first search alone. Searching stops
/// after 10 s unless `settings` sets a time; that never interrupts the tiling of a large board.
pub fn tour(
    tours: &Tours,
    heuristic: Option<NamedOrder>,
    settings: &Settings,
) -> Report<Outcome<Vec<Cell>>> {
    let plain = heuristic.is_none() && settings.table_bytes != Some(0) && tours.has_usual_rules();
    decide(tours, settings, |tours, run| match plain {
        true if tours.board().has_clues() => {
            check_room(tours, run)?;
            Ok(clues::find(tours, run)?.ok_or(Obstacle::Exhausted))
        }
        true => build(tours, run),
        false => search(tours, heuristic.unwrap_or(NamedOrder::Roth), run),
    })
}

/// [`tour`] by the complete SAT search alone, with no repairs or tiling. It ignores rules of your own.
pub fn tour_by_sat(tours: &Tours, settings: &Settings) -> Report<Outcome<Vec<Cell>>> {
    decide(tours, settings, |tours, run| {
        if tours.board().len() == 1 {
            return Ok(Ok(tours.board().cells().collect()));
        } else if let Some(obstacle) = Obstacle::by_flow(tours, run.monitor())? {
            return Ok(Err(obstacle));
        }
        let found = match tours.board().has_clues() {
            true => {
                Numbering::new(tours, &Candidates::of(tours, run.monitor())?, run)?.next(u64::MAX)
            }
            false => Clauses::new(tours, run)?.solve(u64::MAX),
        };
        Ok(found.map_err(Undecided::reason)?.ok_or(Obstacle::Exhausted))
    })
}

/// Looks for an obstacle, and if there is none gives `method` the tours in the form that suits a search.
fn decide(
    tours: &Tours,
    settings: &Settings,
    method: impl FnOnce(&Tours, &Run) -> Result<Decided, Stop>,
) -> Report<Outcome<Vec<Cell>>> {
    let run = Run::start(&settings.with_default_time());
    let found = match tours.board().has_clues() {
        true => with_clues(&tours.with_clued_ends(), &run, method),
        false => without_clues(tours, &run, method),
    };
    let obstacle = found.iter().find_map(|decided| Some(decided.as_ref().err()?.to_string()));
    let mut report = run.report(Outcome::of(found.map(Result::ok), false)).with_unit_cost();
    report.obstacle = obstacle;
    report
}

/// A board without holes may be tiled, and then the time limit interrupts none of the work.
fn obstacle_to(tours: &Tours, run: &Run) -> Result<Option<Obstacle>, Stop> {
    let run = if tours.board().has_holes() { run } else { &run.for_construction() };
    Obstacle::to(tours, run.monitor())
}

fn without_clues(
    tours: &Tours,
    run: &Run,
    method: impl FnOnce(&Tours, &Run) -> Result<Decided, Stop>,
) -> Result<Decided, Stop> {
    let backwards = tours.reversed();
    let tours = backwards.as_ref().unwrap_or(tours);
    let mut found = match obstacle_to(tours, run)? {
        Some(obstacle) => Err(obstacle),
        None => method(&tours.opened(), run)?,
    };
    if let (Ok(cells), Some(_)) = (&mut found, &backwards) {
        cells.reverse();
    }
    Ok(found)
}

fn with_clues(
    tours: &Tours,
    run: &Run,
    method: impl FnOnce(&Tours, &Run) -> Result<Decided, Stop>,
) -> Result<Decided, Stop> {
    if let Some(obstacle) = obstacle_to(tours, run)? {
        return Ok(Err(obstacle));
    }
    let Some(Rest { tours: rest, opening, .. }) = Rest::of(tours) else {
        let is_small = tours.size().area() <= Candidates::MOST_CELLS;
        let candidates = is_small.then(|| Candidates::of(tours, run.monitor())).transpose()?;
        return match candidates.and_then(|candidates| candidates.obstacle(tours)) {
            Some(obstacle) => Ok(Err(obstacle)),
            None => method(&tours.opened(), run),
        };
    };
    let last = rest
        .start
        .filter(|_| !opening.is_empty())
        .map(|cell| Clue { number: opening.len() + 1, cell });
    Ok(match (without_clues(&rest, run, method)?, last) {
        // The rest of a closed tour may end on its first cell again.
        (Ok(cells), _) => Ok(opening.into_iter().chain(cells).take(tours.board().len()).collect()),
        (Err(obstacle), Some(last)) => {
            Err(Obstacle::AfterClues { last, obstacle: obstacle.into() })
        }
        (Err(obstacle), None) => Err(obstacle),
    })
}

/// Fails at once if the sets of one line of search would not fit in memory.
pub(crate) fn check_room(tours: &Tours, run: &Run) -> Result<(), Stop> {
    run.monitor().reserve().resize(tours.size().area().saturating_mul(tours.size().area() / 8))
}

fn search(tours: &Tours, heuristic: NamedOrder, run: &Run) -> Result<Decided, Stop> {
    check_room(tours, run)?;
    Ok(run
        .find(tours, &heuristic, Strategy::DepthFirst, None)
        .into_result()?
        .ok_or(Obstacle::Exhausted))
}

fn build(tours: &Tours, run: &Run) -> Result<Decided, Stop> {
    let size = tours.size();
    let mut memory = run.monitor().reserve();
    memory.resize(size.area() * Cover::CELL_BYTES)?;
    let (mut side, mut tiling) = (first_block_side(&tours.leaper), run.for_construction());
    let is_regular = tours.end.is_none() && !tours.board().has_holes();
    if is_regular
        && suits_stretching(tours)
        && let Some(cells) = stretched(tours, run.seed(), run.monitor())?
    {
        return Ok(Ok(cells));
    }
    while is_regular && 2 * side <= size.rows().max(size.cols()) {
        if let Some(cells) = tiled(tours, side, run.seed(), tiling.monitor())? {
            return Ok(Ok(cells));
        }
        (side, tiling) = (2 * side, run.clone());
    }
    let by_flow = || match tours.board().len() {
        ..=FLOW_CELLS => Obstacle::by_flow(tours, run.monitor()),
        _ => Ok(None),
    };
    // Repairs find tours quickly but prove nothing, so they take turns with a complete search.
    let mut repair =
        |shakes| match Cover::lay(tours, run.reseeded(shakes as u64).seed(), run.monitor())? {
            None if tours.graph.alternates => {
                Ok(Err(by_flow().ok().flatten().unwrap_or(Obstacle::NoCover)))
            }
            None => Err(GaveUp),
            Some(mut cover) => match cover.join(shakes, run.monitor())? {
                true => Ok(Ok(cover.tour(run.monitor())?)),
                false => Err(GaveUp),
            },
        };
    let mut refute = |_| by_flow()?.map(Err).ok_or(GaveUp);
    match run.take_turns([EARLY_SHAKES], &mut [&mut repair, &mut refute]) {
        Err(GaveUp) => {}
        decided => return decided.map_err(Undecided::reason),
    }
    let mut clauses = None;
    let mut learn = |shakes| {
        if tours.board().len() > SEARCHABLE_CELLS {
            return Err(GaveUp);
        }
        let search = clauses.take().map_or_else(|| Clauses::new(tours, run), Ok)?;
        let found = clauses.insert(search).solve(CONFLICTS_A_SHAKE * shakes as u64)?;
        Ok(found.ok_or(Obstacle::Exhausted))
    };
    let shakes = successors(Some(FIRST_SHAKES), |shakes| Some((2 * shakes).min(1 << 30) + 1));
    run.take_turns(shakes, &mut [&mut repair, &mut learn]).map_err(Undecided::reason)
}
