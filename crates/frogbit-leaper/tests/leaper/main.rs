//! Published values, and small boards held against plain recursion.

mod boards;
mod clues;
mod limits;
mod notations;
mod routes;

use frogbit_engine::board::{Cell, Size};
use frogbit_engine::{LongRun, Outcome, Settings};
use frogbit_leaper::{
    Board, Error, Flaw, Leaper, Method, NoLoop, Obstacle, Pieces, Rule, Tours, count, count_by,
    least_connected_side, least_loops, tour,
};

fn leaper(jumps: &[(u32, u32)]) -> Leaper {
    Leaper::new(jumps.iter().copied()).unwrap()
}

fn of_length(length_squared: u64) -> Leaper {
    Leaper::of_length_squared(length_squared).unwrap()
}

fn open(leaper: &Leaper, size: &str) -> Tours {
    Tours::new(leaper, size.parse().unwrap()).unwrap()
}

fn counted(tours: &Tours) -> u64 {
    count(tours, &Settings::default()).outcome.unwrap().try_into().unwrap()
}

fn has_tour(tours: &Tours) -> bool {
    match tour(tours, None, &Settings::default()).outcome {
        Outcome::Solved { game: cells, .. } => {
            tours.verify(&cells).map(|()| true).unwrap_or_else(|flaw| panic!("{flaw}: {tours:?}"))
        }
        Outcome::Unsolvable => false,
        Outcome::Stopped { reason } => panic!("{reason}: {tours:?}"),
    }
}

fn pieces(leaper: &Leaper, side: u32) -> Pieces {
    Pieces::of(leaper, Size::square(side).unwrap(), &Settings::default()).unwrap().outcome.unwrap()
}

#[test]
fn the_fiddlers_loops() {
    let loops: Vec<_> = least_loops().take(5).collect();
    assert_eq!(
        loops.iter().map(|found| found.length_squared).collect::<Vec<_>>(),
        [65, 85, 125, 130, 145]
    );
    assert_eq!(loops[0].side, 13);
    for found in loops {
        for (from, to) in found.cells.iter().zip(found.cells.iter().cycle().skip(1)) {
            let length_squared =
                from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2);
            assert!(
                u64::from(length_squared) == found.length_squared
                    && from.row.max(from.col) < found.side
            );
        }
    }
    assert_eq!(
        [5, 25, 50].map(|length| of_length(length).loops()),
        [const { Err(NoLoop::OneKind) }; 3]
    );
    assert_eq!(leaper(&[(0, 3), (2, 2)]).loops(), Err(NoLoop::OnlyLines));
    let two_lengths = leaper(&[(2, 9), (6, 7), (1, 8), (4, 7)]).loops().unwrap();
    assert_eq!(two_lengths, least_loops().take(2).collect::<Vec<_>>());
}

#[test]
fn the_fiddlers_boards() {
    let frog = of_length(65);
    assert_eq!(
        [8, 9, 10, 11, 12, 13, 14].map(|side| pieces(&frog, side).count()),
        [48, 26, 17, 10, 5, 2, 1]
    );
    assert_eq!(pieces(&frog, 13).iter().last(), Some(vec![Cell::new(6, 6)]));
    assert_eq!(
        pieces(&frog, 8).iter().next(),
        Some(vec![Cell::new(0, 0), Cell::new(4, 7), Cell::new(7, 4)])
    );
    let side = |length| {
        least_connected_side(&of_length(length), 2, &Settings::default()).unwrap().outcome.unwrap()
    };
    assert_eq!(
        [65, 85, 125, 130, 585].map(side),
        [Ok(14), Ok(14), Ok(20), Err(Obstacle::OneColour), Err(Obstacle::CommonFactor(3))]
    );
}

/// OEIS A165134, A083386, A001230, A175881, A140519 and A003763.
#[test]
fn published_counts() {
    let knight = Leaper::knight();
    let from = |row, col| open(&knight, "5").starting_on(Cell::new(row, col)).unwrap();
    assert_eq!(
        [open(&knight, "5"), from(0, 0), from(0, 1)].each_ref().map(counted),
        [1_728, 304, 0]
    );
    assert_eq!(["5x6", "6"].map(|size| counted(&open(&knight, size))), [37_568, 6_637_920]);
    assert_eq!(["6", "6x7"].map(|size| counted(&open(&knight, size).closed())), [9_862, 1_067_638]);
    assert_eq!(counted(&open(&leaper(&[(0, 1), (1, 1)]), "4").closed()), 2_830);
    assert_eq!(counted(&open(&leaper(&[(0, 1)]), "6").closed()), 1_072);
}

/// A shard keeps the count to the general sweep, and a whole rectangle otherwise has its frontiers numbered.
#[test]
fn numbered_and_hashed_frontiers_agree() {
    let only_shard = LongRun { shard: Some("0/1".parse().unwrap()), ..LongRun::default() };
    let rectangles = (2..=10).flat_map(|rows| (2..=9).map(move |cols| format!("{rows}x{cols}")));
    // These have counts of several words, and layers that threads share.
    for size in rectangles.chain(["6x300".into(), "13x14".into()]) {
        let (tours, settings) = (open(&leaper(&[(0, 1)]), &size).closed(), Settings::default());
        let hashed = count_by(&tours, Method::Sweep, &settings, &only_shard).unwrap();
        assert_eq!(count(&tours, &settings).outcome, hashed.outcome, "{size}");
    }
}

#[test]
fn a_rectangle_whose_numbering_does_not_fit_is_still_counted() {
    let (tours, mut settings) = (open(&leaper(&[(0, 1)]), "12x14").closed(), Settings::default());
    let numbered = count(&tours, &settings);
    settings.limits.memory = Some(600_000);
    let hashed = count(&tours, &settings);
    assert_eq!(hashed.outcome.unwrap(), numbered.outcome.unwrap());
    assert_ne!(hashed.stats.states, numbered.stats.states);
}

/// `count` decides closed tours cell by cell, and a `Search` of the same tours grows one path.
#[test]
fn both_ways_of_counting_cycles_agree() {
    for (jumps, size) in [
        (&[(1, 2)][..], "3x14"),
        (&[(1, 2)], "8x5"),
        (&[(0, 1)], "3x14"),
        (&[(0, 1), (1, 1)], "3x6"),
        (&[(1, 2), (0, 3)], "4x5"),
        (&[(0, 1), (2, 3)], "4x6"),
        (&[(0, 1), (0, 6)], "4x7"),
    ] {
        let tours = open(&leaper(jumps), size).closed();
        let by_path = frogbit_engine::Run::start(&Default::default()).count(&tours).unwrap();
        assert!(by_path.bits() > 0, "{tours}");
        assert_eq!(by_path, counted(&tours).into(), "{tours}");
    }
}

/// The open tours from `path`, and how many of them could close.
fn by_recursion(leaper: &Leaper, size: Size, path: &mut Vec<Cell>) -> (u64, u64) {
    let last = path[path.len() - 1];
    let next: Vec<_> =
        leaper.steps().into_iter().filter_map(|step| size.offset(last, step)).collect();
    if path.len() == size.area() {
        return (1, u64::from(path.len() > 2 && next.contains(&path[0])));
    }
    next.into_iter().fold((0, 0), |(open, closed), cell| {
        if path.contains(&cell) {
            return (open, closed);
        }
        path.push(cell);
        let more = by_recursion(leaper, size, path);
        path.pop();
        (open + more.0, closed + more.1)
    })
}

#[test]
fn small_boards_agree_with_plain_recursion() {
    let leapers: [(&[_], _); 6] = [
        (&[(1, 2)], 21),
        (&[(0, 1)], 16),
        (&[(0, 1), (1, 1)], 9),
        (&[(1, 2), (0, 3)], 15),
        (&[(0, 2), (1, 2)], 12),
        (&[(1, 1), (0, 3)], 16),
    ];
    for (jumps, most_cells) in leapers {
        let leaper = leaper(jumps);
        let sizes =
            (1..=5).flat_map(|rows| (1..=7).map(move |cols| Size::new(rows, cols).unwrap()));
        for size in sizes.filter(|size| size.area() <= most_cells) {
            let (anywhere, mut total) = (Tours::new(&leaper, size).unwrap(), 0);
            for start in size.cells() {
                let (paths, cycles) = by_recursion(&leaper, size, &mut vec![start]);
                let tours = anywhere.clone().starting_on(start).unwrap();
                for (tours, expected) in [(tours.clone(), paths), (tours.closed(), cycles / 2)] {
                    assert_eq!(
                        (counted(&tours), has_tour(&tours)),
                        (expected, expected > 0),
                        "{tours:?}"
                    );
                    assert_eq!(
                        counted(&tours.without(Rule::DeadEnds).without(Rule::Symmetry)),
                        expected
                    );
                }
                total += paths;
            }
            assert_eq!(
                (counted(&anywhere), has_tour(&anywhere)),
                (total, total > 0),
                "{anywhere:?}"
            );
        }
    }
}

#[test]
fn closed_knights_tours_exist_where_schwenk_says() {
    for (short, long) in (1..=17).flat_map(|short| (short..=36).map(move |long| (short, long))) {
        let excluded =
            short * long % 2 == 1 || [1, 2, 4].contains(&short) || short == 3 && long <= 8;
        assert_eq!(
            has_tour(&open(&Leaper::knight(), &format!("{short}x{long}")).closed()),
            !excluded,
            "{short}x{long}"
        );
    }
}

#[test]
fn open_knights_tours_start_wherever_they_may() {
    for size in ["3x41", "4x45", "40x3", "5x33", "19x21", "18"] {
        let tours = open(&Leaper::knight(), size);
        for start in tours.size().cells() {
            let wrong_colour = tours.size().area() % 2 == 1 && (start.row + start.col) % 2 == 1;
            let inner = tours.size().rows() == 4 && [1, 2].contains(&start.row);
            assert_eq!(
                has_tour(&tours.clone().starting_on(start).unwrap()),
                !wrong_colour && !inner,
                "{size} {start}"
            );
        }
    }
}

#[test]
fn hard_and_large_closed_tours() {
    let (fiddler, king) = (of_length(65), leaper(&[(0, 1), (1, 1)]));
    let hard = [
        (leaper(&[(1, 4)]), "9x10"),
        (leaper(&[(2, 3)]), "10"),
        (leaper(&[(3, 4)]), "14"),
        (of_length(25), "8"),
    ];
    for (leaper, size) in
        hard.into_iter().chain([(fiddler.clone(), "14"), (fiddler, "200"), (king, "101x33")])
    {
        assert!(has_tour(&open(&leaper, size).closed()), "{leaper} on {size}");
    }
}

/// The verdicts are CP-SAT's.
#[test]
fn tours_that_fail_by_counting_are_decided() {
    let cases: [(_, &[_], _, _); 7] = [
        ("5x15", &[(2, 3), (3, 3)], false, false),
        ("7x15", &[(2, 2), (2, 3)], false, false),
        ("11x8", &[(2, 3), (3, 4)], false, false),
        ("12x15", &[(2, 3)], true, false),
        ("14x4", &[(1, 2), (1, 4)], true, false),
        ("8x14", &[(1, 4)], true, false),
        ("17x11", &[(1, 3), (1, 4)], true, true),
    ];
    for (size, jumps, is_closed, exists) in cases {
        let tours = open(&leaper(jumps), size);
        assert_eq!(has_tour(&if is_closed { tours.closed() } else { tours }), exists, "{size}");
    }
}

#[test]
fn a_reason_has_its_numbers() {
    let reason = |tours: &Tours| tour(tours, None, &Settings::default()).obstacle.unwrap();
    let mutilated =
        Board::with_holes("8".parse().unwrap(), |cell| cell.row == cell.col && cell.row % 7 == 0);
    let on = |board: &str| Tours::on(&leaper(&[(0, 1), (1, 1)]), board.parse().unwrap()).unwrap();
    for (tours, words) in [
        (Tours::on(&Leaper::knight(), mutilated).unwrap(), "30 light cells and 32 dark ones"),
        (open(&Leaper::knight(), "3").closed(), "at least 3x4"),
        (on("..#."), "from 0,0, only 2 of its 3 cells"),
        (on("..#..\n..... \n..#..").closed(), "only by way of 1,2"),
        (
            on(".#.\n#.#\n.#."),
            "3 cells 0,0 0,2 2,0 must have at least 4 in all, but the cells that are a jump away can take only 2",
        ),
    ] {
        assert!(reason(&tours).contains(words), "{}", reason(&tours));
    }
}

#[test]
fn bad_leapers_and_bad_tours_are_named() {
    assert_eq!(Leaper::new([(0, 0)]), Err(Error::ZeroJump));
    assert_eq!(Leaper::of_length_squared(7), Err(Error::NoSuchLength(7)));
    assert_eq!(Leaper::of_length_squared(u64::MAX), Err(Error::JumpTooLong));
    let tours = open(&leaper(&[(0, 1)]), "2x3").closed();
    let flaw = |text| tours.verify(&tours.read(text).unwrap().cells).err();
    assert_eq!(flaw("0,0\r\n\r\n(0, 1)\n0 2\n[1,2],\n,\n1,1\n1,0"), None);
    assert_eq!(flaw("0,0\n1,0\n1,1\n0,1\n0,2\n1,2"), Some(Flaw::Open));
    assert_eq!(flaw("0,0\n1,1"), Some(Flaw::NoJump(2, Cell::new(1, 1), Cell::new(0, 0))));
    assert_eq!(flaw("0,0\n0,1\n0,0"), Some(Flaw::Repeated(3, Cell::new(0, 0))));
    assert_eq!(flaw("0,0"), Some(Flaw::Missing(5, Cell::new(0, 1))));
    assert!(matches!(tours.read("0,0\nx"), Err(Error::Word { line: 2, .. })));
}
