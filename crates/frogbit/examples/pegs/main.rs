//! Counts the wins of English peg solitaire, from an empty centre to one peg there.
//!
//!     cargo run --release -p frogbit --example pegs -- [--lanes]

mod lanes;
mod plain;
mod solitaire;

use std::error::Error;

use frogbit::{InLanes, Search};

use self::solitaire::Solitaire;

fn main() -> Result<(), Box<dyn Error>> {
    let game = Solitaire::english()?;
    let report = match std::env::args().nth(1).as_deref() {
        None => Search::new(&game).count(),
        Some("--lanes") => Search::new(&InLanes::new(game)).count(),
        Some(_) => return Err("the only option is --lanes".into()),
    };
    println!("{} games, counted in {} nodes", report.outcome?, report.stats.nodes);
    Ok(())
}

#[test]
fn the_first_moves_match_the_published_counts() {
    let game = Solitaire::english().unwrap();
    let games = Ok(vec![1, 4, 12, 60, 400, 2960, 24600]);
    assert_eq!(Search::new(&game).perft(6).outcome, games);
    assert_eq!(Search::new(&InLanes::new(game)).perft(6).outcome, games);
}

#[test]
fn merging_mirror_images_keeps_the_count() {
    let plus = ".......\n...x...\n...x...\n.xxxxx.\n...x...\n...x...\n.......".parse().unwrap();
    let game = Solitaire { start: plus, ..Solitaire::english().unwrap() };
    let listed = Search::new(&game).solutions().count();
    assert!(listed > 0);
    assert_eq!(Search::new(&game).count().outcome, Ok(listed.into()));
    assert_eq!(Search::new(&InLanes::new(game)).count().outcome, Ok(listed.into()));
}
