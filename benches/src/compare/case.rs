//! The cases: those of `frogbit race`, and puzzles such as users write.

use frogbit_lab::race::{self, Case};

use crate::puzzles::Own;

/// From Korf's hundred instances (1985).
const KORF_9: &str = "3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0";

/// Each with its least cost or its count.
const OWN: [(&str, Own, u64); 11] = [
    ("15-puzzle, Korf 2", Own::Fifteen("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"), 55),
    ("15-puzzle, Korf 5", Own::Fifteen("4 7 14 13 10 3 9 12 11 5 6 15 1 2 8 0"), 56),
    ("15-puzzle, Korf 8", Own::Fifteen("12 11 15 3 8 0 4 2 6 13 9 5 14 1 10 7"), 50),
    ("15-puzzle, Korf 9", Own::Fifteen(KORF_9), 46),
    ("15-puzzle, near the goal", Own::Fifteen("1 2 3 10 9 5 6 7 4 8 11 15 12 13 14 0"), 18),
    ("A*, Korf 9", Own::FifteenByAStar(KORF_9), 46),
    ("A*, 1000x1000 grid", Own::Route { side: 1000, has_bound: true }, 5585),
    ("Dijkstra, 1000x1000 grid", Own::Route { side: 1000, has_bound: false }, 5585),
    ("A*, 6x6 grid", Own::Route { side: 6, has_bound: true }, 35),
    ("Dijkstra, 100x100 grid", Own::Route { side: 100, has_bound: false }, 567),
    ("peg solitaire", Own::Pegs, 40_861_647_040_079_968),
];

pub(crate) fn all() -> Vec<Case> {
    let own = OWN.map(|(name, _, answer)| Case::other(name, answer));
    race::standard().into_iter().chain(own).collect()
}

pub(crate) fn own(case: &Case) -> Option<Own> {
    OWN.iter().find(|&&(name, ..)| name == case.name).map(|&(_, puzzle, _)| puzzle)
}
