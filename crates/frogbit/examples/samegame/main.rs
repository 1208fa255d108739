//! Plays a random board of SameGame for the best score that it can find in the time allowed.
//!
//!     cargo run --release -p frogbit --example samegame -- [SEED] [SECONDS]

mod rules;

use std::error::Error;
use std::time::Duration;

use frogbit::{Search, Step};

use self::rules::{Board, SameGame};

/// The lowest goes first.
fn order(step: &Step<SameGame>) -> f64 {
    -(step.score + step.child.promise()) as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse())?;
    let seconds = std::env::args().nth(2).map_or(Ok(2.0), |seconds| seconds.parse())?;
    let puzzle = SameGame(Board::random(seed));
    let report = Search::new(&puzzle)
        .order_by(order)
        .time_limit(Duration::try_from_secs_f64(seconds)?)
        .watch_maximise(|game, score| eprintln!("{score} points in {} moves", game.len()));
    let (score, game) =
        report.score.zip(report.outcome.game()).ok_or("there was no time for a whole game")?;
    println!(
        "{score} points after {:.2?}, by these clicks (column, row from the bottom):",
        report.stats.elapsed
    );
    println!("{game:?}");
    Ok(())
}

#[test]
fn a_wider_beam_scores_more_and_its_game_adds_up() {
    use frogbit::Problem;

    let puzzle = SameGame(Board::random(0));
    let [narrow, wide] =
        [1, 30].map(|width| Search::new(&puzzle).order_by(order).beam_width(width).maximise());
    assert_eq!(puzzle.replay_score(wide.outcome.game().unwrap()), wide.score);
    assert!(wide.score > narrow.score);
}
