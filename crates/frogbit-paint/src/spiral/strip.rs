//! The moves that paint one strip.
//!
//! A strip lies below the painted rectangle and is painted from left to right. At the *port* the frog
//! is on the rectangle's edge, one cell from the corner, and no move has pointed at the two cells `+`:
//!
//! ```text
//!  # @ # # # # # #     the rectangle
//!  + + o o o o o o     earlier moves may have reddened any `o`: the strip lands on none
//!  . . . . . . . .
//!  . . . . . . . .
//! ```
//!
//! No move of a strip points back into the rectangle. In the middle of each is a zigzag, whose two
//! moves paint one more place and leave all else as it was, so a strip has any length.

use frogbit_engine::board::{Direction, Symmetry};

/// The cells from the corner to the frog, and those from the corner on that must be white.
pub(super) const PORT_FROG: u32 = 1;
pub(super) const PORT_WHITE: u32 = 2;
/// The rows of a strip. Four waste no move along the way. Three waste one at each place.
pub(super) const DEPTH: u32 = 4;
pub(super) const THIN_DEPTH: u32 = 3;
pub(super) const LEAST_LENGTH: u32 = 3;
/// From this depth on, a strip of length four is one zigzag downwards.
pub(super) const LEAST_END_ON: u32 = 9;

/// Where a strip leaves its port.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// Round the corner, on the right side of the rectangle.
    Corner,
    /// Below the strip, for one that runs back.
    Back,
}

impl Turn {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Corner => Self::Back,
            Self::Back => Self::Corner,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) depth: u32,
    pub(super) length: u32,
    pub(super) turn: Turn,
    /// From the picture above to the board.
    pub(super) placing: Symmetry,
}

impl Strip {
    /// The head, the zigzag and how often it is made, and the tail.
    fn letters(self) -> (&'static str, &'static str, u32, &'static str) {
        match (self.depth, self.length, self.turn) {
            (depth @ LEAST_END_ON.., ..) => {
                ("DADCHCHBGDBEBCFEBE", "BE", depth - LEAST_END_ON, "DCBGBGBG")
            }
            (depth, LEAST_LENGTH, Turn::Back) => ("", "DA", depth, ""),
            (THIN_DEPTH, length, Turn::Corner) => ("DC", "BG", length - 1, ""),
            (THIN_DEPTH, length, Turn::Back) => ("DAD", "CH", length - 2, "BGD"),
            (_, length, Turn::Corner) => ("DADC", "HC", length - 1, ""),
            (_, length, Turn::Back) => ("DAD", "CH", length - 2, "BGDBE"),
        }
    }

    /// Adds its moves to `game`.
    pub(super) fn extend(self, game: &mut Vec<Direction>) {
        let moves = |letters: &'static str| {
            letters.chars().filter_map(Direction::from_letter).map(|mv| self.placing.direction(mv))
        };
        let (head, zigzag, times, tail) = self.letters();
        game.extend(moves(head));
        game.extend(moves(zigzag).collect::<Vec<_>>().repeat(times as usize));
        game.extend(moves(tail));
    }
}
