//! Tours.

use frogbit::{Cell, Size};

use super::{View, check, holes, numbered};
use crate::board::{Board, is_dark};
use crate::ink::Ink;
use crate::picture::{LETTER, LINE, MARGIN, Shape, TOP};
use crate::{Format, Picture, TooLarge};

/// The most cells that an animation lists at once. It begins a new page after that.
const PAGE: usize = 400;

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
