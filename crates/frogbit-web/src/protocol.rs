//! What the page sends, and what it gets back. Cells are numbered in reading order, from 0.

use serde::{Deserialize, Serialize};

use crate::address::Address;

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) address: Address,
    pub(crate) action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Show,
    /// Plays this cell.
    Tap(usize),
    /// Plays this button of [`View::pad`].
    Press(usize),
    /// Takes the fields of the form.
    Setup(Box<Address>),
    Edit(Edit),
    /// Gives the verdict on a pasted game, and shows as much of it as is legal.
    Check(String),
    Picture,
    /// Searches for a hint, or shows that there is no win.
    Advise,
    Solve,
    Shortest,
}

/// A change of a leaper's board.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edit {
    /// Makes this cell a hole, or a cell again.
    Hole(usize),
    /// Puts a clue on a cell, or takes away the one that is there.
    Clue {
        cell: usize,
        number: String,
    },
    Start(usize),
    End(usize),
    /// Takes the size, the holes and the clues from a board file.
    Board(String),
}

impl Edit {
    /// The cell that was tapped, if one was.
    pub(crate) fn cell(&self) -> Option<usize> {
        match *self {
            Self::Hole(cell) | Self::Clue { cell, .. } | Self::Start(cell) | Self::End(cell) => {
                Some(cell)
            }
            Self::Board(_) => None,
        }
    }
}

#[derive(Default, Serialize)]
pub(crate) struct Square {
    /// What it is, in words that are also its CSS classes.
    pub(crate) kind: String,
    pub(crate) mark: String,
    pub(crate) is_legal: bool,
    /// The letter of the legal move that a tap on it plays.
    pub(crate) letter: Option<char>,
}

impl Square {
    pub(crate) fn new(kind: &str, mark: impl ToString) -> Self {
        Self { kind: kind.into(), mark: mark.to_string(), ..Self::default() }
    }
}

/// One of the directions in which a move may go.
#[derive(Serialize)]
pub(crate) struct Button {
    pub(crate) letter: Option<char>,
    /// Rows down, and columns to the right.
    pub(crate) step: (i32, i32),
    /// The cell that it plays, if that is a legal move.
    pub(crate) cell: Option<usize>,
}

/// The position after some moves.
#[derive(Serialize)]
pub(crate) struct Scene {
    pub(crate) cols: u32,
    pub(crate) squares: Vec<Square>,
    /// The cells that a line joins.
    pub(crate) path: Vec<usize>,
    /// The cell to keep in view.
    pub(crate) focus: Option<usize>,
    pub(crate) status: String,
    pub(crate) is_won: bool,
}

/// All that the page shows of a game.
#[derive(Serialize)]
pub(crate) struct View {
    #[serde(flatten)]
    pub(crate) scene: Scene,
    pub(crate) pad: Vec<Button>,
    pub(crate) address: Address,
    /// The moves that are shown, and all the moves.
    pub(crate) step: usize,
    pub(crate) length: usize,
    /// Whether the move that was just played took the place of later ones.
    pub(crate) drops_moves: bool,
    /// Why the game is shown only up to a bad move.
    pub(crate) flaw: Option<String>,
    pub(crate) verdict: Option<Verdict>,
}

#[derive(Serialize)]
pub(crate) struct Verdict {
    pub(crate) is_valid: bool,
    pub(crate) text: String,
}

/// What a search sends while it runs, and when it ends.
#[derive(Default, Serialize)]
pub(crate) struct News {
    pub(crate) is_last: bool,
    pub(crate) notice: Option<String>,
    pub(crate) is_lost: bool,
    /// The cell of a move that leads to a win.
    pub(crate) hint: Option<usize>,
    /// A game to show in place of the user's.
    pub(crate) found: Option<View>,
    pub(crate) cost: Option<Cost>,
}

#[derive(Serialize)]
pub(crate) struct Cost {
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    /// No game is shorter than this.
    pub(crate) bound: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Reply {
    View(View),
    News(News),
    Picture { svg: String },
    Refusal { error: String },
}

impl Reply {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply holds only text, numbers and lists")
    }
}
