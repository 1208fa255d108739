//! Solves the 15-puzzle in the fewest moves.
//!
//!     cargo run --release -p frogbit --example fifteen -- [--lanes] TILE...
//!
//! The 16 tiles are in reading order, with 0 for the gap. In the goal each is on its own number.

mod lanes;
mod plain;
mod tiles;

use std::error::Error;

use frogbit::{InLanes, Problem, Search};

use self::tiles::Tiles;

/// Number 12 of Korf's hundred instances (1985). Its shortest solution has 45 moves.
const KORF_12: &str = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, tiles): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--lanes");
    let text = if tiles.is_empty() { KORF_12.into() } else { tiles.join(" ") };
    println!("{}", answer(&text, !flags.is_empty())?);
    Ok(())
}

fn answer(text: &str, in_lanes: bool) -> Result<String, Box<dyn Error>> {
    let tiles: Tiles = text.parse()?;
    // No search would end: 10^13 positions can be reached.
    if !tiles.is_solvable() {
        return Ok("unsolvable, by parity".into());
    }
    if in_lanes {
        shortest(&InLanes::new(lanes::Fifteen(tiles)))
    } else {
        shortest(&plain::Fifteen(tiles))
    }
}

fn shortest(puzzle: &impl Problem) -> Result<String, Box<dyn Error>> {
    let report = Search::new(puzzle).shortest();
    let moves = report.cost.ok_or("the search was stopped")?;
    Ok(format!("{moves} moves, proven shortest, in {} nodes", report.stats.nodes))
}

#[test]
fn matches_the_published_lengths() {
    let korf_9 = "3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0";
    let swapped = "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15";
    for (tiles, start) in [(KORF_12, "45 moves"), (korf_9, "46 moves"), (swapped, "unsolvable")] {
        assert!(
            [false, true]
                .iter()
                .all(|&in_lanes| answer(tiles, in_lanes).unwrap().starts_with(start))
        );
    }
    assert!(answer("1 2 3", false).is_err());
}
