//! Tours and routes.

use frogbit::Cell;
use frogbit::leaper::{self, Tours};

use super::{View, check, holes, numbered, plural};
use crate::board::{Board, is_dark};
use crate::ink::Ink;
use crate::picture::{LETTER, LINE, MARGIN, Shape, TOP};
use crate::{Format, Picture, TooLarge};

/// The most cells that an animation lists at once. It begins a new page after that.
const PAGE: usize = 400;

/// One of `tours`, or its first `cells`, which must be on the board. The cells of clues are tinted.
pub fn tour(
    tours: &Tours,
    cells: &[Cell],
    view: View,
    format: Format,
) -> Result<Picture, TooLarge> {
    let (size, is_whole) = (tours.size(), cells.len() == tours.board().len());
    let closes = tours.is_closed() && tours.verify(cells).is_ok();
    let title = match (is_whole, closes) {
        (true, true) => format!("A closed tour of {size}"),
        (true, false) => format!("A tour of {size}"),
        (false, _) => format!("{size}: {} of {} cells", cells.len(), tours.board().len()),
    };
    path(tours.board(), &Path { title, cells, closes }, view, format)
}

/// A route, whose `cells` must be on the `board`.
pub fn route(
    board: &leaper::Board,
    cells: &[Cell],
    view: View,
    format: Format,
) -> Result<Picture, TooLarge> {
    let title =
        format!("A route of {} on {}", plural(cells.len().saturating_sub(1), "jump"), board.size());
    path(&board.clone().without_clues(), &Path { title, cells, closes: false }, view, format)
}

struct Path<'a> {
    title: String,
    cells: &'a [Cell],
    /// Whether a last jump leads back to the first cell.
    closes: bool,
}

fn path(
    ground: &leaper::Board,
    path: &Path,
    view: View,
    format: Format,
) -> Result<Picture, TooLarge> {
    let (size, clues, &Path { ref title, cells, closes }) = (ground.size(), ground.clues(), path);
    check(size, view, format)?;
    let greatest = clues.last().map_or(0, |clue| clue.number).max(cells.len());
    let board = if view == View::Numbers { numbered(size, greatest) } else { Board::new(size) };
    let (mut shapes, ends) = (board.chequered(), cells.first().copied().zip(cells.last().copied()));
    shapes.extend(holes(&board, ground.cells()));
    shapes.extend(
        (!clues.is_empty()).then(|| board.fill(clues.iter().map(|clue| clue.cell), Ink::PALE_BLUE)),
    );
    match (view, format) {
        (View::Numbers, _) => {
            let is_clue = |cell: &Cell| clues.iter().any(|clue| clue.cell == *cell);
            let ends = ends.into_iter().flat_map(<[Cell; 2]>::from);
            shapes.push(board.fill(ends.filter(|cell| !is_clue(cell)), Ink::MARK));
            let ahead = clues.iter().filter(|clue| clue.number > cells.len());
            let numbers =
                cells.iter().copied().zip(1..).chain(ahead.map(|clue| (clue.cell, clue.number)));
            shapes.extend(
                numbers.map(|(cell, number)| Shape::label(board.centre(cell), number, Ink::BLACK)),
            );
        }
        (View::Path, Format::Svg) => {
            shapes.push(
                board
                    .path(cells.iter().chain(cells.first().filter(|_| closes)).copied(), Ink::BLUE),
            );
            let dots = cells.iter().take_while(|_| board.pitch >= 20);
            shapes.extend(dots.map(|&cell| Shape::disc(board.centre(cell), 3, Ink::BLACK)));
            if let Some((first, last)) = ends {
                shapes.extend(board.marker(first, "S", Ink::PAPER));
                shapes.extend(board.marker(last, "E", Ink::MARK));
            }
        }
        (View::Path, Format::Gif) => return animation(board, cells, title.clone(), shapes),
    }
    Picture::new(format, title.clone(), board.extent(), shapes)
}

/// The frog makes its jumps, and each cell that it visits joins a list at the side.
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
