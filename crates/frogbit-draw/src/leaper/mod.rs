//! A leaper's tours, routes, distances, loops and connected pieces.

mod boards;
mod paths;

use frogbit::board::{Bitboard, Grid};
use frogbit::{Cell, Size};

pub use self::boards::{distances, four_jumps, pieces};
pub use self::paths::{route, tour};
use crate::board::{self, Board};
use crate::ink::Ink;
use crate::picture::{LETTER, Shape};
use crate::{Format, TooLarge};

/// The most cells of a board with a number in each.
const MAX_NUMBERED: usize = 10_000;

/// How to show a tour or a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Its jumps as lines, or in a GIF the frog making them.
    #[default]
    Path,
    /// The place of each cell in it, from 1.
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

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
