//! Names and messages from outside, made fit to stand in our reports.

/// `text` on one line, with nothing that steers a terminal or that XML cannot hold.
pub(crate) fn printable(text: &str) -> String {
    let is_unfit = |letter: char| {
        // Line separators, marks that reorder text, and two that are no characters.
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unfit, " ").trim_end().into()
}

/// The same, where Markdown makes nothing of it: in a table's cell, or at the start of a line.
#[cfg(all(feature = "leaper", feature = "paint"))]
pub(crate) fn in_markdown(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let before = text[..at].trim_start();
        let is_live = match letter {
            // These begin an item of a list.
            '-' | '+' => before.is_empty(),
            ')' => before.bytes().all(|digit| digit.is_ascii_digit()),
            '.' => before.bytes().all(|digit| digit.is_ascii_digit()) || before.ends_with("www"),
            ',' | '(' | '/' | '\'' | '"' | '?' | ';' | '%' => false,
            _ => letter.is_ascii_punctuation(),
        };
        escaped.extend(is_live.then_some('\\'));
        escaped.push(letter);
    }
    escaped
}

#[cfg(test)]
#[cfg(all(feature = "leaper", feature = "paint"))]
mod tests {
    use super::*;

    #[test]
    fn markdown_is_escaped_and_ordinary_names_are_left_alone() {
        for name in ["CP-SAT", "frogbit (avx2)", "solve, mid-game of 12", "v1.2"] {
            assert_eq!(in_markdown(name), name);
        }
        for (name, escaped) in [
            (r"a\|b", r"a\\\|b"),
            ("![x](http://y)", r"\!\[x\](http\://y)"),
            ("<b>*_`&", r"\<b\>\*\_\`\&"),
            ("- www.x", r"\- www\.x"),
            ("1. # a\nb\x1b", "1\\. \\# a b"),
        ] {
            assert_eq!(in_markdown(name), escaped);
        }
    }
}
