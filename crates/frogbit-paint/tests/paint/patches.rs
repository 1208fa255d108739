//! Large boards that are blank apart from a few painted patches.

use frogbit_engine::Outcome;
use frogbit_engine::board::{Cell, Rect, Size};
use frogbit_engine::solver::Rng;
use frogbit_paint::{Colour, Game, Method, Position, solve};

use crate::{blank, by, checked_length, game};

/// Red cells that leave the top left corner one way in and none out, and the same at the bottom right.
const POCKETS: [[&str; 3]; 2] = [["0,1", "1,1", "2,0"], ["59,58", "58,58", "57,59"]];

fn reddened<'a>(position: &Position, cells: impl IntoIterator<Item = &'a &'a str>) -> Position {
    let mut board = position.board().clone();
    cells.into_iter().for_each(|cell| board.paint(cell.parse().unwrap(), Colour::Red));
    board.into()
}

/// No search of the whole board would end within these nodes.
fn decided(position: &Position) -> Outcome<Game> {
    let mut options = by(Method::Auto);
    options.settings.limits.nodes = Some(500_000);
    let outcome = solve(position, &options).unwrap().outcome;
    checked_length(position, &outcome);
    outcome
}

#[test]
fn after_a_few_moves() {
    for (size, start) in [("300", "150,150"), ("61x90", "2,80"), ("97x55", "88,9")] {
        assert!(decided(&blank(size, start).after(&game("ADADADCHCH")).unwrap()).game().is_some());
    }
}

#[test]
fn cells_and_blocks_anywhere() {
    let mut board = blank("60", "0,0").board().clone();
    for (first, last, colour) in [
        ("59,59", "59,59", Colour::Red),
        ("30,7", "30,7", Colour::Red),
        ("31,9", "31,9", Colour::Blue),
        ("0,40", "2,41", Colour::Red),
        ("40,30", "43,33", Colour::Blue),
    ] {
        let block = Rect { first: first.parse().unwrap(), last: last.parse().unwrap() };
        block.cells().for_each(|cell| board.paint(cell, colour));
        assert!(decided(&board.clone().into()).game().is_some());
    }
}

#[test]
fn the_game_ends_in_the_one_pocket() {
    for (pocket, corner) in POCKETS.iter().zip([Cell::new(0, 0), Cell::new(59, 59)]) {
        let position = reddened(&blank("60", "22,35"), pocket);
        let end = position.after(decided(&position).game().unwrap()).unwrap();
        assert_eq!(end.board().frog(), corner);
    }
}

#[test]
fn a_patch_alone_or_two_pockets_prove_a_loss() {
    let two_pockets =
        reddened(&blank("65x48", "59,0").after(&game("GAHAFHGHB")).unwrap(), &POCKETS[0]);
    let corner = blank("100", "97,97").after(&game("DGHAFGDFCF")).unwrap();
    for position in [two_pockets, corner] {
        let greedy = solve(&position, &by(Method::Greedy)).unwrap().outcome;
        assert_ne!(greedy, Outcome::Unsolvable, "the pruning rules alone must not see it");
        assert_eq!(decided(&position), Outcome::Unsolvable);
    }
}

/// A win stays one when cells that it reddens are red from the start. Where all are, its moves are
/// forced, and so is its end.
#[test]
fn no_window_refutes_a_position_that_has_a_win() {
    let mut rng = Rng::new(5);
    for _ in 0..40 {
        let size = Size::new(26, 27).unwrap();
        let start = Position::new(size, size.cell(rng.below(size.area()))).unwrap();
        let win = decided(&start).game().unwrap().clone();
        let end = start.after(&win).unwrap();
        let mut board = start.after(&win[..rng.below(12)]).unwrap().board().clone();
        for centre in [end.board().frog(), board.frog(), size.cell(rng.below(size.area()))] {
            let patch = Rect::at(centre).grown(1 + rng.below(3) as u32, size);
            let reds = patch.cells().filter(|&cell| end.board().red().contains(cell));
            reds.filter(|_| rng.below(8) > 0).for_each(|cell| board.paint(cell, Colour::Red));
        }
        let (position, mut options) = (Position::from(board), by(Method::Auto));
        options.settings.limits.nodes = Some(3_000);
        let outcome = solve(&position, &options).unwrap().outcome;
        assert_ne!(outcome, Outcome::Unsolvable, "{position}");
        outcome.game().inspect(|game| position.verify(game).unwrap());
    }
}

#[test]
fn a_wall_proves_a_loss() {
    let mut board = blank("60", "3,3").board().clone();
    (0..60).for_each(|col| board.paint(Cell::new(30, col), Colour::Red));
    assert_eq!(decided(&board.into()), Outcome::Unsolvable);
}
