//! Tours with clues, such as Hidato and Numbrix.
//!
//! Clues that only give the first cells and the last one leave a plain tour of the other cells. With any others, a SAT search
//! chooses a cell for each number. It is the best where clues are many, and it takes turns with a growing path, which is the best
//! where they are few.

mod candidates;
mod numbering;
mod rest;

use frogbit_engine::Undecided::{self, GaveUp};
use frogbit_engine::board::Cell;
use frogbit_engine::heuristics::RandomTies;
use frogbit_engine::{Attempt, BigUint, Run, Stop, Strategy};

pub(crate) use self::candidates::Candidates;
pub(crate) use self::numbering::Numbering;
pub(crate) use self::rest::Rest;
use crate::Tours;

/// The conflicts of the SAT search's first turn, and the nodes that the path gets for each. Each turn doubles them.
const FIRST_CONFLICTS: usize = 1 << 9;
const NODES_A_CONFLICT: usize = 1 << 7;
/// A short try for a path has so many nodes for each cell.
const NODES_A_CELL: usize = 16;
/// The SAT search is of use only where there are at most so many ways to put a number on a cell.
const MOST_CANDIDATES: usize = 1 << 16;
/// For a count it lists the tours, each of which is as dear as so many conflicts.
const CONFLICTS_A_TOUR: usize = 1 << 3;
/// Each listed tour slows the next, so after so many the path goes on alone. It can count many at once.
const MOST_LISTED: usize = 1 << 14;

/// A tour, or `None` if there is none. No obstacle may stand against the `tours`.
pub(crate) fn find(tours: &Tours, run: &Run) -> Result<Option<Vec<Cell>>, Stop> {
    let (mut numbering, mut attempts) = (numbering(tours, run)?, 0);
    let mut learn = |conflicts| numbering.as_mut().ok_or(GaveUp)?.next(conflicts as u64);
    let mut grow = |conflicts| {
        // A path that went wrong early seldom recovers, so half the nodes go to short tries. Only the long one can prove much.
        let (nodes, short) = (nodes_for(conflicts) / 2, NODES_A_CELL * tours.board().len());
        let tries = std::iter::repeat_n(short, nodes / short).chain([nodes]);
        let mut try_once = |nodes| {
            attempts += 1;
            in_a_slice(nodes, &run.alone().reseeded(attempts), |slice| {
                slice.find(tours, &RandomTies, Strategy::DepthFirst, None).into_result()
            })
        };
        run.take_turns(tries, &mut [&mut try_once])
    };
    run.take_turns(efforts(), &mut [&mut learn, &mut grow]).map_err(Undecided::reason)
}

/// The number of tours. No obstacle may stand against them.
pub(crate) fn count(tours: &Tours, run: &Run) -> Result<BigUint, Stop> {
    let Some(mut numbering) = numbering(tours, run)? else { return run.count(tours) };
    let mut listed = 0;
    let mut list = |conflicts: usize| {
        for _ in 0..conflicts / CONFLICTS_A_TOUR {
            match numbering.next(conflicts as u64)? {
                None => return Ok(listed.into()),
                Some(_) if listed == MOST_LISTED => return Ok(run.count(tours)?),
                Some(_) => listed += 1,
            }
        }
        Err(GaveUp)
    };
    let mut grow = |conflicts| in_a_slice(nodes_for(conflicts), run, |slice| slice.count(tours));
    run.take_turns(efforts(), &mut [&mut list, &mut grow]).map_err(Undecided::reason)
}

fn numbering(tours: &Tours, run: &Run) -> Result<Option<Numbering>, Stop> {
    if tours.size().area() > Candidates::MOST_CELLS {
        return Ok(None);
    }
    let candidates = Candidates::of(tours, run.monitor())?;
    (candidates.len() <= MOST_CANDIDATES)
        .then(|| Numbering::new(tours, &candidates, run))
        .transpose()
}

fn efforts() -> impl Iterator<Item = usize> {
    Run::efforts(FIRST_CONFLICTS, 2.0)
}

fn nodes_for(conflicts: usize) -> usize {
    conflicts.saturating_mul(NODES_A_CONFLICT)
}

/// Lets `search` give up after so many `nodes`.
fn in_a_slice<T>(
    nodes: usize,
    run: &Run,
    search: impl FnOnce(&Run) -> Result<T, Stop>,
) -> Attempt<T> {
    match search(&run.slice(nodes as u64)) {
        Err(Stop::Nodes) => Err(GaveUp),
        result => Ok(result?),
    }
}
