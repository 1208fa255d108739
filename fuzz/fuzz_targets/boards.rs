//! Board files of the jumping frog game, of leapers and of the swap.

#![no_main]

use frogbit::paint::Position;
use frogbit::swap::{self, Swap};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        let plain = position.to_string();
        for delimiter in ["", ",", ";", "\t"] {
            let row =
                |row: &str| Vec::from_iter(row.chars().map(String::from)).join(delimiter) + "\n";
            assert_eq!(plain.lines().map(row).collect::<String>().parse().as_ref(), Ok(&position));
        }
    }
    if let Ok(board) = text.parse::<frogbit::leaper::Board>() {
        assert_eq!(board.to_text().parse().as_ref(), Ok(&board));
    }
    if let Ok(board) = text.parse::<Swap>() {
        let mut settings = frogbit_fuzz::alone();
        settings.limits.nodes = Some(2000);
        if let Some(moves) = swap::solve(&board, &settings).outcome.game() {
            board.replay(moves, |_, _, _| {}).unwrap();
        }
    }
});
