//! Pictures and animations of the frog swap.

use frogbit::swap::{Move, Spot, Swap};

use crate::board::Board;
use crate::ink::Ink;
use crate::picture::{LETTER, MARGIN, Shape, TOP};
use crate::{Format, Picture, TooLarge};

const PITCH: i32 = 28;
/// The room above a position, for the arc of a jump.
const HEADROOM: i32 = 14;
const CAPTION: i32 = 16 * LETTER;

/// Fails if no solution of `swap` can be drawn.
pub fn check(swap: &Swap) -> Result<(), TooLarge> {
    TooLarge::check(swap.spots().len(), 64, "cells")
}

/// The positions one under another, or in a GIF one after another, up to any illegal move. Each
/// shows the move that led to it: a straight line for a slide, and an arc for a jump.
pub fn solution(swap: &Swap, moves: &[Move], format: Format) -> Result<Picture, TooLarge> {
    check(swap)?;
    let mut positions = vec![(None, swap.spots().to_vec())];
    let _ = swap.replay(moves, |mv, _, spots| positions.push((Some(mv), spots.to_vec())));
    let jumps = positions.iter().filter(|(mv, _)| mv.is_some_and(|mv| swap.is_jump(mv))).count();
    let title = format!(
        "{} moves: {jumps} jumps and {} slides",
        positions.len() - 1,
        positions.len() - 1 - jumps
    );

    let board = Board::with_pitch(swap.size(), PITCH);
    let (width, height) = (board.extent().0 + HEADROOM + CAPTION, board.extent().1 + HEADROOM);
    let position = |number: usize, place: i32| {
        let (board, (mv, spots)) = (
            Board { corner: (MARGIN, TOP + HEADROOM + place * height), ..board },
            &positions[number],
        );
        let caption = mv.map_or("start".into(), |mv| {
            format!("{number}: {}", if swap.is_jump(mv) { "jump" } else { "slide" })
        });
        let mut shapes = vec![Shape::text(
            (MARGIN + width - CAPTION, board.corner.1 + PITCH / 2),
            caption,
            Ink::BLACK,
        )];
        shapes.extend(frogs(board, spots, mv.map(|mv| (mv, swap.is_jump(mv)))));
        shapes
    };
    if format == Format::Svg {
        let shapes =
            (0..positions.len()).flat_map(|number| position(number, number as i32)).collect();
        return Picture::new(format, title, (width, height * positions.len() as i32), shapes);
    }
    let mut picture = Picture::new(format, title, (width, height), position(0, 0))?;
    picture.animate(positions.len() - 1, |steps| {
        let wipe = Shape::block((0, TOP - 4), (MARGIN + width, height + 8), Ink::PAPER);
        std::iter::once(wipe).chain(position(steps.end, 0)).collect()
    });
    Ok(picture)
}

fn frogs(board: Board, spots: &[Spot], last: Option<(Move, bool)>) -> Vec<Shape> {
    let cells = || board.size.cells().zip(spots).filter(|&(_, &spot)| spot != Spot::Void);
    let mut shapes = vec![board.fill(cells().map(|(cell, _)| cell), Ink::WATER)];
    if let Some((mv, is_jump)) = last {
        let [from, to] = [mv.from, mv.to].map(|index| board.size.cell(index as usize));
        let lift = if is_jump { -PITCH * 2 / 3 } else { 0 };
        let bulge = if from.row == to.row { (0, lift) } else { (lift, 0) };
        shapes.push(board.fill([to], Ink::MARK));
        shapes.push(Shape::curve(board.centre(from), board.centre(to), bulge, 2, Ink::BLACK));
        shapes.push(Shape::disc(board.centre(from), 3, Ink::PAPER));
    }
    for (cell, &spot) in cells().filter(|&(_, &spot)| spot != Spot::Gap) {
        shapes.push(Shape::disc(
            board.centre(cell),
            PITCH * 3 / 8,
            if spot == Spot::Red { Ink::RED } else { Ink::BLUE },
        ));
        shapes.push(Shape::label(board.centre(cell), spot.symbol(), Ink::PAPER));
    }
    shapes
}
