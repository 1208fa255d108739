//! The cases that a race has unless it is given a suite.

use frogbit::Size;
use frogbit::leaper::{Leaper, Tours};
use frogbit::solver::Rng;

use super::{Case, Task};
use crate::suites::{self, Draw, played};

/// The games of 0 to 15 moves on the bonus board.
const BONUS_PERFT: &str = "1 8 48 232 976 3848 13680 44914 138460 405656 \
    1140650 3115084 8368098 22361672 59869554 161153460";

/// Fixed cases. Their answers are on record, so they need no other solver to check them.
pub fn standard() -> Vec<Case> {
    let paint = [
        ("perft 15, bonus", Task::Perft(15), "10 4,4", Some(BONUS_PERFT)),
        ("count 6", Task::Count, "6", Some("16646")),
        ("count 7", Task::Count, "7", Some("459536")),
        ("count, mid-game", Task::Count, "10 4,4 ADADADADCHCHCHCAGAGF", Some("32784")),
        ("shortest 7", Task::Shortest, "7", Some("28")),
        ("shortest 8", Task::Shortest, "8", Some("37")),
        ("solve, bonus", Task::Solve, "10 4,4", None),
        ("solve 20", Task::Solve, "20", None),
        ("solve, mid-game of 12", Task::Solve, "12 9,1 GFHEGAGHBH", None),
        ("solve, mid-game of 20", Task::Solve, "20 14,10 FECEFDGHFGFDCDCFGDCBDCBGA", None),
    ];
    let paint = paint.map(|(name, task, line, known)| {
        let instance = suites::read(line).ok().and_then(|mut one| one.pop()).expect("a position");
        Case::paint(instance, task).called(name, known)
    });
    // OEIS A079137, A140519, A003763 and A193054.
    let tours: [(_, _, &[_], _, _); 4] = [
        ("tours, knight 4x12", (4, 12), &[(1, 2)], false, "72972656"),
        (
            "tours, king 9x9, closed",
            (9, 9),
            &[(0, 1), (1, 1)],
            true,
            "4601667243759511495116347104",
        ),
        (
            "tours, rook 16x16, closed",
            (16, 16),
            &[(0, 1)],
            true,
            "65882516522625836326159786165530572",
        ),
        ("tours, knight 7x8, closed", (7, 8), &[(1, 2)], true, "34524432316"),
    ];
    let tours = tours.map(|(name, (rows, cols), jumps, is_closed, count)| {
        let (leaper, size) = (Leaper::new(jumps.iter().copied()), Size::new(rows, cols));
        let open =
            Tours::new(&leaper.expect("a leaper"), size.expect("a board")).expect("a small board");
        let tours = if is_closed { open.closed() } else { open };
        Case::of_tours(String::new(), tours, Task::Count).called(name, Some(count))
    });
    paint.into_iter().chain(tours).collect()
}

/// Three cases of each task, drawn from `seed`, so that no stored answer can win.
pub fn fresh(seed: u64) -> Vec<Case> {
    let (mut draw, mut cases) = (Draw(Rng::new(seed)), Vec::<Case>::new());
    let kinds = [
        ("perft 12", Task::Perft(12), 9..=12, 4),
        ("count", Task::Count, 7..=8, 3),
        ("shortest", Task::Shortest, 7..=8, 3),
        ("solve", Task::Solve, 12..=20, 4),
    ];
    for (word, task, sides, moves) in kinds {
        let enough = cases.len() + 3;
        while cases.len() < enough {
            let size = draw.size(sides.clone());
            let Some(instance) = played(&mut draw, size, moves) else { continue };
            let name = format!("{word}, {}", instance.name);
            if cases.iter().all(|case| case.name != name) {
                cases.push(Case::paint(instance, task).called(&name, None));
            }
        }
    }
    cases
}
