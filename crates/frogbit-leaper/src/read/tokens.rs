//! Cutting a line of a tour into numbers, squares, brackets and words.

use frogbit_engine::board::{Cell, Size};

use crate::Notation;

pub(super) enum Token<'a> {
    Number(u32),
    Square(Cell),
    Open,
    Close,
    Word(&'a str),
}

impl<'a> Token<'a> {
    pub(super) fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub(super) fn tokens(line: &str, size: Size) -> impl Iterator<Item = Token<'_>> {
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
