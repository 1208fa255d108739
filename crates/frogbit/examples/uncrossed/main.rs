//! Finds a longest knight's path that never crosses itself, and prints its number of jumps and then its cells.
//!
//!     cargo run --release -p frogbit --example uncrossed -- SIDE [SECONDS]
//!
//! It stops as soon as the path is proven longest, or else after the seconds. By default there is no limit up to 7x7,
//! and a larger board, whose proof is far dearer, gets a tenth of a second.

mod rules;

use std::error::Error;
use std::time::Duration;

use frogbit::{Outcome, Puzzle, Search};

use self::rules::Uncrossed;

fn main() -> Result<(), Box<dyn Error>> {
    let side = std::env::args().nth(1).map_or(Ok(7), |side| side.parse())?;
    let time = match std::env::args().nth(2) {
        Some(seconds) => Duration::try_from_secs_f64(seconds.parse()?)?,
        None if side <= 7 => Duration::MAX,
        None => Duration::from_millis(100),
    };
    println!("{}", answer(side, time)?);
    Ok(())
}

fn answer(side: usize, time: Duration) -> Result<String, &'static str> {
    match side {
        ..=7 => longest::<2>(side, time),
        8 => longest::<3>(side, time),
        _ => longest::<14>(side, time),
    }
}

fn longest<const N: usize>(side: usize, time: Duration) -> Result<String, &'static str> {
    let puzzle = Uncrossed::<N>::new(side).ok_or("the side must be from 1 to 16")?;
    let report = Search::new(&puzzle)
        .order_with(|step| Uncrossed::crowding(&step.child))
        .time_limit(time)
        .longest();
    let start = report.start.and_then(|number| puzzle.starts().into_iter().nth(number));
    let (Outcome::Solved { game, proven }, Some((mut cell, _))) = (report.outcome, start) else {
        return Err("there was no time for a path");
    };
    let mut text = format!(
        "{} jumps, {}:",
        game.len(),
        if proven { "proven longest" } else { "the longest found" }
    );
    let mut write = |cell| text += &format!(" {},{}", cell / side, cell % side);
    write(cell);
    for jump in game {
        cell = puzzle.landing(cell, jump);
        write(cell);
    }
    Ok(text)
}

/// The lengths are those of OEIS A003192.
#[test]
fn matches_the_published_lengths() {
    for (side, jumps) in [(1, 0), (3, 2), (4, 5), (5, 10), (6, 17)] {
        assert!(
            answer(side, Duration::MAX).unwrap().starts_with(&format!("{jumps} jumps, proven"))
        );
    }
    let puzzle = Uncrossed::<3>::new(8).unwrap();
    let search = Search::new(&puzzle).order_with(|step| Uncrossed::crowding(&step.child));
    assert_eq!(search.node_limit(100_000).longest().score, Some(35));
    assert!(answer(17, Duration::MAX).is_err());
}
