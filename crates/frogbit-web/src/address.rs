//! The part of the page's address after `#`, which holds the board and the game.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use frogbit::leaper::Notation;
use frogbit::{Cell, Size};
use serde::{Deserialize, Serialize};

const MAX_SIDE: u32 = 50;

/// An empty field has its default. Unknown fields are ignored, since other sites add their own to a link.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Address {
    pub(crate) game: String,
    pub(crate) size: String,
    pub(crate) start: String,
    pub(crate) end: String,
    pub(crate) jumps: String,
    pub(crate) holes: String,
    pub(crate) clues: String,
    pub(crate) closed: String,
    pub(crate) distances: String,
    pub(crate) red: String,
    pub(crate) blue: String,
    pub(crate) backward: String,
    pub(crate) moves: String,
    /// How many of the moves are shown.
    pub(crate) step: String,
}

impl Address {
    /// The address after the user has filled in the `form`. What is not on the form is kept if it still makes sense: holes
    /// and clues while the size stays, and the moves if only a tick has changed.
    pub(crate) fn with_form(&self, form: Self) -> Self {
        let mut next = Self { game: self.game.clone(), ..form };
        if next.size.parse::<Size>().ok() == self.size.parse().ok() {
            next.size = self.size.clone();
            (next.holes, next.clues) = (self.holes.clone(), self.clues.clone());
        } else if let Ok(size) = next.size.parse() {
            for (text, old) in [(&mut next.start, &self.start), (&mut next.end, &self.end)] {
                if text == old && cell(text, size).is_err() {
                    text.clear();
                }
            }
        }
        if next.typed_fields() == self.typed_fields() {
            (next.moves, next.step) = (self.moves.clone(), self.step.clone());
        }
        next
    }

    fn typed_fields(&self) -> [&str; 6] {
        [&self.size, &self.start, &self.end, &self.jumps, &self.red, &self.blue]
    }
}

/// Gives a field its `default` if it is empty.
pub(crate) fn or_default<'a>(text: &'a mut String, default: &str) -> &'a str {
    *text = if text.trim().is_empty() { default } else { text.trim() }.into();
    text
}

pub(crate) fn size(text: &mut String, default: &str) -> Result<Size> {
    let size: Size = or_default(text, default).parse().context("size")?;
    ensure!(
        size.rows().max(size.cols()) <= MAX_SIDE,
        "size: the page's limit is {MAX_SIDE} cells a side"
    );
    Ok(size)
}

/// A cell of the board, as `ROW,COL` or as a square such as `a1`.
pub(crate) fn cell(text: &str, size: Size) -> Result<Cell> {
    let cell = Notation::square(text, size).map_or_else(|| text.parse(), Ok)?;
    ensure!(size.contains(cell), "{text} is off the {size} board");
    Ok(cell)
}

pub(crate) fn flag(name: &str, text: &str) -> Result<bool> {
    ensure!(["", "yes"].contains(&text), "{name}: it is yes, or left out");
    Ok(!text.is_empty())
}

/// The words of a list such as `1,2 0, 3`, where a space beside a comma parts nothing.
pub(crate) fn words(text: &str) -> Vec<String> {
    let tight = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    tight.split_whitespace().map(String::from).collect()
}

pub(crate) fn list<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    words(text).iter().map(|word| word.parse()).collect()
}

pub(crate) fn spaced(words: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(words.into_iter().map(|word| word.to_string())).join(" ")
}

/// The whole numbers in a pasted `text`, whatever brackets and commas part them. It is `None` if there is anything else.
pub(crate) fn numbers(text: &str) -> Option<Vec<u32>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;[]()".contains(mark));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
