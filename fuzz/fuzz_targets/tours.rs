//! Tours, as lines or as JSON.

#![no_main]

use frogbit::leaper::{Leaper, Tours, read_cells};
use frogbit::{Cell, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(cells) = read_cells(text).ok().or(serde_json::from_str::<Vec<Cell>>(text).ok()) else {
        return;
    };
    let king = Leaper::new([(0, 1), (1, 1)]).unwrap();
    let mut sorted = cells.clone();
    sorted.sort();
    // On 2x2 every order of the four cells is a king's tour.
    let size = Size::square(2).unwrap();
    assert_eq!(
        Tours::new(&king, size).unwrap().closed().verify(&cells).is_ok(),
        sorted.into_iter().eq(size.cells())
    );
});
