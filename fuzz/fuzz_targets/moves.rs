//! Any text that reads as a game can be checked, and reads back from its own letters.

#![no_main]

use frogbit::paint::{Game, bench::bonus};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        let numbered: String =
            (1..).zip(game.iter()).map(|(number, mv)| format!("{number}. {mv} ")).collect();
        assert!(
            game.is_empty() || format!("Bonus answer: {numbered}.").parse().as_ref() == Ok(&game)
        );
        assert!(bonus().verify(&game).is_err() || game.len() >= 50);
    }
});
