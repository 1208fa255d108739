//! Winning a large board from the win of another that is nearly the same.
//!
//! The moves in a small window round each difference are searched again, and all the others stay.

use frogbit_engine::board::Rect;
use frogbit_engine::{Run, Stop};

use crate::clauses::{Clauses, Exits, game};
use crate::{Board, Colour, Game};

/// The cells round a difference that its window takes in, by attempt.
const MARGINS: [u32; 6] = [3, 4, 5, 6, 8, 10];
/// A difference this far within a window is touched by no move that stays.
const DEPTH: u32 = 2;
/// The conflicts that a window may take for each of its cells.
const CONFLICTS_A_CELL: u64 = 40;
/// With more differences than this, windows are no quicker than a search of the whole.
const MOST_DIFFERENCES: usize = 1 << 10;

/// A win of `target`, from the `win` of `board`. It fails with [`Stop::DiedOut`] if some window has
/// none. If the frogs differ, they must be within a few cells.
pub(crate) fn repair(
    target: &Board,
    mut board: Board,
    win: &Game,
    run: &Run,
) -> Result<Game, Stop> {
    let size = board.size();
    let mut memory = run.monitor().reserve();
    memory.resize(2 * size.area())?;
    let differences = (board.blue() ^ target.blue() | board.red() ^ target.red()).eval();
    if differences.len() > MOST_DIFFERENCES {
        return Err(Stop::DiedOut);
    }
    let (mut exits, mut frog) = (vec![None; size.area()], board.frog());
    for &direction in win.iter() {
        exits[size.index(frog)] = Some(direction);
        frog = size.offset(frog, direction.step()).expect("a win stays on the board");
    }
    // The frog moves with the first window.
    let first = Rect::at(board.frog()).including(target.frog());
    let first = (board.frog() != target.frog()).then_some(first);
    for place in first.into_iter().chain(differences.iter().map(Rect::at)) {
        if board.frog() != target.frog() || board.colour(place.first) != target.colour(place.first)
        {
            mend(target, &mut board, &mut exits, place, run)?;
        }
    }
    Ok(game(target, &exits))
}

/// Makes `board` like `target` at `place` and near it, and `exits` a win of that.
fn mend(
    target: &Board,
    board: &mut Board,
    exits: &mut Exits,
    place: Rect,
    run: &Run,
) -> Result<(), Stop> {
    let size = board.size();
    for margin in MARGINS {
        let (window, core) = (place.grown(margin, size), place.grown(margin - DEPTH, size));
        let mut changed = board.clone();
        changed.put_frog(target.frog());
        for cell in core.size().cells().map(|cell| core.outer(cell)) {
            changed.paint(cell, target.colour(cell).unwrap_or(Colour::White));
        }
        let mut clauses = Clauses::within(&changed, window, Some(exits), run)?;
        match clauses.solve(CONFLICTS_A_CELL * window.size().area() as u64, exits) {
            Ok(true) => {
                *board = changed;
                return Ok(());
            }
            Ok(false) | Err(Stop::DiedOut) => {}
            Err(reason) => return Err(reason),
        }
    }
    Err(Stop::DiedOut)
}
