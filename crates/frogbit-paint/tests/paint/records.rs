//! The games in the manual really win, in the number of moves that it says.

use crate::{blank, game};

#[test]
fn the_record_games_replay() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/records.md"))
            .unwrap();
    let rows: Vec<Vec<_>> = page
        .lines()
        .map(|line| line.split('|').map(|cell| cell.trim().trim_matches('`')).collect::<Vec<_>>())
        .filter(|cells| cells.len() == 8 && cells[3].parse::<usize>().is_ok())
        .collect();
    assert_eq!(rows.len(), 18);
    for row in rows {
        let (size, start, length, moves) = (row[1], row[2], row[3], game(row[6]));
        assert_eq!(blank(size, start).verify(&moves), Ok(()), "{size}");
        assert_eq!(moves.len().to_string(), length, "{size}");
    }
}
