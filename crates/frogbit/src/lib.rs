#![doc = include_str!("../guide.md")]
#![forbid(unsafe_code)]

pub use frogbit_board::{Cell, Cpu, GeometryError, GridError, MissingCpu, Size, numbered_lines};
pub use frogbit_leaper as leaper;
pub use frogbit_paint as paint;
pub use frogbit_parallel::checkpoint::CheckpointError;
#[doc(hidden)]
pub use frogbit_parallel::file;
pub use frogbit_parallel::{
    BadShard, LongRun, Run, Search, Settings, Shard, Shortest, Solutions, Strategy,
};
pub use frogbit_pond as pond;
pub use frogbit_search::{
    BigUint, Cancel, Children, FixedOrder, Form, Heuristic, Limits, OnProgress, Ordering, Outcome,
    Pohl, Problem, Progress, Puzzle, RandomOrder, RandomTies, Report, Rng, Roth, Seen, Stats, Step,
    Stop, Total, UnknownHeuristic, View, Visitor, Warnsdorff,
};
pub use frogbit_swap as swap;
