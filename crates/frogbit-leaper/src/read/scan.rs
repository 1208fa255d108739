//! Taking the numbers and squares out of a tour's text, and leaving its punctuation and headings.

use frogbit_engine::board::{Cell, Size, numbered_lines};

use crate::{Error, Notation};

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

enum Token<'a> {
    Number(u32),
    Square(Cell),
    Open,
    Close,
    Word(&'a str),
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

fn tokens(line: &str, size: Size) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(mark) = line[at..].chars().next() {
            let (rest, before) = (&line[at..], &line[..at]);
            let is_sign = matches!(mark, '-' | '−')
                && rest[mark.len_utf8()..].starts_with(|next: char| next.is_ascii_digit())
                && !before.ends_with(|last: char| last.is_alphanumeric() || last == ')');
            let label = r_label(rest);
            let text = if mark.is_alphanumeric() || is_sign {
                word(rest)
            } else {
                label.unwrap_or(&rest[..mark.len_utf8()])
            };
            at += text.len();
            return Some(match mark {
                _ if label.is_some() || ["array", "np", "int64", "matrix"].contains(&text) => {
                    continue;
                }
                '[' | '(' | '{' => Token::Open,
                // The brackets of `np.int64(3)` hold no row.
                ')' if before
                    .trim_end_matches(|last: char| last.is_ascii_digit())
                    .ends_with("64(") =>
                {
                    continue;
                }
                ']' | ')' | '}' => Token::Close,
                _ if mark.is_alphanumeric() || is_sign => {
                    value(text, size).unwrap_or(Token::Word(text))
                }
                _ => continue,
            });
        }
        None
    })
}

/// The first word of `text`. A decimal point stays in its number.
fn word(text: &str) -> &str {
    let is_end = |&(at, mark): &(usize, char)| {
        !(mark.is_alphanumeric()
            || mark == '.' && text[at + 1..].starts_with(|next: char| next.is_ascii_digit()))
    };
    &text[..text.char_indices().skip(1).find(is_end).map_or(text.len(), |(at, _)| at)]
}

/// The `[1,]` or `[,1]` with which R labels a matrix, if `text` begins with one.
fn r_label(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('[')?;
    let rest = inner.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ',');
    let inner = &inner[..inner.len() - rest.len()];
    let is_label = inner.matches(',').count() == 1 && inner.trim_matches(',').len() < inner.len();
    (is_label && rest.starts_with(']')).then(|| &text[..inner.len() + 2])
}

fn value<'a>(word: &str, size: Size) -> Option<Token<'a>> {
    let whole =
        word.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    if let Ok(number) = whole.map_or(word, |(whole, _)| whole).parse() {
        return Some(Token::Number(number));
    }
    // A letter before the file names the piece.
    let has_piece = match word.as_bytes() {
        [piece, file, ..] if piece.is_ascii_alphabetic() && file.is_ascii_alphabetic() => {
            size.cols() <= 26 || piece.is_ascii_uppercase() && file.is_ascii_lowercase()
        }
        _ => false,
    };
    let cell = Notation::square(&word[has_piece.into()..], size)?;
    (cell.col < size.cols().max(26).saturating_mul(2)).then_some(Token::Square(cell))
}
