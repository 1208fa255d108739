//! Seeded boards with holes and fixed ends, held against brute force.

use frogbit_engine::solver::Rng;
use frogbit_engine::{Cell, LongRun, Outcome, Run, Settings, Shard, Size};
use frogbit_leaper::{
    Board, CountError, Flaw, Leaper, Method, Notation, Rule, Tours, count_by, tour,
};

pub(crate) struct Case {
    leaper: Leaper,
    pub(crate) board: Board,
    ends: [Option<Cell>; 2],
    closed: bool,
}

impl Case {
    /// At most 14 cells. Where jumps are long, they are those of a random walk, so that tours are common.
    pub(crate) fn random(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let leapers: [&[(u32, u32)]; 8] = [
            &[(0, 1)],
            &[(1, 2)],
            &[(0, 1), (1, 1)],
            &[(1, 1)],
            &[(0, 2), (1, 2)],
            &[(1, 2), (0, 3)],
            &[(2, 3), (0, 1)],
            &[(1, 4), (3, 4), (0, 2)],
        ];
        let leaper = Leaper::new(leapers[rng.below(leapers.len())].iter().copied()).unwrap();
        let size = Size::new(1 + rng.below(11) as u32, 1 + rng.below(11) as u32).unwrap();
        let (steps, mut cells) = (leaper.steps(), vec![size.cell(rng.below(size.area()))]);
        let (wanted, is_mirrored) = (2 + rng.below(11), rng.below(3) == 0);
        for _ in 0..60 {
            let next = size.offset(cells[cells.len() - 1], steps[rng.below(steps.len())]);
            let images = next
                .into_iter()
                .flat_map(|cell| [Cell::new(cell.row, size.cols() - 1 - cell.col), cell]);
            for cell in images.skip(usize::from(!is_mirrored)) {
                cells.retain(|&old| old != cell);
                cells.push(cell);
            }
            if cells.len() >= wanted {
                break;
            }
        }
        let board = if size.area() <= 10 {
            size.into()
        } else {
            Board::with_holes(size, |cell| !cells.contains(&cell))
        };
        let ends = [(); 2].map(|()| (rng.below(3) == 0).then(|| cells[rng.below(cells.len())]));
        Self { leaper, board, ends, closed: rng.below(3) == 0 }
    }

    pub(crate) fn tours(&self) -> Tours {
        let tours = Tours::on(&self.leaper, self.board.clone()).unwrap();
        let tours = self.ends[0].into_iter().try_fold(tours, Tours::starting_on).unwrap();
        let tours = self.ends[1].into_iter().try_fold(tours, Tours::ending_on).unwrap();
        if self.closed { tours.closed() } else { tours }
    }

    fn is_jump(&self, from: Cell, to: Cell) -> bool {
        let legs = [from.row.abs_diff(to.row), from.col.abs_diff(to.col)];
        self.leaper.jumps().contains(&(legs[0].min(legs[1]), legs[0].max(legs[1])))
    }

    /// The lists of cells that are such tours.
    pub(crate) fn lists(&self) -> Vec<Vec<Cell>> {
        let mut lists = Vec::new();
        self.extend(&mut Vec::new(), &self.board.cells().collect::<Vec<_>>(), &mut lists);
        lists
    }

    /// Adds those that go on from `path`.
    fn extend(&self, path: &mut Vec<Cell>, cells: &[Cell], lists: &mut Vec<Vec<Cell>>) {
        let last = path.last().copied();
        if path.len() == cells.len() {
            let closes = path.len() > 2 && self.is_jump(path[0], path[path.len() - 1]);
            let is_tour =
                self.ends[1].is_none_or(|end| Some(end) == last) && (closes || !self.closed);
            return lists.extend(is_tour.then(|| path.clone()));
        }
        for &cell in cells {
            if last.map_or(self.ends[0].is_none_or(|start| start == cell), |last| {
                self.is_jump(last, cell)
            }) && !path.contains(&cell)
            {
                path.push(cell);
                self.extend(path, cells, lists);
                path.pop();
            }
        }
    }

    fn count(&self) -> u64 {
        // A cycle can be listed in two directions, and from any cell.
        let ways = [2 * self.board.len() as u64, 2, 1][self.ends.iter().flatten().count()];
        self.lists().len() as u64 / if self.closed { ways } else { 1 }
    }
}

fn counted(tours: &Tours, method: Method, long: &LongRun) -> Option<u64> {
    match count_by(tours, method, &Settings::default(), long) {
        Err(CountError::TooWide(_)) => None,
        report => Some(report.unwrap().outcome.unwrap().try_into().unwrap()),
    }
}

#[test]
fn every_method_and_obstacle_agrees_with_brute_force() {
    let (mut with_tours, mut obstacles) = (0, std::collections::BTreeSet::new());
    for seed in 0..2500 {
        let case = Case::random(seed);
        let (tours, expected) = (case.tours(), case.count());
        for tours in
            [&tours, &tours.clone().without(Rule::DeadEnds), &tours.clone().without(Rule::Symmetry)]
        {
            for method in [Method::Auto, Method::Dfs, Method::Sweep] {
                assert_eq!(
                    counted(tours, method, &LongRun::default()),
                    Some(expected),
                    "{method:?}: {tours}"
                );
            }
        }
        assert_eq!(Run::start(&Default::default()).count(&tours), Ok(expected.into()), "{tours}");
        let ruled = tours.clone().pruned_by(|_| false);
        assert_eq!(counted(&ruled, Method::Auto, &LongRun::default()), Some(expected), "{tours}");
        let report = tour(&tours, None, &Settings::default());
        match report.outcome {
            Outcome::Solved { game, .. } => {
                assert!(expected > 0 && tours.verify(&game).is_ok(), "{tours}")
            }
            outcome => assert_eq!((outcome, expected), (Outcome::Unsolvable, 0), "{tours}"),
        }
        let by_sat = frogbit_leaper::tour_by_sat(&tours, &Settings::default()).outcome;
        let verdict = by_sat.into_result().unwrap().map(|cells| tours.verify(&cells));
        assert_eq!(verdict, (expected > 0).then_some(Ok(())), "{tours}");
        with_tours += usize::from(expected > 0);
        obstacles.extend(
            report.obstacle.map(|reason| reason.replace(|mark: char| !mark.is_alphabetic(), "")),
        );
    }
    assert!(with_tours > 500 && obstacles.len() >= 12, "{with_tours}, {obstacles:?}");
}

#[test]
fn the_sweep_matches_published_counts_in_whole_and_in_shards() {
    let (knight, rook, king) = (&[(1, 2)][..], &[(0, 1)][..], &[(0, 1), (1, 1)][..]);
    let tours = |jumps: &[(u32, u32)], size: &str| {
        Tours::new(&Leaper::new(jumps.iter().copied()).unwrap(), size.parse().unwrap()).unwrap()
    };
    let from_corner = |size| tours(rook, size).starting_on(Cell::new(0, 0)).unwrap();
    // OEIS A169696, A079137, A120443, A145157, A000532 and A158651; the last is the tree search's.
    for (tours, expected) in [
        (tours(knight, "3x22"), 32_451_640_000),
        (tours(knight, "20x4"), 40_482_609_620_976),
        (tours(rook, "8"), 6_046_626_568),
        (from_corner("7"), 1_510_446),
        (from_corner("6").ending_on(Cell::new(5, 0)).unwrap(), 1_770),
        (tours(king, "6"), 13_089_822_163_800),
        (tours(knight, "6x7").closed(), 1_067_638),
    ] {
        assert_eq!(counted(&tours, Method::Auto, &LongRun::default()), Some(expected), "{tours}");
        let shards =
            (0..3).map(|index| LongRun { shard: Shard::new(index, 3).ok(), checkpoint: None });
        assert_eq!(
            shards.map(|long| counted(&tours, Method::Sweep, &long)).sum::<Option<u64>>(),
            Some(expected)
        );
    }
    assert_eq!(
        counted(&tours(&[(0, 1), (0, 70)], "1x80"), Method::Sweep, &LongRun::default()),
        None
    );
}

#[test]
fn a_tour_round_holes_is_read_back_in_every_notation() {
    let board = Board::with_holes("9x12".parse().unwrap(), |cell| {
        cell.row == 4 && (5..7).contains(&cell.col)
    });
    let end = Cell::new(3, 4);
    let tours = Tours::on(&Leaper::knight(), board).unwrap().ending_on(end).unwrap();
    let mut cells = tour(&tours, None, &Settings::default()).outcome.game().unwrap().clone();
    for notation in [Notation::Cells { first: 0 }, Notation::Grid { first: 1 }, Notation::Algebraic]
    {
        let mut text = Vec::new();
        notation.write(&cells, tours.size(), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        for text in [text.replace('#', "0"), text] {
            assert_eq!(tours.read(&text).unwrap().verify(&tours), Ok(105), "{text}");
        }
    }
    let ring = Tours::on(&Leaper::knight(), "...\n.#.\n...".parse().unwrap()).unwrap();
    let is_valid = |row| ring.read(&format!("1 6 3\n{row}\n7 2 5")).unwrap().verify(&ring).is_ok();
    assert_eq!(
        ["4 # 8", "4   8", "4 8 #", "4 9 8", "4 5 8"].map(is_valid),
        [true, true, false, false, false]
    );
    cells.reverse();
    assert_eq!(tours.verify(&cells), Err(Flaw::WrongEnd(end)));
    assert_eq!(tours.verify(&[Cell::new(4, 5)]), Err(Flaw::Hole(1, Cell::new(4, 5))));
}

#[test]
fn a_knight_tours_a_long_board_of_three_rows() {
    for cols in 20_000..20_016 {
        let tours = Tours::new(&Leaper::knight(), Size::new(3, cols).unwrap()).unwrap();
        let tours = if cols % 2 == 0 {
            tours.closed()
        } else {
            tours.starting_on(Cell::new(0, cols / 6 * 2)).unwrap()
        };
        assert_eq!(
            tours.verify(tour(&tours, None, &Settings::default()).outcome.game().unwrap()),
            Ok(())
        );
    }
}
