//! Tests of the jumping frog game, in one program so that the searches are compiled once.

mod any_board;
mod bounds;
mod ceilings;
mod known_answers;
mod own_rules;
mod patches;
mod properties;
mod records;
mod signature;
mod spiral;
mod text;

use frogbit_paint::{Game, Method, Options, Position};

fn blank(size: &str, start: &str) -> Position {
    Position::new(size.parse().unwrap(), start.parse().unwrap()).unwrap()
}

fn game(letters: &str) -> Game {
    letters.parse().unwrap()
}

/// With no time limit, so that no result depends on the speed of the machine.
fn by(method: Method) -> Options {
    let mut options = Options { method, ..Options::default() };
    options.settings.limits.time = Some(std::time::Duration::MAX);
    options
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// The length of the game in `outcome`, once the checker has passed it.
fn checked_length(position: &Position, outcome: &frogbit_engine::Outcome<Game>) -> Option<usize> {
    assert!(
        !matches!(outcome, frogbit_engine::Outcome::Stopped { .. }),
        "{outcome:?} on\n{position}"
    );
    outcome.game().inspect(|game| position.verify(game).unwrap()).map(|game| game.len())
}
