//! `solve` decides blank rectangles and hard positions, and `shortest` always has a good game.

use frogbit_engine::board::{Cell, Size};
use frogbit_engine::{Outcome, Search, Stop, Strategy};
use frogbit_paint::{Method, Options, Position, shortest, solve};

use crate::{blank, by, checked_length, game, on_threads};

fn solved(size: Size, start: Cell) -> bool {
    let position = Position::new(size, start).unwrap();
    checked_length(&position, &solve(&position, &by(Method::Auto)).unwrap().outcome).is_some()
}

/// The only unsolvable starts that have been seen.
fn in_known_family(size: Size, start: Cell) -> bool {
    let (rows, Cell { row, col }) = (size.rows(), start);
    size.cols() == 3 && rows % 2 == 1 && col != 1 && row % 2 == 1 && row >= 3 && row + 4 <= rows
}

#[test]
fn every_start_of_the_small_boards() {
    for size in
        (2..=11).flat_map(|rows| (2..=rows.min(8)).map(move |cols| Size::new(rows, cols).unwrap()))
    {
        for start in size.cells() {
            assert_eq!(solved(size, start), !in_known_family(size, start), "{size} from {start}");
        }
    }
}

#[test]
fn narrow_boards_from_the_middle_and_near_an_end() {
    for (rows, cols) in [(1000, 2), (1000, 3), (999, 3), (1000, 4), (301, 5)] {
        let size = Size::new(rows, cols).unwrap();
        for start in [Cell::new(3, 0), Cell::new(rows / 2, 1), Cell::new(rows - 6, cols - 1)] {
            assert_eq!(solved(size, start), !in_known_family(size, start), "{size} from {start}");
            assert_eq!(
                solved(size.transposed(), start.transposed()),
                !in_known_family(size, start)
            );
        }
    }
}

#[test]
fn the_game_does_not_depend_on_threads() {
    let mid_game = blank("16", "7,7").after(&game("ADADCH")).unwrap();
    for position in [blank("13x17", "5,9"), blank("50x41", "20,3"), mid_game] {
        let [one, many] = [1, 8].map(|threads| {
            on_threads(threads, || solve(&position, &by(Method::Auto)).unwrap().outcome)
        });
        assert!(one.game().is_some());
        assert_eq!(one, many);
    }
    let [one, many] = [1, 8].map(|threads| {
        on_threads(threads, || shortest(&blank("7", "2,1"), &by(Method::Auto)).unwrap().outcome)
    });
    assert_eq!(one, many);
}

#[test]
fn a_huge_board_gets_a_good_game_whatever_the_time_limit() {
    let (position, mut options) = (blank("1000", "123,456"), Options::default());
    options.settings.limits.time = Some(std::time::Duration::ZERO);
    let report = shortest(&position, &options).unwrap();
    assert!(checked_length(&position, &report.outcome).unwrap() <= 520_000);
    assert!(matches!(report.outcome, Outcome::Solved { proven: false, .. }));
    assert_eq!(report.bound, Some(500_000));
}

/// A position of this board takes a quarter of a megabyte, and pruning it six.
#[test]
fn pruning_that_would_not_fit_is_not_begun() {
    let position = blank("1000", "0,0");
    let search = || Search::new(&position).threads(1).memory_limit(4 << 20);
    let (found, counted) = (search().find(Strategy::DepthFirst), search().count());
    assert_eq!((found.outcome, found.stats.nodes), (Outcome::Stopped { reason: Stop::Memory }, 0));
    assert_eq!((counted.outcome, counted.stats.nodes), (Err(Stop::Memory), 0));
    let mut listed = search().solutions();
    assert_eq!((listed.next(), listed.stats().nodes), (Some(Err(Stop::Memory)), 0));
}

/// Making the first position of this board takes about a second.
#[test]
fn a_stop_gives_up_the_position_in_hand_and_proves_nothing() {
    let position = blank("10000", "0,0");
    let search = || {
        Search::new(&position)
            .threads(1)
            .memory_limit(usize::MAX)
            .time_limit(std::time::Duration::ZERO)
    };
    let (counted, found) = (search().count(), search().find(Strategy::Deepening));
    assert_eq!((counted.outcome, counted.stats.nodes), (Err(Stop::Time), 0));
    assert_eq!((found.outcome, found.bound), (Outcome::Stopped { reason: Stop::Time }, None));
    assert_eq!(search().find(Strategy::Beam(1)).outcome, Outcome::Stopped { reason: Stop::Time });
    assert_eq!(search().solutions().next(), Some(Err(Stop::Time)));
}

#[test]
fn a_pocket_is_met_first() {
    for (size, start, moves, wins) in [
        ("12", "7,10", "EDCDEFEFGF", false),
        ("12", "9,1", "GFHEGAGHBH", true),
        ("20", "15,8", "ECBDCFDFDFGFHFABCHGFGAHEF", false),
    ] {
        let (position, mut options) =
            (blank(size, start).after(&game(moves)).unwrap(), by(Method::Auto));
        options.settings.limits = frogbit_engine::Limits {
            nodes: Some(500_000),
            time: Some(std::time::Duration::MAX),
            ..Default::default()
        };
        assert_eq!(
            checked_length(&position, &solve(&position, &options).unwrap().outcome).is_some(),
            wins
        );
    }
}

/// The frog must end in the pocket on its left, and every way in seals off the rest.
#[test]
fn a_cut_is_seen_without_trying_every_path_beyond_it() {
    let walls = "..#..#......\n...@#oo#....\n....o#oo#...\n...#.o#.....\n.##ooo#.....\n.oo#oo......\noo#oo#......";
    let position: Position = ("............\n".repeat(12) + walls).parse().unwrap();
    let mut options = by(Method::Sat);
    options.settings.limits.nodes = Some(20_000);
    assert_eq!(solve(&position, &options).unwrap().outcome, Outcome::Unsolvable);
}
