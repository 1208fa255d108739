//! Values that IBM published (Ponder This, June 2025), or that two other programs agreed on.

use frogbit_engine::board::{Cell, Cpu};
use frogbit_engine::{Outcome, Settings};
use frogbit_paint::bench::{bonus, mid_game};
use frogbit_paint::{Flaw, Foul, Method, count, divide, longest, perft, shortest, solve};

use crate::{blank, by, checked_length, game};

/// Size, start, solutions, and the shortest and longest.
type Row = (&'static str, &'static str, u64, Option<(usize, usize)>);

const TABLE: [Row; 15] = [
    ("1x1", "0,0", 1, Some((0, 0))),
    ("1x3", "0,1", 0, None),
    ("1x4", "0,0", 0, None),
    ("1x4", "0,1", 0, None),
    ("2x3", "0,1", 6, Some((4, 5))),
    ("3x3", "1,1", 24, Some((6, 6))),
    ("4x4", "0,0", 82, Some((9, 12))),
    ("5x5", "0,0", 538, Some((15, 23))),
    ("5x7", "3,1", 4_907, Some((21, 31))),
    ("7x5", "3,1", 3_758, Some((21, 31))),
    ("6x6", "0,0", 16_646, Some((21, 31))),
    ("6x6", "2,2", 2_866, Some((21, 31))),
    ("7x3", "3,0", 0, None),
    ("7x7", "0,0", 459_536, Some((28, 40))),
    ("60x3", "3,0", 22, Some((120, 122))),
];

fn check(&(size, start, solutions, lengths): &Row, exhaustive: Method, minimising: Method) {
    let position = blank(size, start);
    assert_eq!(count(&position, &by(exhaustive)).unwrap().outcome, Ok(solutions.into()), "{size}");
    let least = shortest(&position, &by(minimising)).unwrap();
    let most = longest(&position, &by(exhaustive)).unwrap();
    for (report, length) in
        [(least, lengths.map(|both| both.0)), (most, lengths.map(|both| both.1))]
    {
        assert_eq!(checked_length(&position, &report.outcome), length, "{size}");
        if length.is_some() {
            assert!(matches!(report.outcome, Outcome::Solved { proven: true, .. }), "{size}");
            assert_eq!(report.bound, length, "{size}");
        }
    }
}

#[test]
fn the_table_by_tree_search() {
    TABLE.iter().for_each(|row| check(row, Method::Dfs, Method::Deepening));
}

#[test]
fn the_table_by_sweep() {
    TABLE.iter().for_each(|row| check(row, Method::Sweep, Method::Sweep));
}

#[test]
fn the_table_by_default() {
    TABLE.iter().for_each(|row| check(row, Method::Auto, Method::Auto));
    check(
        &("36x5", "11,3", 1_262_954_801_681_732_790, Some((104, 147))),
        Method::Auto,
        Method::Auto,
    );
}

#[test]
fn both_methods_agree_on_a_count_past_one_word() {
    let position = blank("150x2", "0,0");
    let [tree, sweep] =
        [Method::Dfs, Method::Sweep].map(|method| count(&position, &by(method)).unwrap().outcome);
    assert_eq!(tree, sweep);
    assert!(sweep.unwrap().bits() > 64);
}

#[test]
fn the_mid_game() {
    assert_eq!(count(&mid_game(), &by(Method::Dfs)).unwrap().outcome, Ok(32_784u32.into()));
    let report = shortest(&mid_game(), &by(Method::Deepening)).unwrap();
    assert_eq!(checked_length(&mid_game(), &report.outcome), Some(60 - 20));
}

#[test]
fn perft_on_the_official_boards() {
    let on_bonus =
        [1, 8, 48, 232, 976, 3848, 13680, 44914, 138460, 405656, 1140650, 3115084, 8368098];
    let on_twenty = [1, 3, 12, 46, 150, 500, 1686, 5688, 19504, 67542, 235518, 825238, 2902874];
    for cpu in Cpu::present() {
        for (position, expected) in [(bonus(), on_bonus), (blank("20", "0,0"), on_twenty)] {
            let report = perft(&position.with_cpu(cpu).unwrap(), 12, &Settings::default());
            assert_eq!(report.outcome, Ok(expected.to_vec()));
            assert_eq!(report.stats.nodes, expected.iter().sum());
        }
    }
    let divided = divide(&bonus(), 8, &Settings::default()).outcome.unwrap();
    assert_eq!(divided.by_depth, on_bonus[..9]);
    assert_eq!(divided.by_move.iter().map(|(_, games)| games).sum::<u64>(), on_bonus[8]);
}

#[test]
fn published_games_win_and_search_finds_others() {
    assert_eq!(blank("4", "0,0").verify(&game("ABHCDBEFDGH")), Ok(()));
    assert_eq!(
        bonus().verify(&game("ADADADADCHCHCHCAGAGFEHAFEHAFHGDGEDCFGDFCBDADCDCDBEFGHGEGHFGBGHC")),
        Ok(())
    );
    for position in [bonus(), blank("20", "0,0")] {
        assert!(
            checked_length(&position, &solve(&position, &by(Method::Auto)).unwrap().outcome)
                .is_some()
        );
    }
}

#[test]
fn the_checker_names_the_rule_that_is_broken() {
    let foul = |letters| match blank("4", "0,0").verify(&game(letters)) {
        Err(Flaw::Illegal(illegal)) => (illegal.number, illegal.foul),
        other => panic!("{other:?}"),
    };
    assert_eq!(foul("G"), (1, Foul::OffBoard));
    assert_eq!(foul("AE"), (2, Foul::LandsOnBlue(Cell::new(0, 0))));
    assert_eq!(foul("AA"), (2, Foul::LandsOnRed(Cell::new(0, 2))));
    assert_eq!(
        foul("ABDG"),
        (4, Foul::BlueBeyond { landing: Cell::new(1, 1), beyond: Cell::new(0, 1) })
    );
    let unfinished = blank("2", "0,0").verify(&game("AC")).unwrap_err();
    assert_eq!(unfinished.to_string(), "1 white cell is left: 1,0");
}

#[test]
fn equal_colours_with_the_frog_elsewhere_are_different_positions() {
    let wins = |letters| {
        count(&blank("4", "0,0").after(&game(letters)).unwrap(), &by(Method::Dfs)).unwrap().outcome
    };
    assert_eq!(wins("ABAG"), Ok(0u8.into()));
    assert_ne!(wins("ABHC"), Ok(0u8.into()));
}

/// Lanes that hold no successor hold garbage, on which a checked subtraction would overflow.
#[test]
fn a_one_lane_sweep_of_a_single_column() {
    let position = blank("11x1", "3,0").with_cpu(Cpu::Portable).unwrap();
    assert_eq!(count(&position, &by(Method::Sweep)).unwrap().outcome, Ok(0u8.into()));
}

#[test]
fn a_search_of_ones_own_may_expand_a_whole_layer_at_once() {
    use frogbit_engine::{Children, Puzzle};

    let puzzle = blank("6", "0,0").on_planes::<frogbit_engine::board::Words<2>>().unwrap();
    let (mut layer, mut games, mut widest) = (vec![puzzle.start()], 0, 0);
    while !layer.is_empty() {
        let mut children = Children::new();
        puzzle.expand(&layer, &mut children);
        layer = children.drain().map(|(_, state)| state).collect();
        games += layer.iter().filter(|state| puzzle.is_goal(state)).count();
        widest = widest.max(layer.len());
    }
    assert!(games == 16646 && widest > 1 << 13, "{games} {widest}");
}
