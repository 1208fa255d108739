//! The cases on which the spiral's proof rests. docs/paint.md has the argument.

use std::time::Duration;

use frogbit_engine::board::{Cell, Size, Symmetry};
use frogbit_engine::solver::Rng;
use frogbit_engine::{Outcome, Stop};
use frogbit_paint::{Board, Colour, Game, Method, Options, Position, solve};

use crate::{blank, by, checked_length, game};

/// Margins of up to this many cells stand for all: a wider one has two more strips for each 8 cells.
const MOST_MARGIN: u32 = 15;

/// With no time, a construction goes on and a search stops.
fn no_search() -> Options {
    let mut options = by(Method::Auto);
    options.settings.limits.time = Some(Duration::ZERO);
    options.settings.threads = Some(1);
    options
}

#[test]
fn with_no_time_nothing_is_searched() {
    let position = blank("7", "3,3").after(&game("AC")).unwrap();
    let outcome = solve(&position, &no_search()).unwrap().outcome;
    assert_eq!(outcome, Outcome::Stopped { reason: Stop::Time });
}

#[test]
fn every_class_of_blank_board_has_a_core() {
    let (sides, mut searched) = (6..=2 * MOST_MARGIN + 1, Vec::new());
    for rows in sides.clone() {
        for size in (rows..=*sides.end()).map(|cols| Size::new(rows, cols).unwrap()) {
            let is_first = |&start: &Cell| {
                (size.rows() - start.row).max(size.cols() - start.col) <= MOST_MARGIN + 1
                    && Symmetry::of(size).all(|mirror| mirror.cell(size, start) >= start)
            };
            for start in size.cells().filter(is_first) {
                let position = Position::new(size, start).unwrap();
                match solve(&position, &no_search()).unwrap().outcome.game() {
                    Some(game) => position.verify(game).unwrap(),
                    None => searched.push(position),
                }
            }
        }
    }
    // No margin of this one is wide enough to stand for another.
    assert_eq!(searched, [blank("6", "2,2")]);
    let report = solve(&searched[0], &by(Method::Auto)).unwrap();
    assert!(checked_length(&searched[0], &report.outcome).is_some());
}

/// The rectangle is all blue, so no move can point back at it. It has pointed at none of the cells
/// beside it, or at all that it may. A second strip shows that the first leaves a port.
#[test]
fn every_strip_needs_only_a_port_and_leaves_one() {
    let margins = [(3, 4), (4, 4), (7, 0), (8, 0)];
    let along = (3..=9).flat_map(|length| margins.map(|margins| (length, margins)));
    let end_on = (9..=14).map(|depth| (4, (depth, 4)));
    for (length, (below, right)) in along.chain(end_on) {
        for flank in [Colour::White, Colour::Red] {
            let colour = |Cell { row, col }| match row {
                ..3 if col < length => Colour::Blue,
                3 if (2..=length).contains(&col) => flank,
                _ => Colour::White,
            };
            let size = Size::new(3 + below, length + right).unwrap();
            let position = Position::from(Board::from_fn(size, Cell::new(2, 1), colour).unwrap());
            let report = solve(&position, &by(Method::Auto)).unwrap();
            assert!(checked_length(&position, &report.outcome).is_some(), "{position}");
            assert_eq!(report.stats.nodes + report.stats.states, 0, "{position}");
        }
    }
}

#[test]
fn large_boards_of_every_remainder() {
    let mut rng = Rng::new(3);
    for rows in 6..=64 {
        let size = Size::new(rows, 32 + rng.below(1000) as u32).unwrap();
        let position = Position::new(size, size.cell(rng.below(size.area()))).unwrap();
        let mut options = no_search();
        options.settings.seed = rows.into();
        assert!(checked_length(&position, &solve(&position, &options).unwrap().outcome).is_some());
    }
}

/// Each position is read from its text, so nothing tells where the game began.
#[test]
fn every_prefix_of_a_game_is_finished_with_few_nodes() {
    for (size, start) in [("30x41", "17,9"), ("32x33", "0,0"), ("35x30", "33,14")] {
        let start = blank(size, start);
        let whole: Game = solve(&start, &no_search()).unwrap().outcome.game().unwrap().clone();
        for played in 1..whole.len() {
            let text = start.after(&whole[..played]).unwrap().to_string();
            let position: Position = text.parse().unwrap();
            let report = solve(&position, &by(Method::Auto)).unwrap();
            assert!(checked_length(&position, &report.outcome).is_some(), "{text}");
            assert!(report.stats.nodes <= if played < 50 { 50_000 } else { 0 }, "{text}");
        }
    }
}
