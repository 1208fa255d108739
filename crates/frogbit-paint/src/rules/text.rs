//! Reading and writing boards.

use std::fmt;
use std::str::FromStr;

use frogbit_engine::board::{Cell, GridError, read_grid};

use crate::{Board, Colour, Position, Rule};

/// Text that is not a game or a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A character is not a move.
    #[error("line {line}, column {column}: {found:?} is not a move; moves are the letters A to H")]
    NotAMove {
        /// Its line, from 1.
        line: usize,
        /// Its column, from 1.
        column: usize,
        /// The character.
        found: char,
    },
    /// A number is not that of the move after it, so moves may be lost or damaged.
    #[error(
        "line {line}, column {column}: this number does not fit, since move {expected} comes next"
    )]
    Misnumbered {
        /// Its line, from 1.
        line: usize,
        /// Its column, from 1.
        column: usize,
        /// The number of the next move, from 1.
        expected: usize,
    },
    /// There is a title, but no move.
    #[error("there are words but no moves; moves are the letters A to H")]
    OnlyWords,
    /// The board is not a grid of cells.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The board has no frog, or several.
    #[error("a board needs exactly one frog, '@', and this one has {0}")]
    Frogs(usize),
}

impl FromStr for Position {
    type Err = ParseError;

    /// Reads a grid of `.` white, `o` blue, `#` red and one `@` for the frog.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (size, cells) = read_grid(text, "'.', 'o', '#' and '@'", |symbol| match symbol {
            '.' => Some(Some(Colour::White)),
            'o' | 'O' => Some(Some(Colour::Blue)),
            '#' => Some(Some(Colour::Red)),
            '@' => Some(None),
            _ => None,
        })?;
        let mut frogs = (0..cells.len()).filter(|&index| cells[index].is_none());
        let frog = frogs.next().ok_or(ParseError::Frogs(0))?;
        if let more @ 1.. = frogs.count() {
            return Err(ParseError::Frogs(more + 1));
        }
        let colour = |cell| cells[size.index(cell)].unwrap_or(Colour::Blue);
        Ok(Board::from_fn(size, size.cell(frog), colour).map_err(GridError::from)?.into())
    }
}

impl Position {
    /// One line that tells this position and its rules from every other.
    pub fn identity(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let board = self.board();
            write!(f, "{} from {}", board.size(), board.frog())?;
            if !board.is_blank() {
                write!(f, " on {}", self.to_string().trim_end().replace('\n', "/"))?;
            }
            if !self.own_rules.is_empty() {
                f.write_str(" with a user's rules")?;
            }
            let mut unused = Rule::ALL.into_iter().filter(|&rule| !self.rules().contains(rule));
            unused.try_for_each(|rule| write!(f, " without {rule}"))
        })
    }
}

impl fmt::Display for Position {
    /// Writes the grid that [`str::parse`] reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        let symbol = |cell| match board.colour(cell) {
            _ if cell == board.frog() => '@',
            Some(Colour::Blue) => 'o',
            Some(Colour::Red) => '#',
            _ => '.',
        };
        (0..board.size().rows()).try_for_each(|row| {
            let symbols = (0..board.size().cols()).map(|col| symbol(Cell::new(row, col)));
            writeln!(f, "{}", symbols.collect::<String>())
        })
    }
}

/// Serialises a type as its text.
#[cfg(feature = "serde")]
macro_rules! as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

#[cfg(feature = "serde")]
as_text!(crate::Game);
#[cfg(feature = "serde")]
as_text!(Position);
