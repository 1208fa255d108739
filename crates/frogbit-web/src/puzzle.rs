//! What the page needs to know of a puzzle.

use anyhow::{Result, bail};
use frogbit::{Outcome, Settings};
use frogbit_draw::Picture;

use crate::address::Address;
use crate::protocol::{Edit, Scene};

pub(crate) type Found<M> = frogbit::Report<Outcome<Vec<M>>>;

/// The first illegal move of a game.
pub(crate) struct Foul {
    /// How many moves come before it.
    pub(crate) after: usize,
    /// The cell that it aims at, if that is on the board.
    pub(crate) cell: Option<usize>,
    pub(crate) reason: String,
}

/// A move that the pad offers, legal or not.
pub(crate) struct Choice<M> {
    pub(crate) letter: Option<char>,
    pub(crate) step: (i32, i32),
    /// The move and the cell whose tap plays it, unless that would be off the board.
    pub(crate) play: Option<(M, usize)>,
}

/// A pasted game.
pub(crate) struct Pasted<M> {
    pub(crate) moves: Vec<M>,
    /// What is wrong with it, in its own notation.
    pub(crate) fault: Option<Fault>,
    /// How it was read, if there are several ways.
    pub(crate) notation: Option<String>,
}

pub(crate) enum Fault {
    /// Each move is legal, but more are needed.
    Unfinished(String),
    Invalid(String),
}

/// Only [`Puzzle::foul`] is given moves that may be illegal.
pub(crate) trait Puzzle: Sized + Sync {
    type Move: Copy + PartialEq + Sync;
    /// What to say if there is no win even from the start.
    const IMPOSSIBLE: &str;
    /// Whether the game is played against the fewest moves. Its hints and solutions are then shortest ones.
    const AIMS_AT_FEWEST: bool = false;

    /// Reads the puzzle's fields of `address`, and fills in their defaults.
    fn load(address: &mut Address) -> Result<Self>;
    /// The moves of a link, with `None` for a word that is no move.
    fn read(moves: &str) -> Vec<Option<Self::Move>>;
    fn write(moves: &[Self::Move]) -> String;
    /// Reads and checks a game as the command line's `verify` does.
    fn check(&self, text: &str) -> Result<Pasted<Self::Move>>;

    fn foul(&self, moves: &[Self::Move]) -> Option<Foul>;
    fn scene(&self, moves: &[Self::Move]) -> Result<Scene>;
    /// The same number of choices in each position, so that the pad's buttons stay in their places.
    fn choices(&self, moves: &[Self::Move]) -> Vec<Choice<Self::Move>>;
    /// The move that a tap on `cell` means, legal or not, and the reverse.
    fn move_at(&self, moves: &[Self::Move], cell: usize) -> Result<Self::Move>;
    fn cell_of(&self, moves: &[Self::Move], next: Self::Move) -> usize;
    fn picture(&self, moves: &[Self::Move]) -> Result<Picture>;

    /// The moves that win after `moves`.
    fn solve(&self, moves: &[Self::Move], settings: Settings) -> Result<Found<Self::Move>>;

    /// The fewest such moves. `on_game` sees each better attempt.
    fn shortest(
        &self,
        moves: &[Self::Move],
        settings: Settings,
        _on_game: &(dyn Fn(&[Self::Move]) + Sync),
    ) -> Result<Found<Self::Move>> {
        self.solve(moves, settings)
    }

    fn edit(&self, _: &mut Address, _: Edit) -> Result<()> {
        bail!("only a leaper's board can be edited")
    }
}

/// The browser gives the engine one thread.
pub(crate) fn one_thread() -> Settings {
    Settings { threads: Some(1), ..Settings::default() }
}

/// As in "1 move" and "2 moves".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
