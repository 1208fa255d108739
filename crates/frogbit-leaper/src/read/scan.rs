//! Taking the numbers and squares out of a tour's text, and leaving its punctuation and headings.

use frogbit_engine::board::{Cell, numbered_lines};

use super::headings::{Heading, Labels, names_column_first};
use super::tokens::{Token, tokens};
use crate::{Board, Error};

/// What a text holds.
#[derive(Default)]
pub(super) struct Scan {
    pub(super) numbers: Vec<u32>,
    /// Where each row of numbers ends. A row is a line, or what a pair of brackets holds.
    pub(super) row_ends: Vec<u32>,
    pub(super) squares: Vec<Cell>,
    /// Whether a header puts the column before the row.
    pub(super) columns_first: bool,
    /// Whether a header has an `x`, which some take for the row and some for the column.
    pub(super) has_axes: bool,
    /// The commas that stand between two digits, as in `3,4`.
    pub(super) tight_commas: usize,
    /// The last line that was passed over but may be a damaged cell, and its start.
    doubtful_title: Option<(usize, String)>,
    /// Each label, and how often it stands among the cells.
    labels: Vec<(String, usize)>,
}

impl Scan {
    /// For a whole tour, in which a label stands beside half the cells, or 16 times.
    pub(super) fn of(text: &str, board: &Board) -> Result<Self, Error> {
        Self::with_labels(text, board, (board.len() / 2).clamp(3, 16))
    }

    /// For any text in which a label comes at `least` so many times.
    pub(super) fn with_labels(text: &str, board: &Board, least: usize) -> Result<Self, Error> {
        let (labels, mut open_brackets) = (Labels::of(text, board.size(), least), 0usize);
        let mut scan = Self {
            columns_first: names_column_first(&labels.words.join(" ")),
            labels: labels.words.iter().map(|&word| (word.into(), 0)).collect(),
            ..Self::default()
        };
        for (line, text) in numbered_lines(text) {
            let (text, before) = (labels.strip(text), scan.numbers.len());
            let has_begun = before > 0 || !scan.squares.is_empty();
            let text = if has_begun { text } else { scan.after_heading((line, text), &labels) };
            for token in tokens(text, board.size()) {
                match token {
                    Token::Number(number) => scan.numbers.push(number),
                    Token::Square(cell) => scan.squares.push(cell),
                    Token::Open => open_brackets += 1,
                    Token::Close => {
                        open_brackets = open_brackets.saturating_sub(1);
                        scan.end_row();
                    }
                    Token::Word(word) => {
                        match scan.labels.iter_mut().find(|(label, _)| label == word) {
                            Some((_, count)) => *count += 1,
                            None => return Err(Error::Word { line, word: excerpt(word) }),
                        }
                    }
                }
            }
            let is_tight = |marks: &&[u8]| matches!(marks, [b'0'..=b'9', b',', b'0'..=b'9']);
            scan.tight_commas += text.as_bytes().windows(3).filter(is_tight).count();
            // Indented JSON gives each number a line.
            if open_brackets == 0 || scan.numbers.len() > before + 1 {
                scan.end_row();
            }
        }
        scan.end_row();
        Ok(scan)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let starts = std::iter::once(&0).chain(&self.row_ends);
        starts.zip(&self.row_ends).map(|(&start, &end)| &self.numbers[start as usize..end as usize])
    }

    /// Why a verdict on the so many `cells` that were read could be wrong, if it could: something that
    /// was passed over may have been meant as a cell. A title matters only if the tour `may_lack_first`.
    pub(super) fn doubt(&self, cells: usize, may_lack_first: bool) -> Option<String> {
        let is_stray = |&&(_, count): &&(String, usize)| {
            ![0, self.row_ends.len()].contains(&count) && count.abs_diff(cells) > 1
        };
        if let Some((word, _)) = self.labels.iter().find(is_stray) {
            return Some(format!("{word:?} is neither a cell nor a label that every cell has"));
        } else if !self.squares.is_empty() && !counts(self.numbers.iter().copied()) {
            return Some("the numbers among the squares do not count the moves, so one may be a damaged square".into());
        }
        let (line, title) = self.doubtful_title.as_ref().filter(|_| may_lack_first)?;
        Some(format!(
            "line {line}: {title:?} may be a title or a damaged cell, and without it the tour is short"
        ))
    }

    fn end_row(&mut self) {
        let end = self.numbers.len() as u32;
        if end > self.row_ends.last().copied().unwrap_or(0) {
            self.row_ends.push(end);
        }
    }

    /// What is left of a line before the tour, without a title, a header or a name.
    fn after_heading<'a>(&mut self, (line, text): (usize, &'a str), labels: &Labels) -> &'a str {
        if let Some(list) = labels.after_name(text) {
            let name = &text[..text.len() - list.len()];
            if labels.values(name) > 0 {
                self.doubtful_title = Some((line, excerpt(name.trim())));
            }
            return list;
        }
        let Some(heading) = labels.heading(text) else { return text };
        self.columns_first |= !text.contains(char::is_numeric) && names_column_first(text);
        self.has_axes |=
            text.to_lowercase().split(|mark: char| !mark.is_alphabetic()).any(|word| word == "x");
        if heading == Heading::Doubtful {
            self.doubtful_title = Some((line, excerpt(text.trim())));
        }
        ""
    }
}

/// Whether `numbers` count up from 0 or 1.
pub(super) fn counts(numbers: impl Iterator<Item = u32> + Clone) -> bool {
    (0..=1).any(|first| numbers.clone().zip(first..).all(|(number, count)| number == count))
}

fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
