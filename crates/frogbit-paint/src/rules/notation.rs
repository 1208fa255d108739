//! Reading a game as people publish it.

use std::str::FromStr;

use frogbit_engine::board::{Direction, numbered_lines};

use crate::{Game, ParseError};

const SEPARATORS: &str = ",;\"'`“”‘’[]-–—>→";

impl FromStr for Game {
    type Err = ParseError;

    /// Reads letters in either case, perhaps numbered, after a title or a label and before a full
    /// stop. White space, commas, hyphens, quotes and square brackets mean nothing.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_end_matches(is_separator);
        let (mut reader, mut has_words) = (Reader::default(), false);
        for (line, text) in numbered_lines(text.strip_suffix('.').unwrap_or(text)) {
            let heading = if reader.moves.is_empty() { heading(text) } else { "" };
            has_words |= !heading.is_empty();
            reader.read(line, heading.chars().count(), &text[heading.len()..])?;
        }
        if has_words && reader.moves.is_empty() {
            Err(ParseError::OnlyWords)
        } else {
            Ok(reader.moves.into())
        }
    }
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || SEPARATORS.contains(mark)
}

/// The part of `line` that is surely no moves: all of a title, a label, or nothing.
fn heading(line: &str) -> &str {
    let label = line.rfind([':', '=']).map_or("", |end| &line[..=end]);
    [line, label].into_iter().find(|text| is_prose(text)).unwrap_or("")
}

/// Whether `text` has a plain word, and none that could be moves, whole or damaged.
fn is_prose(text: &str) -> bool {
    let words = || text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty());
    let others =
        |word: &str| word.chars().filter(|&mark| Direction::from_letter(mark).is_none()).count();
    let is_plain = |word: &str| {
        let (word, others) = (word.to_lowercase(), others(word));
        others >= 2
            && 5 * others >= 2 * word.chars().count()
            && (word.contains(['e', 'i', 'o', 'u', 'y']) || others > 2 && word.contains('a'))
            || word == "game"
    };
    let is_short = |word: &str| word.len() <= 3 && 3 * others(word) >= word.len();
    let after = words().skip(1).chain([""]);
    let is_article = |word: &str, next: &str| word.eq_ignore_ascii_case("a") && is_plain(next);
    words()
        .zip(after)
        .all(|(word, next)| is_plain(word) || is_short(word) || is_article(word, next))
        && words().any(is_plain)
}

#[derive(Default)]
struct Reader {
    moves: Vec<Direction>,
    /// The last number, and the moves before it.
    numbered: Option<(usize, usize)>,
}

impl Reader {
    /// Reads `text`, which begins after `skipped` characters of its line.
    fn read(&mut self, line: usize, skipped: usize, text: &str) -> Result<(), ParseError> {
        let (mut marks, mut before) = ((skipped + 1..).zip(text.chars()).peekable(), ' ');
        while let Some((column, found)) = marks.next() {
            match Direction::from_letter(found) {
                Some(direction) => self.moves.push(direction),
                None if is_separator(found) => {}
                // A digit that touches a letter may be a misread move, such as 8 for B.
                None if found.is_ascii_digit() && !before.is_alphabetic() => {
                    let mut digits = found.to_string();
                    digits.extend(
                        std::iter::from_fn(|| marks.next_if(|(_, mark)| mark.is_ascii_digit()))
                            .map(|(_, digit)| digit),
                    );
                    let is_punctuated = marks.next_if(|(_, mark)| ".):".contains(*mark)).is_some();
                    if !is_punctuated && marks.peek().is_some_and(|(_, mark)| mark.is_alphabetic())
                    {
                        return Err(ParseError::NotAMove { line, column, found });
                    }
                    if !digits.parse().is_ok_and(|number| self.takes(number, is_punctuated)) {
                        return Err(ParseError::Misnumbered {
                            line,
                            column,
                            expected: self.moves.len() + 1,
                        });
                    }
                }
                None => return Err(ParseError::NotAMove { line, column, found }),
            }
            before = found;
        }
        Ok(())
    }

    /// Whether `number` can come here: as that of the next move, or of the next group of moves.
    fn takes(&mut self, number: usize, is_punctuated: bool) -> bool {
        let played = self.moves.len();
        match self.numbered.replace((number, played)) {
            None => number == played + 1 || number == 0 && played == 0,
            Some((last, then)) => {
                played > then
                    && (number == last + played - then || is_punctuated && number == last + 1)
            }
        }
    }
}
