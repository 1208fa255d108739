//! What the page sends, and what it draws.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use frogbit::Size;
use serde::{Deserialize, Serialize};

const MAX_SIDE: u32 = 50;

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) address: Address,
    pub(crate) action: Action,
}

/// The part of the page's address after `#`, which is all its state. An empty field has its default.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Address {
    pub(crate) game: String,
    pub(crate) size: String,
    pub(crate) start: String,
    pub(crate) jumps: String,
    pub(crate) holes: String,
    pub(crate) closed: String,
    pub(crate) red: String,
    pub(crate) blue: String,
    pub(crate) backward: String,
    pub(crate) moves: String,
    /// How many of the moves are shown.
    pub(crate) step: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Show,
    /// Plays the cell with this number, in reading order.
    Tap(usize),
    /// Plays the move with this letter.
    Key(String),
    /// Makes that cell a hole, or a cell again.
    Hole(usize),
    Undo,
    Picture,
    /// The three searches. The first gives a hint, or says that the position is lost.
    Advise,
    Solve,
    Shortest,
}

#[derive(Serialize)]
pub(crate) struct Square {
    /// What it is, in words that are also its CSS classes.
    pub(crate) kind: &'static str,
    pub(crate) mark: String,
    pub(crate) is_legal: bool,
}

#[derive(Serialize)]
pub(crate) struct View {
    pub(crate) cols: u32,
    pub(crate) squares: Vec<Square>,
    /// The numbers of the cells that a line joins.
    pub(crate) path: Vec<usize>,
    pub(crate) status: String,
    pub(crate) is_won: bool,
}

/// Reads a field, which gets its `default` if it is empty.
pub(crate) fn field<T: FromStr<Err: Into<anyhow::Error>>>(
    name: &str,
    text: &mut String,
    default: &str,
) -> Result<T> {
    *text = if text.trim().is_empty() { default } else { text.trim() }.into();
    text.parse().map_err(Into::into).with_context(|| name.to_owned())
}

pub(crate) fn size(text: &mut String, default: &str) -> Result<Size> {
    let size: Size = field("size", text, default)?;
    ensure!(
        size.rows().max(size.cols()) <= MAX_SIDE,
        "size: the page's limit is {MAX_SIDE} cells a side"
    );
    Ok(size)
}

pub(crate) fn flag(name: &str, text: &str) -> Result<bool> {
    ensure!(["", "yes"].contains(&text), "{name}: it is yes, or left out");
    Ok(!text.is_empty())
}

pub(crate) fn spaced(words: impl IntoIterator<Item = impl ToString>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}
