//! Taking the numbers and squares out of a tour's text, and leaving its punctuation and headings.

use frogbit_engine::board::{Cell, Size, numbered_lines};

use super::tokens::{Token, tokens};
use crate::Error;

/// What a text holds.
#[derive(Default)]
pub(super) struct Scan {
    pub(super) numbers: Vec<u32>,
    /// Where each row of numbers ends. A row is a line, or what a pair of brackets holds.
    pub(super) row_ends: Vec<usize>,
    pub(super) squares: Vec<Cell>,
    /// Whether a header puts the column before the row.
    pub(super) columns_first: bool,
    open_brackets: usize,
}

impl Scan {
    pub(super) fn of(text: &str, size: Size) -> Result<Self, Error> {
        let mut scan = Self::default();
        for (line, text) in numbered_lines(text).filter(|(_, text)| !is_row_of_files(text)) {
            let has_begun = !(scan.numbers.is_empty() && scan.squares.is_empty());
            let text = if has_begun { text } else { scan.after_heading(text, size) };
            let before = scan.numbers.len();
            for token in tokens(text, size) {
                match token {
                    Token::Number(number) => scan.numbers.push(number),
                    Token::Square(cell) => scan.squares.push(cell),
                    Token::Open => scan.open_brackets += 1,
                    Token::Close => {
                        scan.open_brackets = scan.open_brackets.saturating_sub(1);
                        scan.end_row();
                    }
                    Token::Word(word) => {
                        return Err(Error::Word { line, word: word.chars().take(40).collect() });
                    }
                }
            }
            // Indented JSON gives each number a line.
            if scan.open_brackets == 0 || scan.numbers.len() > before + 1 {
                scan.end_row();
            }
        }
        scan.end_row();
        Ok(scan)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let starts = std::iter::once(&0).chain(&self.row_ends);
        starts.zip(&self.row_ends).map(|(&start, &end)| &self.numbers[start..end])
    }

    fn end_row(&mut self) {
        if self.numbers.len() > self.row_ends.last().copied().unwrap_or(0) {
            self.row_ends.push(self.numbers.len());
        }
    }

    /// What is left of a line before the tour, without a title, a header or a label.
    fn after_heading<'a>(&mut self, line: &'a str, size: Size) -> &'a str {
        let words = |text| {
            tokens(text, size)
                .filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None })
        };
        let values = |text| {
            tokens(text, size)
                .filter(|token| matches!(token, Token::Number(_) | Token::Square(_)))
                .count()
        };
        let rest = line.rsplit([':', '=']).next().unwrap_or(line);
        let has_label = words(&line[..line.len() - rest.len()]).next().is_some();
        let opens_list = rest.trim_start().starts_with('[');
        if has_label && words(rest).next().is_none() && (values(rest) > 2 || opens_list) {
            return rest;
        }
        let lower = line.to_lowercase();
        self.columns_first |= values(line) == 0
            && lower.find("col").zip(lower.find("row")).is_some_and(|(col, row)| col < row);
        // A short word among numbers may be a damaged one. R names its columns V1, V2 and so on.
        let is_title = words(line).any(|word| {
            word.chars().filter(|mark| mark.is_alphabetic()).count() >= 3 || values(line) == 0
        });
        if is_title || lower.replace(|mark: char| !mark.is_alphanumeric(), "").starts_with("v1v2") {
            ""
        } else {
            line
        }
    }
}

/// Whether `line` is the labels `a b c ...` above or below a grid.
fn is_row_of_files(line: &str) -> bool {
    let letters = || line.bytes().filter(u8::is_ascii_alphanumeric);
    letters().zip((b'a'..=b'z').cycle()).all(|(letter, file)| letter.to_ascii_lowercase() == file)
        && letters().count() > 1
}
