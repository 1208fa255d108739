//! Tours, loops and connected pieces.

use frogbit::board::{Bitboard, Direction, Grid};
use frogbit::leaper::{Leaper, Loop, Pieces};
use frogbit::{Cell, Size};

use crate::board::{self, Board, is_dark};
use crate::ink::Ink;
use crate::picture::{LETTER, LINE, MARGIN, Shape, TOP};
use crate::{Format, Picture, TooLarge};

/// The most cells of a board with a number in each.
const MAX_NUMBERED: usize = 10_000;
/// The most cells that an animation lists at once. It begins a new page after that.
const PAGE: usize = 400;

/// How to show a tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Its jumps as lines, or in a GIF the frog making them.
    #[default]
    Path,
    /// The place of each cell in the tour.
    Numbers,
}

/// Fails if no tour of a board of `size` can be shown in this way.
pub fn check(size: Size, view: View, format: Format) -> Result<(), TooLarge> {
    board::check(size, format)?;
    TooLarge::check(if view == View::Numbers { size.area() } else { 0 }, MAX_NUMBERED, "cells")
}

fn numbered(size: Size, greatest: usize) -> Board {
    Board::with_pitch(
        size,
        Board::new(size).pitch.max(LETTER * greatest.to_string().len() as i32 + 8),
    )
}

/// Black squares, on all the board but `cells`.
fn holes(board: &Board, cells: impl Iterator<Item = Cell>) -> Option<Shape> {
    let holes = !Bitboard::<Grid>::of(board.size.into(), cells);
    (!holes.is_empty()).then(|| board.fill(holes.iter(), Ink::BLACK))
}

/// A tour, whose `cells` must be on a board of `size`. The others are shown as holes.
pub fn tour(
    size: Size,
    cells: &[Cell],
    closed: bool,
    view: View,
    format: Format,
) -> Result<Picture, TooLarge> {
    check(size, view, format)?;
    let title = format!("{} tour of {size}", if closed { "A closed" } else { "A" });
    let board = if view == View::Numbers { numbered(size, cells.len()) } else { Board::new(size) };
    let (mut shapes, ends) = (board.chequered(), cells.first().copied().zip(cells.last().copied()));
    shapes.extend(holes(&board, cells.iter().copied()));
    match (view, format) {
        (View::Numbers, _) => {
            shapes.push(board.fill(ends.into_iter().flat_map(<[Cell; 2]>::from), Ink::MARK));
            shapes.extend(
                cells
                    .iter()
                    .zip(1..)
                    .map(|(&cell, number)| Shape::label(board.centre(cell), number, Ink::BLACK)),
            );
        }
        (View::Path, Format::Svg) => {
            shapes.push(
                board
                    .path(cells.iter().chain(cells.first().filter(|_| closed)).copied(), Ink::BLUE),
            );
            let dots = cells.iter().take_while(|_| board.pitch >= 20);
            shapes.extend(dots.map(|&cell| Shape::disc(board.centre(cell), 3, Ink::BLACK)));
            for (first, last) in ends.into_iter() {
                shapes.extend(
                    board.marker(first, "S", Ink::PAPER).into_iter().chain(board.marker(
                        last,
                        "E",
                        Ink::MARK,
                    )),
                );
            }
        }
        (View::Path, Format::Gif) => return animation(board, cells, title, shapes),
    }
    Picture::new(format, title, board.extent(), shapes)
}

/// The frog covers the board, and each cell that it visits joins a list at the side.
fn animation(
    board: Board,
    cells: &[Cell],
    title: String,
    shapes: Vec<Shape>,
) -> Result<Picture, TooLarge> {
    let (width, height) = board.extent();
    let (listed, last) =
        (cells.len().clamp(1, PAGE), Cell::new(board.size.rows() - 1, board.size.cols() - 1));
    let lines = (height / LINE).max(listed.isqrt() as i32 * 3 / 2) as usize;
    let (digits, left) = (cells.len().to_string().len(), MARGIN + width + MARGIN);
    let column = LETTER * (digits + last.to_string().len() + 4) as i32;
    let list = (listed.div_ceil(lines) as i32 * column, lines as i32 * LINE);
    let mut picture =
        Picture::new(Format::Gif, title, (width + MARGIN + list.0, height.max(list.1)), shapes)?;
    picture.animate(cells.len(), |steps| {
        // Each visited cell keeps a dot. The frog's last cell is painted again, to remove the frog.
        let visited = &cells[steps.start.saturating_sub(1)..steps.end];
        let of_shade = |dark| visited.iter().copied().filter(move |&cell| is_dark(cell) == dark);
        let mut shapes = vec![
            board.fill(of_shade(false), Ink::VISITED),
            board.fill(of_shade(true), Ink::VISITED_SHADE),
        ];
        shapes.extend(
            visited
                .iter()
                .filter(|_| board.is_roomy())
                .map(|&cell| Shape::disc(board.centre(cell), board.pitch / 12, Ink::BLACK)),
        );
        shapes.extend(board.frog(cells[steps.end - 1], Ink::FROG));
        for step in steps {
            let place = step % PAGE;
            shapes.extend((place == 0).then(|| Shape::block((left, TOP), list, Ink::PAPER)));
            let at = (
                left + (place / lines) as i32 * column,
                TOP + (place % lines) as i32 * LINE + LINE / 2,
            );
            shapes.push(Shape::text(
                at,
                format!("{:digits$}: {}", step + 1, cells[step]),
                Ink::BLACK,
            ));
        }
        shapes
    });
    Ok(picture)
}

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
    let plural = if pieces.count() == 1 { "" } else { "s" };
    let title =
        format!("{} by {leaper}: {} piece{plural}; X has no jump", pieces.size(), pieces.count());
    Picture::new(format, title, board.extent(), shapes)
}
