//! The bounds on a game's length, held against games that are known to win.

use std::ops::Range;

use frogbit_engine::solver::Rng;
use frogbit_engine::{Cell, Outcome, Search, Size, Strategy};
use frogbit_paint::{
    Board, Colour, Compact, Game, Method, Named, Options, Position, shortest, solve,
};

use crate::by;

/// A board that is made to fit a game. The game is a short win of a blank board, less its last moves.
/// What it then leaves white is red from the start. So are most of the cells that it reddens near its
/// end, which often makes that a pocket, and a few elsewhere.
fn planted(seed: u64) -> Option<(Position, Game)> {
    let mut rng = Rng::new(seed);
    let size = Size::new(11 + rng.below(4) as u32, 11 + rng.below(4) as u32).unwrap();
    let blank = Position::new(size, size.cell(rng.below(size.area()))).unwrap();
    let beam = Search::new(&blank).order_by(Compact::default()).threads(1).find(Strategy::Beam(32));
    let win = beam.outcome.game()?;
    let game: Game = win[..win.len() - rng.below(8)].iter().copied().collect();
    let end = blank.after(&game).unwrap();
    let end = end.board();
    let is_near_end =
        |cell: Cell| cell.row.abs_diff(end.frog().row).max(cell.col.abs_diff(end.frog().col)) <= 2;
    let colour = |cell| match end.colour(cell) {
        Some(Colour::White) => Colour::Red,
        Some(Colour::Red) if rng.below(50) < if is_near_end(cell) { 45 } else { 1 } => Colour::Red,
        _ => Colour::White,
    };
    let position = Position::from(Board::from_fn(size, blank.board().frog(), colour).unwrap());
    position.verify(&game).unwrap();
    Some((position, game))
}

/// The bound of a search for the shortest game that is stopped after so many nodes.
fn bound(position: &Position, mut options: Options, nodes: u64) -> usize {
    (options.settings.limits.nodes, options.settings.threads) = (Some(nodes), Some(1));
    let report = shortest(position, &options).unwrap_or_else(|error| panic!("{error}\n{position}"));
    assert_ne!(report.outcome, Outcome::Unsolvable, "\n{position}");
    report.bound.unwrap()
}

/// The bound that the pruning rules give, with no search.
fn pruners_bound(position: &Position) -> usize {
    let report = Search::new(position).node_limit(0).find(Strategy::Deepening);
    assert_ne!(report.outcome, Outcome::Unsolvable, "\n{position}");
    report.bound.unwrap()
}

/// Checks each bound on the planted boards of `seeds`, and that each often says something.
fn no_bound_passes_a_planted_game(seeds: Range<u64>) {
    let (mut boards, mut fired) = (0, [0; 3]);
    for (position, game) in seeds.filter_map(planted) {
        let mut pruner_fired = false;
        for played in 0..game.len() {
            let rest = position.after(&game[..played]).unwrap();
            let least = pruners_bound(&rest);
            assert!(least <= game.len() - played, "\n{rest}");
            pruner_fired |= least > rest.board().white_count().div_ceil(2);
        }
        // Deepening begins with the corners, and the sweep with the rows at each end.
        let size = position.board().size();
        let corners = bound(&position, by(Method::Deepening), 1 << 19);
        let halves =
            (size.short_side() <= 12).then(|| bound(&position, by(Method::Sweep), 300_000));
        assert!(corners.max(halves.unwrap_or(0)) <= game.len(), "\n{position}");

        let mut limited = by(Method::Auto);
        limited.settings.limits.nodes = Some(20_000);
        assert_ne!(
            solve(&position, &limited).unwrap().outcome,
            Outcome::Unsolvable,
            "\n{position}"
        );

        let first = pruners_bound(&position);
        for (count, has_fired) in
            fired.iter_mut().zip([pruner_fired, corners > first, halves > Some(first)])
        {
            *count += usize::from(has_fired);
        }
        boards += 1;
    }
    assert!(fired.iter().all(|&count| count > boards / 4), "{fired:?} of {boards}");
}

#[test]
fn the_bounds_hold_on_a_few_planted_boards() {
    no_bound_passes_a_planted_game(0..24);
}

#[test]
#[ignore = "a long run, for when a bound or a rule changes"]
fn the_bounds_hold_on_thousands_of_planted_boards() {
    no_bound_passes_a_planted_game(0..4000);
}

/// Every win ends in a pocket on the left edge, between the squares of two corners.
#[test]
fn only_one_corner_is_charged_for_the_end_of_the_game() {
    let compact =
        Options { heuristic: Some(Named::Compact(Compact::default())), ..by(Method::Auto) };
    for (size, top, known) in [("13x13", 4, 91), ("11x10", 3, 60)] {
        let reds = [(top, 2), (top + 1, 0), (top + 2, 1), (top + 3, 0), (top + 3, 1)];
        let colour = |cell: Cell| {
            if reds.contains(&(cell.row, cell.col)) { Colour::Red } else { Colour::White }
        };
        let position =
            Board::from_fn(size.parse().unwrap(), Cell::default(), colour).unwrap().into();
        assert!(bound(&position, compact.clone(), 3_000_000) <= known, "{size}");
    }
}
