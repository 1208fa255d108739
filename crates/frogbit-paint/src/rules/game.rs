//! A list of moves.

use std::fmt;
use std::ops::Deref;

use frogbit_engine::board::{Cell, Direction, Size};

/// A list of moves, written as letters. It dereferences to a slice.
///
/// ```
/// let game: frogbit_paint::Game = "ADCBGHCBG".parse()?;
/// assert_eq!(game.len(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game(Vec<Direction>);

impl Deref for Game {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl AsRef<[Direction]> for Game {
    fn as_ref(&self) -> &[Direction] {
        &self.0
    }
}

impl From<Vec<Direction>> for Game {
    fn from(moves: Vec<Direction>) -> Self {
        Self(moves)
    }
}

impl From<Game> for Vec<Direction> {
    fn from(game: Game) -> Self {
        game.0
    }
}

impl FromIterator<Direction> for Game {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |moves: &[Direction]| moves.iter().map(|mv| mv.letter()).collect::<String>();
        self.0.chunks(1 << 16).try_for_each(|moves| f.write_str(&letters(moves)))
    }
}

/// For each cell of a board in reading order, the move out of it.
pub(crate) type Exits = Vec<Option<Direction>>;

/// The moves of `exits` on a board of `size`, in order from `frog`.
pub(crate) fn follow(exits: &Exits, size: Size, mut frog: Cell) -> impl Iterator<Item = Direction> {
    let moves = std::iter::from_fn(move || {
        let direction = exits[size.index(frog)]?;
        frog = size.offset(frog, direction.step())?;
        Some(direction)
    });
    moves.take(size.area())
}
