//! A bitboard search engine for single-player puzzles.

#![forbid(unsafe_code)]

pub use frogbit_board::{Cell, Cpu, GeometryError, MissingCpu, Size};
pub use frogbit_paint as paint;
pub use frogbit_parallel::{Run, Search, Settings, Shortest, Solutions, Strategy};
pub use frogbit_search::{
    BigUint, Cancel, Children, FixedOrder, Form, Heuristic, Limits, OnProgress, Ordering, Outcome,
    Pohl, Problem, Progress, Puzzle, RandomOrder, RandomTies, Report, Roth, Seen, Stats, Step,
    Stop, Total, UnknownHeuristic, View, Visitor, Warnsdorff,
};
