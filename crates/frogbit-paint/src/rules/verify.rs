//! The checker. It replays a game cell by cell, and shares no code with the search kernels.

use frogbit_engine::board::{Cell, Direction};

use crate::{Board, Foul, Position};

/// The most white cells that a [`Flaw`] lists.
const LISTED: usize = 12;

/// The first illegal move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {direction} from {from}, is illegal: {foul}")]
pub struct IllegalMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The move.
    pub direction: Direction,
    /// The frog's cell before it.
    pub from: Cell,
    /// The rule that it breaks.
    pub foul: Foul,
}

/// Why a game does not win.
///
/// ```
/// use frogbit_paint::{Game, Position};
///
/// let position = Position::new("4".parse()?, "0,0".parse()?)?;
/// assert!(position.verify(&"ABDG".parse::<Game>()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A move is illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// Every move is legal, but some cells are still white.
    #[error("{}", list_white(*count, first))]
    Unfinished {
        /// How many.
        count: usize,
        /// The first few, in reading order.
        first: Vec<Cell>,
    },
}

fn list_white(count: usize, first: &[Cell]) -> String {
    let cells: Vec<_> = first.iter().map(Cell::to_string).collect();
    let noun = if count == 1 { "white cell is" } else { "white cells are" };
    let more = if count > first.len() { " and more" } else { "" };
    format!("{count} {noun} left: {}{more}", cells.join(" "))
}

impl Position {
    /// Checks that `game` is legal from here and leaves no cell white.
    pub fn verify(&self, game: &[Direction]) -> Result<(), Flaw> {
        let end = self.after(game)?;
        match end.board().white_count() {
            0 => Ok(()),
            count => Err(Flaw::Unfinished {
                count,
                first: end.board().white().iter().take(LISTED).collect(),
            }),
        }
    }
}

pub(crate) fn replay(board: &mut Board, moves: &[Direction]) -> Result<(), IllegalMove> {
    (1..).zip(moves).try_for_each(|(number, &direction)| {
        board.play(direction).map_err(|foul| IllegalMove {
            number,
            direction,
            from: board.frog(),
            foul,
        })
    })
}
