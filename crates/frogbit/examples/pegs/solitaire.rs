//! A game of peg solitaire.

use frogbit::board::{Bitboard, Fixed};
use frogbit::{Cell, GridError};

pub(crate) type Pegs = Bitboard<Fixed<7, 7>>;

/// The board and the goal must look the same in every mirror, or images would have other futures.
#[derive(Clone, Copy)]
pub(crate) struct Solitaire {
    pub(crate) board: Pegs,
    pub(crate) start: Pegs,
    pub(crate) goal: Pegs,
}

impl Solitaire {
    /// The English board, from an empty centre to one peg there.
    pub(crate) fn english() -> Result<Self, GridError> {
        let board = "..xxx..\n..xxx..\nxxxxxxx\nxxxxxxx\nxxxxxxx\n..xxx..\n..xxx..".parse()?;
        let centre = Pegs::of(Fixed, [Cell::new(3, 3)]);
        Ok(Self { board, start: board - centre, goal: centre })
    }
}
