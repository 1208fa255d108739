//! Pictures and animations of the jumping frog game.

use frogbit::paint::{Board as Cells, Colour, Direction, IllegalMove, Position};
use frogbit::{Cell, Size};

use crate::board::{self, Board};
use crate::ink::Ink;
use crate::picture::Shape;
use crate::{Format, Picture, TooLarge};

/// Fails if no game on a board of `size` can be drawn in `format`.
pub fn check(size: Size, format: Format) -> Result<(), TooLarge> {
    board::check(size, format)
}

/// The position after the legal moves with which `moves` begins, and the first illegal one.
pub fn replay(start: &Position, moves: &[Direction]) -> (Position, Option<IllegalMove>) {
    match start.after(moves) {
        Ok(end) => (end, None),
        Err(illegal) => (replay(start, &moves[..illegal.number - 1]).0, Some(illegal)),
    }
}

/// A game, up to its first illegal move, which is marked. Red cells also carry a cross.
pub fn game(start: &Position, moves: &[Direction], format: Format) -> Result<Picture, TooLarge> {
    let size = start.board().size();
    check(size, format)?;
    let (board, (end, illegal)) = (Board::new(size), replay(start, moves));
    let moves = &moves[..illegal.map_or(moves.len(), |illegal| illegal.number - 1)];
    let step = |frog: &mut Cell, mv: &Direction| {
        size.offset(*frog, mv.step()).inspect(|&next| *frog = next)
    };
    let first = start.board().frog();
    let path: Vec<_> = std::iter::once(first).chain(moves.iter().scan(first, step)).collect();
    let title = match (illegal, end.board().white_count()) {
        (Some(illegal), _) => illegal.to_string(),
        (None, 0) => format!("{size} from {first}: won in {} moves", moves.len()),
        (None, white) => format!("{size} from {first}: {} moves, {white} white", moves.len()),
    };

    let mut shapes = board.blank();
    shapes.extend(colours(
        board,
        if format == Format::Gif { start } else { &end }.board(),
        size.cells(),
    ));
    if format == Format::Svg {
        shapes.push(board.path(path.iter().copied(), Ink::BLACK));
    } else {
        shapes.extend(board.frog(first, Ink::FROG));
    }
    let mut picture = Picture::new(format, title, board.extent(), shapes)?;
    if format == Format::Gif {
        picture.animate(moves.len(), |steps| {
            // The end's colours will do, since a cell is painted only once.
            let beyond =
                steps.clone().filter_map(|step| size.offset(path[step + 1], moves[step].step()));
            let landed = &path[steps.start..=steps.end];
            let mut shapes =
                Vec::from(colours(board, end.board(), beyond.chain(landed.iter().copied())));
            shapes.push(
                board.path(
                    path[steps.start.saturating_sub(1)..=steps.end].iter().copied(),
                    Ink::BLACK,
                ),
            );
            shapes.extend(board.frog(path[steps.end], Ink::FROG));
            shapes
        });
    }
    let mut marks = Vec::new();
    if format == Format::Gif {
        marks.extend(colours(board, end.board(), std::iter::once(end.board().frog())));
        marks.push(board.path(path.iter().copied(), Ink::BLACK));
    }
    marks.extend(illegal.into_iter().flat_map(|illegal| bad_move(board, illegal)));
    marks.extend(board.marker(first, "S", Ink::PAPER));
    marks.extend(
        board.marker(end.board().frog(), "E", Ink::MARK).into_iter().filter(|_| !moves.is_empty()),
    );
    picture.frames.push(marks);
    Ok(picture)
}

fn colours(board: Board, cells: &Cells, among: impl Iterator<Item = Cell> + Clone) -> [Shape; 3] {
    let of = |colour| among.clone().filter(move |&cell| cells.colour(cell) == Some(colour));
    let crossed = of(Colour::Red).take_while(|_| board.is_roomy()).map(|cell| board.centre(cell));
    [
        board.fill(of(Colour::Blue), Ink::PALE_BLUE),
        board.fill(of(Colour::Red), Ink::PALE_RED),
        Shape::crosses(crossed, board.pitch / 7, 1, Ink::RED),
    ]
}

fn bad_move(board: Board, IllegalMove { from, direction, .. }: IllegalMove) -> [Shape; 3] {
    let ((x, y), (down, right)) = (board.centre(from), direction.step());
    // A move off the board stops at its edge.
    let reach = if board.size.offset(from, (down, right)).is_some() {
        board.pitch
    } else {
        board.pitch * 5 / 8
    };
    let to = (x + right * reach, y + down * reach);
    [
        Shape::line([(x, y), to], 3, Ink::RED),
        Shape::disc(to, 9, Ink::RED),
        Shape::label(to, "!", Ink::PAPER),
    ]
}
