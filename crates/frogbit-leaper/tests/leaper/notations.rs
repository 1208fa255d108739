//! Tours as people publish them.

use frogbit_engine::board::Cell;
use frogbit_engine::{Outcome, Settings};
use frogbit_leaper::{Error, Leaper, Notation, tour};

use crate::{leaper, open};

const CELLS: [[u32; 2]; 12] = [
    [1, 0],
    [0, 2],
    [2, 3],
    [1, 1],
    [0, 3],
    [2, 2],
    [0, 1],
    [2, 0],
    [1, 2],
    [0, 0],
    [2, 1],
    [1, 3],
];

/// The lists that `line` makes of each cell's place, row and column.
fn list(cells: &[[u32; 2]], line: fn(u32, u32, u32) -> String) -> String {
    (1..).zip(cells).map(|(place, &[row, col])| line(place, row, col)).collect()
}

fn grid(cells: &[[u32; 2]], line: fn(usize, [usize; 4]) -> String) -> String {
    let place = |row, col| cells.iter().position(|&cell| cell == [row, col]).unwrap() + 1;
    (0..3).map(|row| line(row as usize, [0, 1, 2, 3].map(|col| place(row, col)))).collect()
}

fn square(row: u32, col: u32) -> String {
    format!("{}{}", char::from(b'a' + col as u8), 3 - row)
}

/// Each text, and what it calls the cell in row 2 and column 3 when that is second.
fn texts(cells: &[[u32; 2]]) -> Vec<(String, &'static str)> {
    let plain = grid(cells, |_, [a, b, c, d]| format!("{a:3}{b:3}{c:3}{d:3}\n"));
    let pairs = list(cells, |_, row, col| format!("{row},{col}\n"));
    let json = list(cells, |_, row, col| format!("  [\n    {row},\n    {col}\n  ],\n"));
    vec![
        (format!("Knight's tour of 3 by 4\n\n{plain}"), "number 2"),
        (format!("3x4\n1 2 3 4\n{plain}"), "number 2"),
        (plain.replace('\n', " "), "number 2"),
        (grid(cells, |_, row| format!("{:?}\n", row.map(|place| place - 1))), "number 1"),
        (format!("array([{}])", grid(cells, |_, row| format!("{row:?},"))), "number 2"),
        (
            grid(cells, |_, [a, b, c, d]| format!("+--+--+\n|{a:02}|{b:02}|{c:02}|{d:02}|\n")),
            "number 2",
        ),
        (
            grid(cells, |row, [a, b, c, d]| format!("{} {a} {b} {c} {d}\n", 3 - row)) + "a b c d",
            "number 2",
        ),
        (
            "A B C D\n".to_owned()
                + &grid(cells, |row, [a, b, c, d]| format!("{a}.0;{b};{c};{d};{row}\n")),
            "number 2",
        ),
        (format!("row,col\n{pairs}"), "2,3"),
        (format!("[\n{json}]"), "2,3"),
        ("col\trow\n".to_owned() + &list(cells, |_, row, col| format!("{col}\t{row}\n")), "2,3"),
        (list(cells, |_, row, col| format!("{} {}\r", row + 1, col + 1)), "3,4"),
        (format!("path = [{}]", list(cells, |_, row, col| format!("({row}, {col}), "))), "2,3"),
        (list(cells, |_, row, col| format!("(np.int64({row}), np.int64({col})), ")), "2,3"),
        (list(cells, |place, row, col| format!("{place}. ({row},{col}) ")), "2,3"),
        (
            " [,1] [,2]\n".to_owned()
                + &list(cells, |place, row, col| format!("[{place},] {row} {col}\n")),
            "2,3",
        ),
        (
            " V1 V2\n".to_owned()
                + &list(cells, |place, row, col| format!("{place} {row} {col}\n")),
            "2,3",
        ),
        (
            "Tour: ".to_owned() + &list(cells, |_, row, col| square(row, col).to_uppercase() + "-"),
            "d1",
        ),
        (list(cells, |place, row, col| format!("{place}.N{} ", square(row, col))), "d1"),
    ]
}

#[test]
fn each_notation_gives_the_same_tour() {
    let tours = open(&Leaper::knight(), "3x4");
    for (text, _) in texts(&CELLS) {
        let written = tours.read(&text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        assert_eq!(written.cells, CELLS.map(Cell::from), "{text}");
        assert_eq!(written.verify(&tours), Ok(11));
    }
}

#[test]
fn a_bad_jump_is_named_in_its_own_notation() {
    let (tours, mut cells) = (open(&Leaper::knight(), "3x4"), CELLS);
    cells.swap(1, 2);
    for (text, name) in texts(&cells) {
        let written = tours.read(&text).unwrap();
        let flaw = written.verify(&tours).unwrap_err().describe(written.notation, tours.size());
        assert!(flaw.contains(&format!("{name}, ")) && flaw.contains("not one jump"), "{flaw}");
    }
}

#[test]
fn other_flaws_are_verdicts_and_damage_is_an_error() {
    let tours = open(&leaper(&[(0, 1)]), "2x3");
    let verdict = |text| {
        let written = tours.read(text).unwrap();
        written.verify(&tours).map_err(|flaw| flaw.describe(written.notation, tours.size()))
    };
    assert_eq!(verdict("a1 b1 c1 c2 b2 a2 a1"), Ok(6));
    assert!(verdict("a1 a2 b2 b1 c1 c2 a1").unwrap_err().contains("not closed"));
    assert!(verdict("a1 a2 a3").unwrap_err().contains("a3, is off the board"));
    assert_eq!(verdict("1 2 3\n6 4 4").unwrap_err(), "number 4 is missing, or stands twice");
    for text in ["0,O\n0,1", "0,0\n0,-1", "0,0\n0,0.5"] {
        assert!(matches!(tours.read(text), Err(Error::Word { .. })), "{text}");
    }
    for text in ["1 2\n4 3\n5 6\n7", "1 2 3\n6 5 4\n7 8 9\n12 11 10", "0,0\n1"] {
        assert!(matches!(tours.read(text), Err(Error::Shape { .. })), "{text}");
    }
}

#[test]
fn what_is_written_reads_back_on_every_small_board_and_a_wide_one() {
    let sizes = (1..=5).flat_map(|rows| (1..=5).map(move |cols| format!("{rows}x{cols}")));
    for size in sizes.chain(["2x800".into()]) {
        let tours = open(&leaper(&[(0, 1)]), &size);
        let Outcome::Solved { game: cells, .. } = tour(&tours, None, &Settings::default()).outcome
        else {
            panic!()
        };
        let numbered = [0, 1].map(|first| [Notation::Cells { first }, Notation::Grid { first }]);
        for &notation in numbered.as_flattened().iter().chain(&[Notation::Algebraic]) {
            let mut text = Vec::new();
            notation.write(&cells, tours.size(), &mut text).unwrap();
            let written = tours.read(str::from_utf8(&text).unwrap()).unwrap();
            assert_eq!(written.cells, cells, "{size} as {notation}");
        }
    }
}
