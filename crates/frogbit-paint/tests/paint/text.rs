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

#[test]
fn boards_are_read_as_spreadsheets_save_them() {
    let position = "@..#\n.#.#\n....\n#..#".parse::<Position>().unwrap();
    let saved = "@,.,.,#\n.,#,.,#\n.,.,.,.\n#,.,.,#\n";
    let each_line = |change: fn(&str) -> String| saved.lines().map(change).collect::<String>();
    for text in [
        saved.into(),
        each_line(|line| format!("\"{}\"\r", line.replace(',', "\",\""))),
        each_line(|line| format!(",{line},\r\n")),
        each_line(|line| format!("{},\n,\n", line.replace(',', ""))),
        format!(",,,\n{saved},,,\n"),
    ] {
        for delimiter in [",", ";", "\t"] {
            let text = text.replace(',', delimiter);
            assert_eq!(text.parse().as_ref(), Ok(&position), "{text:?}");
        }
    }
    assert_eq!("@..#\t\n\t.#.#\n\t\t....\n#..#".parse(), Ok(position));
}

#[test]
fn an_empty_cell_is_refused_by_its_row_and_column() {
    for (text, place) in [
        ("@,,,#\n,#,,#\n,,,\n#,,,#", "row 1, column 2"),
        ("@,,\n,#,\n,,#", "row 1, column 2"),
        ("\n@,.,\n\n,.,#", "row 2, column 3"),
        ("@,.\n,\n.,.", "row 2, column 1"),
    ] {
        for delimiter in [",", ";", "\t"] {
            let error = text.replace(',', delimiter).parse::<Position>().unwrap_err().to_string();
            assert!(error.starts_with(&format!("{place}: the cell is empty")), "{error}");
        }
    }
}

#[test]
fn games_are_read_as_people_publish_them() {
    for text in [
        "Bonus answer: ABHC",
        "A shortest game of the 4x4 board\n\nABHC.",
        "Start: 0,0\nMoves (11):\n  a-b-h-c.\n",
        "moves = \"ABHC\"",
        "1. A 2. B 3. H 4. C",
        "1) AB\n2) HC",
        "0,A\n1,B\n2,H\n3,C",
        "A -> B -> H -> C",
    ] {
        assert_eq!(game(text).to_string(), "ABHC", "{text:?}");
    }
}

#[test]
fn a_line_that_might_be_damaged_moves_is_never_skipped() {
    for text in [
        "ABXC\nABHC",
        "abxc dbef\nABHC",
        "XXXX\nABHC",
        "Solution ABHC\nABHC",
        "Solution a b\nABHC",
        "Answer: ABXC\nABHC",
        "ABHC: ABHC",
        "AB\nsome words\nHC",
        "A8HC",
        "1BHC",
        "AB.HC",
        "1. A 2. B 4. C",
        "1. A 2. 3. H",
        "only some words",
    ] {
        assert!(text.parse::<Game>().is_err(), "{text:?}");
    }
}
