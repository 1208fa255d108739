//! Games and boards as people really save them.

use frogbit_paint::{Game, Position};

use crate::{blank, game};

#[test]
fn games_survive_wrapping_case_and_punctuation() {
    for text in [
        "abhc",
        "  \n\n  AB  \r\n\r\n  HC  ",
        "\"ABHC\"",
        "A, B, H, C",
        "['A', 'B', 'H', 'C']",
        "\u{feff}AB\rHC",
    ] {
        assert_eq!(game(text).to_string(), "ABHC", "{text:?}");
    }
    let stray = "AB\n  HXC".parse::<Game>().unwrap_err();
    assert!(stray.to_string().starts_with("line 2, column 4: 'X'"), "{stray}");
}

#[test]
fn boards_survive_indentation_and_blank_lines() {
    let position = blank("3x4", "0,0").after(&game("AC")).unwrap();
    assert_eq!(position.to_string(), "oo#.\n.@..\n.#..\n");
    for text in ["oo#.\r\n.@..\r\n.#..", "\n  O O # .  \n\n  . @ . .\n  . # . .\n\n"] {
        assert_eq!(text.parse().as_ref(), Ok(&position));
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (text, cause) in [
        ("@..\n..\n", "line 2: the board is ragged"),
        ("@.\n.x\n", "line 2, column 2: 'x'"),
        ("..\n..\n", "has 0"),
        ("@.\n.@\n", "has 2"),
        ("\n", "at least one row"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
