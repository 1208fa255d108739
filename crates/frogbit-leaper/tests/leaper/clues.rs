//! Clues and openings, held against brute force, and the text of both.

use frogbit_engine::solver::Rng;
use frogbit_engine::{Cell, LongRun, Outcome, Run, Settings, Shard, Size};
use frogbit_leaper::{
    Board, Clue, CountError, Error, Leaper, Method, Rule, Tours, count_by, tour, tour_by_sat,
};

use crate::boards::Case;
use crate::{counted, leaper, open};

#[test]
fn every_method_and_obstacle_agrees_with_a_list_of_all_the_numberings() {
    let (settings, mut with_tours, mut reasons) = (Settings::default(), 0, String::new());
    for seed in 0..2500 {
        let (mut case, mut rng) = (Case::random(seed), Rng::new(seed));
        let (all, cells) = (case.lists(), Vec::from_iter(case.board.cells()));
        // Most clues come from one tour, if there is any. Some are its first cells, and some are wrong.
        let model = all.get(rng.below(all.len().max(1))).unwrap_or(&cells);
        let opening = if rng.below(3) == 0 { 1 + rng.below(cells.len()) } else { 0 };
        let mut board = case.board.clone().beginning_with(&model[..opening]).unwrap();
        for _ in 0..rng.below(3) + usize::from(opening == 0) {
            let [place, other] = [(); 2].map(|()| rng.below(cells.len()));
            let clue = Clue {
                number: place + 1,
                cell: model[if rng.below(4) == 0 { other } else { place }],
            };
            board = board.clone().with_clues([clue]).unwrap_or(board);
        }
        let fits =
            |list: &&Vec<Cell>| board.clues().iter().all(|clue| list[clue.number - 1] == clue.cell);
        let expected = all.iter().filter(fits).count() as u64;
        case.board = board.clone();
        let tours = case.tours();
        assert!(all.iter().all(|list| tours.verify(list).is_ok() == fits(&list)), "{tours}");

        let count = |tours: &Tours, method, shard: Option<u32>| {
            let long = LongRun {
                shard: shard.map(|index| Shard::new(index, 2).unwrap()),
                checkpoint: None,
            };
            count_by(tours, method, &settings, &long)
                .map(|report| u64::try_from(report.outcome.unwrap()).unwrap())
        };
        let [bare, ruled] =
            [tours.clone().without(Rule::DeadEnds), tours.clone().pruned_by(|_| false)];
        for (tours, method) in [
            (&tours, Method::Auto),
            (&tours, Method::Dfs),
            (&bare, Method::Auto),
            (&ruled, Method::Auto),
        ] {
            assert_eq!(count(tours, method, None).unwrap(), expected, "{method:?}: {tours}");
        }
        match count(&tours, Method::Sweep, None) {
            Err(CountError::Clues) => {}
            by_sweep => assert_eq!(by_sweep.unwrap(), expected, "{tours}"),
        }
        assert_eq!(
            (0..2).map(|shard| count(&tours, Method::Auto, Some(shard)).unwrap()).sum::<u64>(),
            expected,
            "{tours}"
        );
        assert_eq!(Run::start(&settings).count(&tours), Ok(expected.into()), "{tours}");
        for report in [
            tour(&tours, None, &settings),
            tour(&ruled, None, &settings),
            tour_by_sat(&tours, &settings),
        ] {
            let verdict = report.outcome.into_result().unwrap().map(|cells| tours.verify(&cells));
            assert_eq!(verdict, (expected > 0).then_some(Ok(())), "{tours}");
            reasons.extend(report.obstacle);
        }
        with_tours += usize::from(expected > 0);
    }
    assert!(with_tours > 400, "{with_tours}");
    for words in [
        "goes against",
        "not one jump",
        "too far apart",
        "odd and even",
        "no chain of jumps",
        "no number can",
        "as far as",
        "complete",
    ] {
        assert!(reasons.contains(words), "{words}");
    }
}

/// A random tour: its head is joined to some neighbour, and the loop that this makes is opened, again and again.
fn planted(leaper: &Leaper, size: Size, rng: &mut Rng) -> Vec<Cell> {
    let first = tour(&Tours::new(leaper, size).unwrap(), None, &Settings::default()).outcome;
    let (mut cells, steps) = (first.game().unwrap().clone(), leaper.steps());
    for _ in 0..40 * cells.len() {
        let next = size.offset(cells[0], steps[rng.below(steps.len())]);
        let place = cells.iter().position(|&cell| Some(cell) == next).unwrap_or(cells.len());
        cells[..place].reverse();
    }
    cells
}

#[test]
fn planted_puzzles_are_solved_and_both_counts_agree() {
    for seed in 0..18 {
        let (mut rng, leaper) = (
            Rng::new(seed),
            leaper([&[(0, 1)][..], &[(0, 1), (1, 1)], &[(1, 2)]][seed as usize % 3]),
        );
        let (size, is_sparse) =
            (Size::new(6 + rng.below(3) as u32, 7 + rng.below(3) as u32).unwrap(), seed < 6);
        let clues = planted(&leaper, size, &mut rng)
            .into_iter()
            .zip(1..)
            .map(|(cell, number)| Clue { number, cell });
        let board = Board::from(size).with_clues(
            clues.filter(|clue| if is_sparse { rng.below(16) == 0 } else { clue.number % 3 == 0 }),
        );
        let tours = Tours::on(&leaper, board.unwrap()).unwrap();
        let Outcome::Solved { game, .. } = tour(&tours, None, &Settings::default()).outcome else {
            panic!("{tours}")
        };
        assert_eq!(tours.verify(&game), Ok(()));
        if !is_sparse {
            assert_eq!(Run::start(&Settings::default()).count(&tours), Ok(counted(&tours).into()));
        }
    }
}

#[test]
fn a_board_with_clues_is_read_as_people_write_it() {
    let clean: Board = ". . 12 .\n1 # . .\n. . . 10\n. . . .\n".parse().unwrap();
    assert_eq!(
        (clean.len(), clean.clues().len(), clean.to_text().parse().as_ref()),
        (15, 3, Ok(&clean))
    );
    for text in [
        ".. .. 12 ..\r\n01 ## .. ..\r\n.. .. .. 10\r\n.. .. .. ..",
        "0,0,12,0\n1,#,0,0\n0,0,0,10\n0,0,0,0",
        "\u{feff}_\t_\t12\t_\n1\t#\t_\t_\n_\t_\t_\t10\n_\t_\t_\t_\n\n",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
    assert_eq!("1..\n.54".parse::<Board>(), "1 . .\n. 5 4".parse());
    for (text, words) in [
        ("1 . .\n. 1 .", "clue 1 stands twice: on 0,0 and on 1,1"),
        ("1 . .\n. 7 .", "number 7 on 1,1 has no place"),
        ("0 1 .\n. . .", "both 0 and ."),
        ("0 1 2\n5 4 3", "number the clues from 1"),
        ("1 ....\n2 ....", "line 1: \"....\""),
        ("1 . .\n. -1 .", "line 2: \"-1\""),
        ("1...\n.12..", "ragged"),
        ("1,,3\n.,.,.", "column 2: the cell is empty"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_opening_is_read_in_each_notation() {
    let tours = open(&Leaper::knight(), "3x4");
    let cells = [Cell::new(0, 0), Cell::new(1, 2), Cell::new(2, 0)];
    for text in [
        "a3 c2 a1",
        "1. Na3 2. Nc2 3. Na1",
        "Move 1: a3\nMove 2: c2\nMove 3: a1",
        "a3 -> c2, c2 -> a1",
        "0,0 1,2 2,0",
        "[(1, 1), (2, 3), (3, 1)]",
        "0 6 8",
        "1 . . .\n. . 2 .\n3 . . .",
        "  a b c d\n3 1 0 0 0\n2 0 0 2 0\n1 3 0 0 0",
    ] {
        assert_eq!(
            tours.read_opening(text).map(|opening| opening.cells),
            Ok(cells.into()),
            "{text}"
        );
    }
    for (text, words) in [
        ("a3 c2 a2", "a2, is not one jump from c2"),
        ("a3 c2 a3", "already visited"),
        ("1 . . .\n. . 2 .\n4 . . .", "gap"),
        ("  a b c d\n3 1 0 0 0\n2 0 0 2 0\n1 4 0 0 0", "gap"),
        ("0 . . .\n. . 1 .\n. . . .", "both 0 and ."),
        ("1 . . .\n. . 2 .", "the grid is 2x4"),
        ("5", "could be"),
        ("", "no tour"),
    ] {
        let error = tours.read_opening(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
    let clued = Tours::on(&Leaper::knight(), ". . . .\n. . 5 .\n. . . .".parse().unwrap()).unwrap();
    assert_eq!(clued.after(&cells).err(), Some(Error::TwoNumbers(cells[1], [2, 5])));
}

#[test]
fn each_short_opening_in_pairs_is_read_as_it_was_meant() {
    let (king, size) = (leaper(&[(0, 1), (1, 1)]), Size::square(4).unwrap());
    let (tours, steps) = (open(&king, "4"), king.steps());
    let mut openings = Vec::from_iter(size.cells().map(|cell| vec![cell]));
    for _ in 0..3 {
        for cells in &openings {
            let pairs = Vec::from_iter(cells.iter().map(|cell| [cell.row, cell.col]));
            for text in
                [Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "), format!("{pairs:?}")]
            {
                assert_eq!(
                    tours.read_opening(&text).map(|opening| opening.cells).as_ref(),
                    Ok(cells),
                    "{text}"
                );
            }
        }
        let longer = |cells: &Vec<Cell>| {
            let next = steps.iter().filter_map(|&step| size.offset(cells[cells.len() - 1], step));
            Vec::from_iter(
                next.filter(|cell| !cells.contains(cell))
                    .map(|cell| [&cells[..], &[cell]].concat()),
            )
        };
        openings = openings.iter().flat_map(longer).collect();
    }
}
