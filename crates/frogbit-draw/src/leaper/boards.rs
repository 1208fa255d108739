//! Loops, connected pieces and distances.

use frogbit::board::Direction;
use frogbit::leaper::{DistanceGrid, Leaper, Loop, Pieces};
use frogbit::{Cell, Size};

use super::{View, check, holes, numbered, plural};
use crate::board::Board;
use crate::ink::Ink;
use crate::picture::Shape;
use crate::{Format, Picture, TooLarge};

/// A loop on its least board, with the rook's and bishop's lines that it avoids.
pub fn four_jumps(found: &Loop, format: Format) -> Result<Picture, TooLarge> {
    TooLarge::check(found.side as usize, 250, "cells a side")?;
    let size = Size::square(found.side.max(1)).expect("a side of at most 250");
    let (board, start) = (Board::new(size), found.cells[0]);
    let on_a_line = |cell: &Cell| {
        let (down, right) = (cell.row.abs_diff(start.row), cell.col.abs_diff(start.col));
        down == 0 || right == 0 || down == right
    };
    let mut shapes = board.chequered();
    shapes.push(board.fill(size.cells().filter(on_a_line), Ink::PALE_RED));
    let rays = Direction::ALL.map(|direction| {
        let ray = std::iter::successors(Some(start), |&cell| size.offset(cell, direction.step()));
        vec![board.centre(start), board.centre(ray.last().unwrap_or(start))]
    });
    shapes.push(Shape::Strokes(rays.into(), 1, Ink::RED));
    shapes.push(board.path(found.cells.into_iter().chain([start]), Ink::BLUE));
    for (cell, label) in found.cells.into_iter().zip(["S", "1", "2", "3"]) {
        shapes.extend(board.marker(
            cell,
            label,
            if cell == start { Ink::PAPER } else { Ink::MARK },
        ));
    }
    let title = format!(
        "Squared length {} on {size}, off the rook's and bishop's lines",
        found.length_squared
    );
    Picture::new(format, title, board.extent(), shapes)
}

/// The connected pieces, each with its own number and colour. A cell with no jump is crossed out.
pub fn pieces(leaper: &Leaper, pieces: &Pieces, format: Format) -> Result<Picture, TooLarge> {
    check(pieces.size(), View::Numbers, format)?;
    let board = numbered(pieces.size(), pieces.count());
    let mut shapes = board.blank();
    shapes.extend(holes(&board, pieces.iter().flatten()));
    for (index, cells) in pieces.iter().enumerate() {
        if let [alone] = cells[..] {
            shapes.push(Shape::crosses(
                std::iter::once(board.centre(alone)),
                board.pitch / 4,
                2,
                Ink::BLACK,
            ));
            continue;
        }
        shapes.push(board.fill(cells.iter().copied(), Ink::series(index)));
        shapes.extend(
            cells.iter().map(|&cell| Shape::label(board.centre(cell), index + 1, Ink::PAPER)),
        );
    }
    let title = format!(
        "{} by {leaper}: {}; X has no jump",
        pieces.size(),
        plural(pieces.count(), "piece")
    );
    Picture::new(format, title, board.extent(), shapes)
}

/// The fewest jumps to each cell, with a colour for each number. A cell that cannot be reached is blank.
pub fn distances(grid: &DistanceGrid, format: Format) -> Result<Picture, TooLarge> {
    let (size, farthest) = (grid.board().size(), grid.reached().max().unwrap_or(0) as usize);
    check(size, View::Numbers, format)?;
    let board = numbered(size, farthest);
    let mut shapes = board.blank();
    shapes.extend(holes(&board, grid.board().cells()));
    for (cell, jumps) in size.cells().filter_map(|cell| Some((cell, grid.get(cell)? as usize))) {
        let (fill, ink) = match jumps {
            0 => (Ink::MARK, Ink::BLACK),
            _ => (Ink::series(jumps - 1), Ink::PAPER),
        };
        shapes.extend([board.fill([cell], fill), Shape::label(board.centre(cell), jumps, ink)]);
    }
    let title = format!("The fewest jumps to each cell of {size}: at most {farthest}");
    Picture::new(format, title, board.extent(), shapes)
}
