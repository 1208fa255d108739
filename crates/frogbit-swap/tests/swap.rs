//! Published values, and the construction held against the search.

use frogbit_engine::Settings;
use frogbit_swap::{Error, Flaw, Move, Swap, count, solve, table};

fn line(red: u32, blue: u32, gaps: u32) -> Swap {
    Swap::line(red, blue, gaps).unwrap()
}

/// The length and the number of the shortest solutions.
fn searched(swap: &Swap) -> (usize, String) {
    let shortest = count(swap, &Settings::default()).outcome.unwrap();
    let game = shortest.game.unwrap();
    swap.replay(&game, |_, _, _| {}).unwrap();
    (game.len(), shortest.count.to_string())
}

#[test]
fn known_lengths_and_counts() {
    assert_eq!(searched(&line(3, 3, 1)), (15, "2".into()));
    assert_eq!(searched(&line(1, 4, 1)), (9, "8".into()));
    assert_eq!(searched(&line(3, 3, 2)), (21, "2210760".into()));
    assert_eq!(searched(&line(3, 3, 2).jump_own(true)), (18, "3088".into()));
    assert_eq!(count(&line(6, 6, 4), &Settings::default()).outcome.unwrap().count.bits(), 164);
    // Dudeney's Fore and Aft.
    assert_eq!(
        searched(&"RRR##\nRRR##\nRR.BB\n##BBB\n##BBB".parse().unwrap()),
        (46, "9904".into())
    );
}

#[test]
fn three_of_each_move_in_the_known_runs() {
    let (swap, mut colours) = (line(3, 3, 1), String::new());
    let report = solve(&swap, &Settings::default());
    swap.replay(report.outcome.game().unwrap(), |_, frog, _| colours.push(frog.symbol())).unwrap();
    assert_eq!(colours, "R BB RRR BBB RRR BB R".replace(' ', ""));
}

#[test]
fn the_construction_is_as_short_as_the_search() {
    let lines = (0..=14).flat_map(|red| (0..=14).map(move |blue| (red, blue, 1)));
    for (red, blue, gaps) in lines.chain([(5, 6, 2), (2, 8, 3), (0, 9, 4), (1, 1, 70), (40, 37, 1)])
    {
        let swap = line(red, blue, gaps);
        let (report, mut jumps) = (solve(&swap, &Settings::default()), 0);
        let game = report.outcome.game().unwrap();
        swap.replay(game, |mv, _, _| jumps += u32::from(swap.is_jump(mv))).unwrap();
        assert_eq!((game.len(), jumps), (searched(&swap).0, red * blue), "{red} {blue} {gaps}");
    }
    assert_eq!(searched(&line(5, 6, 2).backward(true)).0, 5 * 6 + 2 * 11);
}

#[test]
fn jumping_ones_own_colour_shortens_no_line_with_one_gap_and_both_colours() {
    let small = (0..=8).flat_map(|red| (0..=8).map(move |blue| (red, blue, 1)));
    let mut direct = 0;
    for (red, blue, gaps) in
        small.chain([(1, 20, 1), (15, 2, 1), (0, 14, 1), (14, 0, 1), (6, 6, 2)])
    {
        for backward in [false, true] {
            let swap = line(red, blue, gaps).jump_own(true).backward(backward);
            let (report, least) = (solve(&swap, &Settings::default()), searched(&swap).0);
            let game = report.outcome.game().unwrap();
            assert_eq!((swap.replay(game, |_, _, _| {}), game.len()), (Ok(()), least), "{swap:?}");
            assert!(gaps > 1 || red * blue == 0 || least as u32 == red * blue + red + blue);
            direct += usize::from(report.stats.nodes == 0);
        }
    }
    assert!(direct > 30);
    let long = solve(&line(22, 22, 1).jump_own(true), &Settings::default());
    assert_eq!(long.outcome.game().map(Vec::len), Some(22 * 24));
}

#[test]
fn the_table_follows_the_rules() {
    let least = |jump_own| {
        table((2, 3, 2), |swap| swap.jump_own(jump_own), &Settings::default())
            .unwrap()
            .outcome
            .unwrap()
    };
    assert_eq!(least(false), [[5, 8, 11], [8, 12, 16]]);
    assert_eq!(least(true)[1][2] as usize, searched(&line(2, 3, 2).jump_own(true)).0);
}

#[test]
fn bad_boards_and_bad_moves_are_named() {
    assert_eq!(Swap::line(2, 2, 0), Err(Error::NoGap));
    assert_eq!(Swap::line(u32::MAX, 1, 1), Err(Error::TooLarge));
    assert_eq!("R.#\nB..".parse::<Swap>(), Err(Error::ChangesShape));
    assert_eq!(count(&"B.R".parse().unwrap(), &Settings::default()).outcome.unwrap().game, None);
    let replay = |from, to| line(2, 2, 1).replay(&[Move { from, to }], |_, _, _| {});
    assert_eq!(
        [replay(0, 2), replay(9, 2), replay(1, 2)],
        [Err(Flaw::Illegal(1)), Err(Flaw::Illegal(1)), Err(Flaw::Unfinished)]
    );
}
