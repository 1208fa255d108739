//! A suite as a file.

use frogbit::Cell;
use frogbit::board::numbered_lines;
use frogbit::paint::{Game, Position};

use super::paint::{MAX_CELLS, instance};
use crate::{Error, Instance};

/// Reads one position of the jumping frog game from each line: `SIZE [R,C] [MOVES]`, with or
/// without the words `--start` and `--after`, or as the fields of a spreadsheet under an optional
/// header. A `#` begins a comment, unless it begins a spreadsheet's error such as `#N/A`.
pub fn read(text: &str) -> Result<Vec<Instance<Position>>, Error> {
    let (mut instances, mut cells) = (Vec::new(), 0);
    for (line, text) in numbered_lines(text) {
        let (words, comment) = text.split_once('#').unwrap_or((text, ""));
        if let Some(code) = spreadsheet_error(comment) {
            let cause = format!(
                "#{code} is a spreadsheet's error, not a value; for a comment, put a space after #"
            );
            return Err(Error::Line { line, cause });
        }
        let words = words.replace("--start", " ").replace("--after", " ").replace('"', " ");
        let words = words.trim_matches(is_separator);
        if !(words.is_empty() || instances.is_empty() && is_header(words)) {
            let instance = read_line(words)
                .and_then(|(first, after)| {
                    instance(first.board().size(), first.board().frog(), &after)
                })
                .map_err(|cause| Error::Line { line, cause })?;
            cells += instance.problem.board().size().area().max(100);
            instances.push(instance);
        }
        if cells > MAX_CELLS {
            return Err(Error::TooLarge);
        }
    }
    Ok(instances)
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

/// The rest of an error value, if that is what follows a `#`. These are capitals
/// that end in `!` or `?`, or hold a slash, but for a few.
fn spreadsheet_error(after_mark: &str) -> Option<&str> {
    let code = after_mark.split(|mark| is_separator(mark) || mark == '"').next()?;
    let is_capitals = code.contains(char::is_uppercase) && !code.contains(char::is_lowercase);
    let is_marked = code.ends_with(['!', '?']) || code.contains('/');
    let is_other = ["NV", "GETTING_DATA"].contains(&code);
    (is_capitals && is_marked || is_other).then_some(code)
}

/// Every position has a size, and so a digit.
fn is_header(line: &str) -> bool {
    let line = line.to_lowercase();
    ["size", "board"].iter().any(|word| line.starts_with(word)) && !line.contains(char::is_numeric)
}

/// The blank position of a line, and its moves.
pub(crate) fn read_line(line: &str) -> Result<(Position, Game), String> {
    let (size, rest) = line.split_once(is_separator).unwrap_or((line, ""));
    let (start, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let start = start.trim_matches(is_separator);
    let size = size.parse().map_err(|error: frogbit::GeometryError| error.to_string())?;
    let start = if start.is_empty() {
        Cell::default()
    } else {
        start.parse().map_err(|error: frogbit::GeometryError| error.to_string())?
    };
    let after =
        after.parse().map_err(|_| format!("{after:?} is not a list of the moves A to H"))?;
    Ok((Position::new(size, start).map_err(|error| error.to_string())?, after))
}
