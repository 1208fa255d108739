//! Seeded random positions, held against the plain solver.

use std::sync::Mutex;

use frogbit_engine::board::Cpu;
use frogbit_engine::{LongRun, Outcome, Search, Settings, Shard, Step, Strategy as Find, View};
use frogbit_paint::{
    Error, Method, Options, Position, Rule, Rules, count, longest, perft, shortest, solve,
};
use frogbit_reference::Plain;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{by, checked_length, on_threads};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2025), failure_persistence: None, ..Config::default() }
}

/// A rectangle with a few painted cells, after some random moves.
fn positions(
    rows: std::ops::Range<usize>,
    cols: std::ops::Range<usize>,
    moves: usize,
) -> impl Strategy<Value = Plain> {
    let cell = || (0..1000usize, 0..1000usize);
    (rows, cols, cell(), vec((cell(), any::<bool>()), 0..3), vec(0..8usize, 0..=moves)).prop_map(
        |(rows, cols, (row, col), painted, moves)| {
            let mut plain = Plain::new(rows, cols, row % rows, col % cols);
            painted
                .into_iter()
                .for_each(|((row, col), blue)| plain.paint(row % rows, col % cols, blue));
            moves.into_iter().for_each(|mv| _ = plain.play(mv));
            plain
        },
    )
}

/// The last moves of a won game.
fn endgames() -> impl Strategy<Value = Plain> {
    (5..14usize, 5..14usize, 0..5usize, 8..20usize).prop_map(|(rows, cols, start, left)| {
        let mut plain = Plain::new(rows, cols, start, start);
        let won = solve(&position(&plain), &by(Method::Auto)).unwrap().outcome;
        let game = won.game().unwrap();
        game[..game.len().saturating_sub(left)]
            .iter()
            .for_each(|&mv| assert!(plain.play(mv as usize)));
        plain
    })
}

/// A zigzag along the top and down the right side. Its cells, and a few of those that it reddens, are
/// all that is white. The sides reach every plane width, and the heap.
fn corridors() -> impl Strategy<Value = Plain> {
    let side = prop::sample::select(vec![7, 10, 11, 12, 15, 20, 26, 32, 40]);
    (side, vec(0..40usize, 0..4)).prop_map(|(side, kept)| {
        let (mut played, mut plain) = (Plain::new(side, side, 0, 0), Plain::new(side, side, 0, 0));
        let moves = [1, 7]
            .repeat((side - 2) / 2)
            .into_iter()
            .chain([1, 2])
            .chain([3, 1].repeat((side - 3) / 2));
        moves.for_each(|mv| assert!(played.play(mv)));
        for (row, line) in played.text().lines().enumerate() {
            for (col, mark) in line.match_indices(['.', '#']) {
                if mark == "." || !kept.contains(&(row + col)) {
                    plain.paint(row, col, false);
                }
            }
        }
        plain
    })
}

fn small() -> impl Strategy<Value = Plain> {
    prop_oneof![
        positions(1..6, 1..7, 3),
        positions(2..4, 6..11, 3),
        positions(6..11, 2..4, 3),
        endgames(),
        corridors()
    ]
}

/// The shorter side of the least rectangle round the white cells and the frog.
fn white_width(plain: &Plain) -> usize {
    let text = plain.text();
    let cells = || {
        text.lines()
            .enumerate()
            .flat_map(|(row, line)| line.match_indices(['.', '@']).map(move |(col, _)| [row, col]))
    };
    let extent = |axis: usize| {
        cells().map(|cell| cell[axis]).max().unwrap()
            - cells().map(|cell| cell[axis]).min().unwrap()
            + 1
    };
    extent(0).min(extent(1))
}

fn position(plain: &Plain) -> Position {
    plain.text().parse().unwrap()
}

fn agrees(plain: &Plain, position: &Position, options: &Options) {
    let census = plain.census(plain.white());
    let by = |method| Options { method, ..options.clone() };
    assert_eq!(count(position, &by(Method::Dfs)).unwrap().outcome, Ok(census.count().into()));
    let length = |outcome| checked_length(position, &outcome);
    assert_eq!(
        length(shortest(position, &by(Method::Deepening)).unwrap().outcome),
        census.shortest()
    );
    assert_eq!(length(longest(position, &by(Method::Dfs)).unwrap().outcome), census.longest());
    assert_eq!(
        length(solve(position, &by(Method::Dfs)).unwrap().outcome).is_some(),
        census.count() > 0
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn tree_search_is_exact_on_every_cpu_and_team(plain in small(), threads in prop_oneof![Just(1), Just(2), Just(8)]) {
        for cpu in Cpu::present() {
            on_threads(threads, || agrees(&plain, &position(&plain).with_cpu(cpu).unwrap(), &Options::default()));
        }
    }

    #[test]
    fn no_rule_loses_a_solution(plain in small(), rule in 0..Rule::ALL.len(), alone: bool, table: bool) {
        let others = Rule::ALL.into_iter().filter(|&other| (other == Rule::ALL[rule]) != alone);
        let settings = Settings { table_bytes: Some(if table { 1 << 10 } else { 0 }), ..Settings::default() };
        let position = position(&plain).with_rules(others.fold(Rules::ALL, Rules::without));
        agrees(&plain, &position, &Options { settings, ..Options::default() });
    }

    #[test]
    fn the_sweep_is_exact_on_every_cpu(plain in small()) {
        let census = plain.census(plain.white());
        for position in Cpu::present().map(|cpu| position(&plain).with_cpu(cpu).unwrap()) {
            let counted = match count(&position, &by(Method::Sweep)) {
                Err(Error::TooWide(width)) if width > 12 && width as usize == white_width(&plain) => continue,
                counted => counted.unwrap(),
            };
            prop_assert_eq!(counted.outcome, Ok(census.count().into()));
            let length = |outcome| checked_length(&position, &outcome);
            prop_assert_eq!(length(longest(&position, &by(Method::Sweep)).unwrap().outcome), census.longest());
            let Some(least) = census.shortest() else { continue };
            for (max_length, expected) in [(Some(least), Some(least)), (least.checked_sub(1), (least == 0).then_some(0))] {
                let options = Options { max_length, ..by(Method::Sweep) };
                prop_assert_eq!(length(shortest(&position, &options).unwrap().outcome), expected);
            }
        }
    }

    #[test]
    fn every_method_decides_as_the_plain_solver_does(plain in small()) {
        let (census, position) = (plain.census(plain.white()), position(&plain));
        for method in [Method::Auto, Method::Beam, Method::Restarts, Method::Deepening, Method::Sat] {
            let outcome = solve(&position, &by(method)).unwrap().outcome;
            prop_assert_eq!(checked_length(&position, &outcome).is_some(), census.count() > 0);
        }
        for method in [Method::Auto, Method::Beam] {
            let outcome = shortest(&position, &by(method)).unwrap().outcome;
            prop_assert_eq!(checked_length(&position, &outcome), census.shortest());
            let is_unproven = matches!(outcome, Outcome::Solved { proven: false, .. });
            prop_assert!(!is_unproven);
        }
        let ways = census.shortest().map_or(0, |length| census.wins[length]);
        prop_assert_eq!(Search::new(&position).count_shortest().outcome.unwrap().count, ways.into());
        prop_assert_eq!(Search::new(&position).solutions().count() as u64, census.count());
    }

    #[test]
    fn perft_is_exact_at_every_plane_width(plain in positions(1..36, 1..70, 60), depth in 0..7u16) {
        let games = plain.census(depth.into()).games;
        for position in Cpu::present().map(|cpu| position(&plain).with_cpu(cpu).unwrap()) {
            prop_assert_eq!(&perft(&position, depth, &Settings::default()).outcome.unwrap(), &games);
            // Without cropping, this reaches the widest planes.
            let depth = depth.min(3);
            prop_assert_eq!(Search::new(&position).perft(depth).outcome.unwrap(), &games[..=depth.into()]);
        }
    }

    #[test]
    fn perft_is_exact_where_a_row_nearly_fills_a_word(plain in positions(1..3, 58..63, 60)) {
        let portable = position(&plain).with_cpu(Cpu::Portable).unwrap();
        prop_assert_eq!(Search::new(&portable).perft(3).outcome.unwrap(), plain.census(3).games);
    }

    #[test]
    fn a_heuristic_sees_the_true_position(plain in positions(3..12, 3..70, 20)) {
        prop_assume!(plain.census(1).games[1] > 1);
        let (position, checked) = (position(&plain).with_rules(Rules::NONE), Mutex::new(Vec::new()));
        let spy = |step: &Step<Position>| {
            if step.parent.frog() == position.board().frog() {
                let child = step.child;
                let white = child.size().cells().filter(|&cell| child.is_white(cell)).count();
                checked.lock().unwrap().push((step.mv, [white, child.white() as usize], child.mobility(), child.onward_mobility()));
            }
            0.0
        };
        Search::new(&position).order_by(&spy).node_limit(2).find(Find::Greedy);
        let checked = checked.into_inner().unwrap();
        let goes_on = |&mv: &usize| {
            let mut child = plain.clone();
            child.play(mv) && child.census(1).games[1] > 0
        };
        // An only child is not scored.
        let compared: Vec<_> = (0..8).filter(goes_on).collect();
        let is_checked = |&mv: &usize| checked.iter().any(|seen| seen.0 as usize == mv);
        prop_assert!(compared.len() < 2 || compared.iter().all(is_checked));
        for (mv, white, mobility, onward) in checked {
            let mut child = plain.clone();
            prop_assert!(child.play(mv as usize));
            prop_assert_eq!(white, [child.white(); 2]);
            prop_assert_eq!(child.census(2).games, [1, mobility.into(), onward.into()]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn sweeps_from_both_sides_agree_with_one_sweep(plain in positions(7..10, 7..8, 14), seed in 0..3u64) {
        let (position, mut halved) = (position(&plain), by(Method::Sweep));
        halved.settings.seed = seed;
        // A single shard is one sweep, with no bound on the far side and no guess.
        let long_run = LongRun { shard: Shard::new(0, 1).ok(), checkpoint: None };
        let whole = Options { max_length: Some(plain.white()), long_run, ..by(Method::Sweep) };
        let least = checked_length(&position, &shortest(&position, &whole).unwrap().outcome);
        for max_length in [None, least, least.map(|least| least - 1)] {
            let report = shortest(&position, &Options { max_length, ..halved.clone() }).unwrap();
            let expected = least.filter(|&least| max_length.is_none_or(|most| least <= most));
            prop_assert_eq!(checked_length(&position, &report.outcome), expected);
            prop_assert!(expected.is_none() || report.bound == expected);
        }
    }

    #[test]
    fn the_sweep_and_tree_search_agree_beyond_the_plain_solver(plain in positions(5..11, 5..7, 6), wide: bool) {
        let plain = if wide { plain } else { Plain::new(3, 70 + plain.white(), 1, plain.white()) };
        let position = position(&plain);
        let [tree, sweep] = [Method::Dfs, Method::Sweep].map(|method| count(&position, &by(method)).unwrap().outcome);
        prop_assert_eq!(tree, sweep);
    }
}

/// The narrow beams that come first seldom find these optima, so the sweeps must.
#[test]
fn every_cut_proves_the_optimum_of_one_sweep() {
    for (size, start) in [("7", "1,2"), ("7", "3,3"), ("8x7", "0,3"), ("8x7", "5,1"), ("8", "2,3")]
    {
        let position = Position::new(size.parse().unwrap(), start.parse().unwrap()).unwrap();
        let lengths = [0, 1, 2].map(|seed| {
            let folder = tempfile::tempdir().unwrap();
            // With a checkpoint nothing is guessed.
            let long_run = LongRun { shard: None, checkpoint: Some(folder.path().join("saved")) };
            let options = Options {
                long_run,
                settings: Settings { seed, ..Settings::default() },
                ..by(Method::Sweep)
            };
            checked_length(&position, &shortest(&position, &options).unwrap().outcome)
        });
        let long_run = LongRun { shard: Shard::new(0, 1).ok(), checkpoint: None };
        let whole = Options { max_length: lengths[0], long_run, ..by(Method::Sweep) };
        assert_eq!(
            lengths,
            [checked_length(&position, &shortest(&position, &whole).unwrap().outcome); 3]
        );
    }
}

#[test]
fn eight_lanes_make_the_same_children_as_one() {
    let position = frogbit_paint::bench::mid_game().with_cpu(Cpu::Portable).unwrap();
    // Unoptimised, the kernel has a very large frame.
    let run = move || frogbit_paint::on_one_lane_and_eight::<8>(&position, 38);
    let [one, eight] =
        std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    assert!(one.len() > 100 && one == eight);
}

proptest! {
    #![proptest_config(seeded(10))]

    /// Deepening that is stopped early reports the bound of the corners.
    #[test]
    fn the_corners_never_force_more_than_a_game_wastes(plain in positions(11..15, 10..11, 4)) {
        let (position, mut stopped) = (position(&plain), by(Method::Deepening));
        stopped.settings.limits.nodes = Some(500_000);
        let bound = shortest(&position, &stopped).unwrap().bound.unwrap_or(0);
        prop_assume!(bound > plain.white().div_ceil(2));
        let long_run = LongRun { shard: Shard::new(0, 1).ok(), checkpoint: None };
        let shorter = Options { max_length: Some(bound - 1), long_run, ..by(Method::Sweep) };
        prop_assert_eq!(shortest(&position, &shorter).unwrap().outcome, Outcome::Unsolvable);
    }
}
