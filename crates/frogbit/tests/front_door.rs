//! With no order given, `Search` uses each built-in puzzle's best method. The generic searches would
//! pass each limit here many times over.

use std::time::Duration;

use frogbit::leaper::{Leaper, Tours};
use frogbit::paint::{self, Position};
use frogbit::pond::Pond;
use frogbit::swap::Swap;
use frogbit::{BigUint, Cell, Outcome, Problem, Search, Size, Stop, Warnsdorff};

fn blank(rows: u32, cols: u32) -> Position {
    Position::new(Size::new(rows, cols).unwrap(), Cell::new(0, 0)).unwrap()
}

fn proven_length<Q: Problem>(problem: &Q, search: Search<Q>) -> usize {
    let Outcome::Solved { game, proven: true } = search.shortest().outcome else {
        panic!("no game was proven shortest");
    };
    problem.replay(game.as_ref()).unwrap() as usize
}

#[test]
fn the_jumping_frog_game_is_swept_and_constructed() {
    let long = blank(5, 30);
    let search = || Search::new(&long).node_limit(5_000_000);
    let mut options = paint::Options::default();
    options.settings.limits.time = Some(Duration::MAX);
    let expected = paint::shortest(&long, &options).unwrap().bound.unwrap();
    assert_eq!(proven_length(&long, search()), expected);
    assert_eq!(proven_length(&long, search().max_length(expected)), expected);
    assert_eq!(search().max_length(expected - 1).shortest().outcome, Outcome::Unsolvable);
    assert!(search().count().outcome.unwrap().bits() > 40);

    let large = blank(200, 200);
    let solved = Search::new(&large).node_limit(100_000).solve();
    assert_eq!(large.verify(solved.outcome.game().unwrap()), Ok(()));
}

#[test]
fn an_order_keeps_the_search_generic() {
    let long = blank(5, 30);
    let report = Search::new(&long).order_by(Warnsdorff).node_limit(1000).shortest();
    assert_eq!(report.outcome, Outcome::Stopped { reason: Stop::Nodes });
    assert_eq!(report.stats.states, 0);
}

#[test]
fn tours_are_built_and_swept() {
    let tours = |size: &str| Tours::new(&Leaper::knight(), size.parse().unwrap()).unwrap().closed();
    let large = tours("300");
    assert_eq!(proven_length(&large, Search::new(&large).memory_limit(64 << 20)), 90_000);
    assert_eq!(Search::new(&tours("6")).max_length(35).solve().outcome, Outcome::Unsolvable);
    assert_eq!(Search::new(&tours("99")).node_limit(1000).solve().outcome, Outcome::Unsolvable);
    assert!(Search::new(&tours("3x60")).node_limit(1_000_000).count().outcome.unwrap().bits() > 64);
}

#[test]
fn a_long_swap_is_solved_directly() {
    let swap = Swap::line(40, 40, 1).unwrap();
    assert_eq!(proven_length(&swap, Search::new(&swap).node_limit(1000)), 40 * 40 + 40 + 40);
}

#[test]
fn a_pond_is_counted_by_its_formula() {
    let pond = Pond::new(100_000).unwrap();
    let search = || Search::new(&pond).node_limit(1000);
    assert_eq!(search().count().outcome, Ok(BigUint::from(1u8) << 99_999));
    assert_eq!(proven_length(&pond, search()), 1);
    assert_eq!(search().max_length(0).solve().outcome.game(), None);

    let pond = pond.with_hops([3, 7]).unwrap();
    assert_eq!(proven_length(&pond, Search::new(&pond).node_limit(1_000_000)), 14_288);
}

#[test]
fn a_bound_that_the_best_method_finds_false_proves_nothing() {
    let position = blank(5, 5).bounded_by(|view| view.white());
    let outcome = Search::new(&position).max_length(20).shortest().outcome;
    assert_eq!(outcome, Outcome::Stopped { reason: Stop::FalseBound });
}
