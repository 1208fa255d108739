//! Tours in every notation. A verdict can always be put in words, and a valid tour reads back.

#![no_main]

use frogbit::Size;
use frogbit::leaper::{Leaper, Notation, Tours};

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (sides, text) = (u32::from(input.0), input.1);
    let size = Size::new(sides % 4 + 1, [1, 2, 3, 30][sides as usize / 4 % 4]).unwrap();
    let tours = Tours::new(&Leaper::new([(0, 1), (1, 1)]).unwrap(), size).unwrap();
    if let Ok(opening) = tours.read_opening(text) {
        tours.clone().after(&opening.cells).unwrap();
    }
    let Ok(written) = tours.read(text) else { return };
    if let Err(flaw) = written.verify(&tours) {
        return assert!(!flaw.describe(written.notation, size).is_empty());
    }
    let cells = &written.cells[..size.area()];
    assert!(size.cells().all(|cell| cells.contains(&cell)));
    let pairs = [0, 1].map(|first| Notation::Cells { first });
    for notation in pairs.into_iter().chain([Notation::Grid { first: 1 }, Notation::Algebraic]) {
        let mut again = Vec::new();
        notation.write(cells, size, &mut again).unwrap();
        assert_eq!(tours.read(str::from_utf8(&again).unwrap()).unwrap().cells, cells);
    }
});
