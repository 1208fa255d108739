//! Two ideas for a pruning rule, judged by the lab. One is sound, and the other only looks good.

use frogbit::Warnsdorff;
use frogbit::board::Directions;
use frogbit::paint::{Position, PositionView};
use frogbit_lab::{Baseline, Entry, Lab, suites};

/// The frog only steps on white cells, so it can paint none that a flood does not reach.
fn is_cut_off(view: &PositionView) -> bool {
    let white = view.white_cells();
    !(&white - &view.frog_cell().flood(&white, Directions::KING)).eval().is_empty()
}

/// A ragged shape is hard to paint, but not always impossible.
fn is_ragged(view: &PositionView) -> bool {
    view.white() > 20 && view.perimeter() > 3 * view.white()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let with = |name, rule: fn(&PositionView) -> bool| {
        Entry::new(name, Warnsdorff).adapting(move |start: &Position| start.clone().pruned_by(rule))
    };
    let results = Lab::new(suites::mid_games(0))
        .enter(Entry::new("built in", Warnsdorff))
        .enter(with("cut off", is_cut_off))
        .enter(with("ragged", is_ragged))
        .run()?;
    println!("{}", results.table());
    std::process::exit(results.counterexamples(Baseline::First).len().min(1) as i32)
}
