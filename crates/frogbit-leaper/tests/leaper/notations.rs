//! Tours as people publish them.

use frogbit_engine::board::Cell;
use frogbit_engine::{Outcome, Settings};
use frogbit_leaper::{Error, Flaw, Leaper, Notation, tour};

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

/// A line for each move, with the cell that it leaves and the one that it lands on.
fn moves(cells: &[[u32; 2]], name: fn([u32; 2]) -> String) -> String {
    cells.windows(2).map(|step| format!("{} -> {}\n", name(step[0]), name(step[1]))).collect()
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
        (list(cells, |place, row, col| format!("Move {place}: {}\n", square(row, col))), "d1"),
        (moves(cells, |[row, col]| square(row, col)), "d1"),
        (moves(cells, |[row, col]| format!("({row}, {col})")), "2,3"),
        (
            format!("[{}]", list(cells, |_, row, col| format!("pos({}, {}), ", row + 1, col + 1))),
            "3,4",
        ),
        (list(cells, |_, row, col| format!("{{\"col\": {col}, \"row\": {row}}},\n")), "2,3"),
        (list(cells, |_, row, col| format!("{row},{col} ")), "2,3"),
        (format!("[{}]", list(cells, |_, row, col| format!("{}, ", 4 * row + col))), "tour, 11"),
        (list(cells, |place, row, col| format!("{place}. {}\n", 4 * row + col + 1)), "tour, 12"),
        (
            "Solution\n----\n".to_owned()
                + &grid(cells, |row, [a, b, c, d]| format!("{}| {a} {b} {c} {d} |\n", 3 - row))
                + "----\n 1 2 3 4",
            "number 2",
        ),
        (
            "  A B C D\n".to_owned()
                + &grid(cells, |row, [a, b, c, d]| {
                    format!("{} {a} {b} {c} {d}\n", ["A", "B", "C"][row])
                }),
            "number 2",
        ),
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
fn a_list_that_fits_only_when_turned_is_read_so_but_gets_no_verdict() {
    let (tours, mut wrong) = (open(&Leaper::knight(), "3x4"), CELLS);
    wrong.swap(1, 2);
    let lines: [fn(u32, u32, u32) -> String; 2] = [
        |_, row, col| format!("({col}, {row})\n"),
        |_, row, col| format!("{}{} ", ["a", "b", "c"][row as usize], col + 1),
    ];
    for line in lines {
        assert_eq!(tours.read(&list(&CELLS, line)).unwrap().cells, CELLS.map(Cell::from));
        assert!(matches!(tours.read(&list(&wrong, line)), Err(Error::Unclear(_))));
    }
}

#[test]
fn there_is_no_verdict_where_the_notation_or_a_skipped_line_is_in_doubt() {
    let tours = open(&Leaper::knight(), "3x4");
    let pairs = list(&CELLS[1..], |_, row, col| format!("{row},{col}\n"));
    let squares = list(&CELLS[1..], |_, row, col| square(row, col) + "\n");
    let mut broken = moves(&CELLS, |[row, col]| square(row, col));
    broken.replace_range(9..11, "a1");
    for (text, cause) in [
        ("0 1 2 3 4 5 6 7 8 9 11 10".into(), "the notation is unclear"),
        ("1 0 3 2 1 1 0 3 3 2".into(), "the notation is unclear"),
        (broken, "move 2 does not begin where move 1 ends"),
        (format!("l,O\n{pairs}"), "line 1: \"l\""),
        (format!("#N/A\n{pairs}"), "line 1: \"N\""),
        (format!("#REF!,0\n{pairs}"), "line 1: \"REF\""),
        (
            format!("row,col\nNaN,NaN\n{pairs}"),
            "line 2: \"NaN,NaN\" may be a title or a damaged cell",
        ),
        (format!("one,0\n{pairs}"), "line 1: \"one,0\" may be"),
        (format!("aZ\n{squares}"), "line 1: \"aZ\""),
        (format!("2\n{squares}"), "may be a damaged square"),
        (pairs.replacen('\n', "\nnan\n", 7), "\"nan\" is neither"),
    ] {
        let error = tours.read(&text).expect_err(&text).to_string();
        assert!(error.contains(cause), "{error}\n{text}");
    }
    for heading in ["row,col", "x,y", "A short knight's tour"] {
        let written = tours.read(&format!("{heading}\n{pairs}")).unwrap();
        assert!(matches!(written.verify(&tours), Err(Flaw::Missing(1, _))));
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

#[test]
fn a_tour_that_one_likely_slip_would_mend_gets_no_verdict() {
    let tours = open(&leaper(&[(0, 1)]), "3x3");
    let from = |row, col| tours.clone().starting_on(Cell::new(row, col)).unwrap();
    let (rest, from_below) = ("0,1\n0,0\n1,0\n1,1\n1,2\n2,2\n2,1\n2,0", "0 3 6 7 8 5 2 1 4");
    for (tours, text, cause) in [
        (&tours, format!("The tour starts at (0, 2)\n{rest}"), "may be a title"),
        (&tours, "Tour from c3: b3 a3 a2 b2 c2 c1 b1 a1".into(), "may be a title"),
        (&tours, format!("3 3\n0,2\n{rest}"), "may be a header"),
        (&from(2, 0), format!("x,y\n0,2\n{rest}"), "if x is the column"),
        (&from(2, 0), from_below.into(), "from the bottom row"),
        (&tours, "0\n1\n0\n0\n1\n0".into(), "the notation is unclear"),
    ] {
        let error = tours.read(&text).expect_err(&text).to_string();
        assert!(error.contains(cause), "{error}\n{text}");
    }
    let wrapped = tours.read("0 3 6\n7 8 5\n2 1 4").unwrap();
    assert_eq!((wrapped.verify(&tours), wrapped.notation), (Ok(8), Notation::Numbers { first: 0 }));
}
