//! Suites of tours.

use frogbit::leaper::{Leaper, Tours};

use super::seeded::{size, suite};
use crate::Instance;

/// Open knight's tours from every start of 6x6 and 8x8, and from the corner of 100x100.
pub fn knights() -> Vec<Instance<Tours>> {
    let board = |(side, starts)| {
        let size = size(side, side);
        size.cells().take(starts).map(move |start| {
            let problem =
                Tours::new(&Leaper::knight(), size).and_then(|tours| tours.starting_on(start));
            Instance {
                name: format!("knight {size} {start}"),
                group: size.to_string(),
                problem: problem.expect("a small board"),
            }
        })
    };
    [(6, 36), (8, 64), (100, 1)].into_iter().flat_map(board).collect()
}

/// Open and closed tours of up to 200 cells, with one or two jumps of up to 4,4.
pub fn tours(seed: u64) -> Vec<Instance<Tours>> {
    suite(seed, |draw| {
        let size = Some(draw.size(3..=20)).filter(|size| size.area() <= 200)?;
        let jumps = (0..draw.among(1..=2)).map(|_| (draw.among(0..=4), draw.among(1..=4)));
        let open = Tours::new(&Leaper::new(jumps).ok()?, size).ok()?;
        let problem = if draw.among(0..=1) == 1 { open.closed() } else { open };
        Some(Instance { name: problem.to_string(), group: size.to_string(), problem })
    })
}
