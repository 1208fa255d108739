//! The groups of cells that begin blue or red, and what a SAT search round each one proves about the whole board.

use frogbit_engine::board::Rect;
use frogbit_engine::{Run, Stop};

use crate::Board;
use crate::clauses::{Clauses, Outside};

/// Painted cells this near are one patch, and its window takes in so many cells round it.
const GAP: u32 = 2;
const MOST_PATCHES: usize = 1 << 10;
/// A window with more white cells is no quicker to refute than the whole board.
const MOST_WHITE: usize = 1 << 10;
/// The conflicts that a window may take for each white cell, times the effort.
const CONFLICTS_A_CELL: u64 = 10;

/// Rectangles that hold all the painted cells and lie apart, unless there are too many.
pub(crate) fn patches(board: &Board, run: &Run) -> Result<Option<Vec<Rect>>, Stop> {
    let mut patches = Vec::<Rect>::new();
    for (count, cell) in board.painted().iter().enumerate() {
        if count.is_multiple_of(1 << 12) {
            run.monitor().check()?;
        }
        if patches.iter().rev().any(|patch| patch.contains(cell)) {
            continue;
        }
        let mut patch = Rect::at(cell);
        while let Some(place) =
            patches.iter().rposition(|&other| patch.grown(GAP, board.size()).meets(other))
        {
            let other = patches.remove(place);
            patch = patch.including(other.first).including(other.last);
        }
        patches.push(patch);
        if patches.len() > MOST_PATCHES {
            return Ok(None);
        }
    }
    Ok(Some(patches))
}

/// What is proven of where a win ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Anywhere,
    /// At this patch, which has a pocket that the frog must enter and cannot leave.
    At(Rect),
    /// There is no win.
    Nowhere,
}

/// Searches a window round each of `patches`, with the frog free to come and go at its sides.
pub(crate) fn ending(
    board: &Board,
    patches: &[Rect],
    effort: u64,
    run: &Run,
) -> Result<Ending, Stop> {
    let (window, mut ending) = (|patch: Rect| patch.grown(GAP, board.size()), Ending::Anywhere);
    for &patch in patches.iter().filter(|patch| patch.size().area() > 1) {
        let white = window(patch).cells().filter(|&cell| board.is_white(cell)).count();
        let is_refuted = |may_end: bool| {
            let clauses = Clauses::within(board, window(patch), Outside::Free, run)?;
            clauses.ending(|_| may_end)?.is_refuted(CONFLICTS_A_CELL * effort * white as u64)
        };
        if white <= MOST_WHITE && is_refuted(false)? {
            let ends_elsewhere =
                matches!(ending, Ending::At(other) if !window(other).meets(window(patch)));
            if ends_elsewhere || is_refuted(true)? {
                return Ok(Ending::Nowhere);
            }
            ending = Ending::At(patch);
        }
    }
    Ok(ending)
}

/// Whether the least effort proves that there is no win. A window does so sooner than the whole board,
/// whose open parts lead the search astray.
pub(crate) fn is_lost_at_a_patch(board: &Board, run: &Run) -> Result<bool, Stop> {
    Ok(ending(board, &patches(board, run)?.unwrap_or_default(), 1, run)? == Ending::Nowhere)
}
