//! The words round a tour: its title, its header, and the labels of its rows or entries.

use frogbit_engine::board::{Size, numbered_lines};

use super::tokens::{Token, tokens};

/// What the header of a table of cells may call a column.
const COLUMN_NAMES: [&str; 20] = [
    "row", "rows", "col", "cols", "column", "columns", "r", "c", "x", "y", "i", "j", "n", "file",
    "rank", "cell", "square", "move", "step", "index",
];
/// Labels are looked for among so many tokens.
const SAMPLE: usize = 1 << 10;

/// What a line before the first cell is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    /// A header, or a title that no cell could have turned into.
    Certain,
    /// A line that may be a title, or may hold a cell, whole or damaged.
    Doubtful,
}

/// The words that stand beside the cells, such as `Move` or `pos`.
pub(super) struct Labels<'a> {
    /// In the order in which they first come.
    pub(super) words: Vec<&'a str>,
    /// Whether each row of a grid begins with its letter, and whether it ends with it.
    row_letters: [bool; 2],
    size: Size,
}

impl<'a> Labels<'a> {
    /// A label is a word that comes again and again, at `least` so many times.
    pub(super) fn of(text: &'a str, size: Size, least: usize) -> Self {
        let mut counts = Vec::<(&str, usize)>::new();
        let sample = numbered_lines(text).flat_map(|(_, line)| tokens(line, size)).take(SAMPLE);
        for word in
            sample.filter_map(Token::word).filter(|word| word.chars().all(char::is_alphabetic))
        {
            match counts.iter_mut().find(|(known, _)| *known == word) {
                Some((_, count)) => *count += 1,
                None => counts.push((word, 1)),
            }
        }
        counts.retain(|&(_, count)| count >= least);
        let row_letters = [0, 1].map(|side| {
            let letters: Vec<_> = numbered_lines(text)
                .filter_map(|(_, line)| Some(end_letter(line, side)?.0))
                .collect();
            let alphabet = (b'a'..=b'z').take(size.rows() as usize);
            letters.len() == size.rows() as usize
                && (alphabet.clone().eq(letters.clone()) || alphabet.eq(letters.into_iter().rev()))
        });
        Self { words: counts.into_iter().map(|(word, _)| word).collect(), row_letters, size }
    }

    /// `line` without the letter of its row, or nothing if it holds only the letters of the columns.
    pub(super) fn strip<'t>(&self, line: &'t str) -> &'t str {
        let sides = (0..2).filter(|&side| self.row_letters[side]);
        let rest =
            sides.fold(line, |line, side| end_letter(line, side).map_or(line, |(_, rest)| rest));
        if is_row_of_files(line) { "" } else { rest }
    }

    fn other_words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let words = tokens(text, self.size).filter_map(Token::word);
        words.filter(|word| !self.words.contains(word)).take(SAMPLE).collect()
    }

    pub(super) fn values(&self, text: &str) -> usize {
        let is_value = |token: &Token| matches!(token, Token::Number(_) | Token::Square(_));
        tokens(text, self.size).filter(is_value).take(SAMPLE).count()
    }

    /// The list that follows a name such as `path =` or `Tour:`, if `line` is that.
    pub(super) fn after_name<'t>(&self, line: &'t str) -> Option<&'t str> {
        let (name, _) = line.split_once([':', '='])?;
        let rests = [&line[name.len() + 1..], line.rsplit([':', '=']).next()?];
        let is_list = |rest: &&str| {
            let has_name = !self.other_words(&line[..line.len() - rest.len()]).is_empty();
            let opens_list = rest.trim_start().starts_with('[');
            has_name && self.other_words(rest).is_empty() && (self.values(rest) > 2 || opens_list)
        };
        rests.into_iter().find(is_list)
    }

    /// What kind of heading `line` is, if it is one. A line of short words is none, since one wrong
    /// letter in a cell makes such a word.
    pub(super) fn heading(&self, line: &str) -> Option<Heading> {
        let (words, values) = (self.other_words(line), self.values(line));
        let is_header = |word: &&str| {
            COLUMN_NAMES.contains(&word.to_lowercase().as_str()) || word.parse::<Size>().is_ok()
        };
        let is_long = |word: &&str| {
            word.chars().filter(|mark| mark.is_alphabetic()).count() >= 3
                || word.chars().all(|mark| mark.is_alphabetic() && !mark.is_ascii())
        };
        let mut long = words.iter().copied().filter(is_long);
        // R names its columns V1, V2 and so on.
        let marks = line.chars().filter(|mark| mark.is_alphanumeric());
        let is_from_r = marks.take(4).eq("V1V2".chars());
        let is_spreadsheet_error =
            |word: &&str| ['!', '?'].iter().any(|end| line.contains(&format!("#{word}{end}")));
        if is_from_r || values == 0 && !words.is_empty() && words.iter().all(is_header) {
            return Some(Heading::Certain);
        }
        let first = long.next().filter(|_| !words.iter().any(is_spreadsheet_error))?;
        // A title that names a cell may give the start, which the list then leaves out.
        let is_prose = long.any(|word| word != first) && values == 0;
        Some(if is_prose { Heading::Certain } else { Heading::Doubtful })
    }
}

/// Whether a header, or the labels of each entry, put the column before the row.
pub(super) fn names_column_first(text: &str) -> bool {
    let lower = text.to_lowercase();
    lower.find("col").zip(lower.find("row")).is_some_and(|(col, row)| col < row)
}

/// The lone letter at the start of a row of numbers, or on `side` 1 at its end, and the rest of it.
fn end_letter(line: &str, side: usize) -> Option<(u8, &str)> {
    let line = line.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != '#');
    let (letter, rest, beside) = match line.as_bytes() {
        [letter, beside, ..] if side == 0 => (letter, line.get(1..)?, beside),
        [.., beside, letter] => (letter, line.get(..line.len() - 1)?, beside),
        _ => return None,
    };
    let is_lone = letter.is_ascii_alphabetic() && !beside.is_ascii_alphanumeric();
    (is_lone && rest.contains(|mark: char| mark.is_ascii_digit()))
        .then(|| (letter.to_ascii_lowercase(), rest))
}

/// Whether `line` is the labels `a b c ...` above or below a grid.
fn is_row_of_files(line: &str) -> bool {
    let letters = || line.bytes().filter(u8::is_ascii_alphanumeric);
    letters().zip((b'a'..=b'z').cycle()).all(|(letter, file)| letter.to_ascii_lowercase() == file)
        && letters().count() > 1
}
