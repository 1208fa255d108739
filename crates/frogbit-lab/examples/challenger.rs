//! Does an idea beat Warnsdorff's rule, by how much, and is that luck?

use frogbit::paint::Position;
use frogbit::{Step, Strategy, View, Warnsdorff};
use frogbit_lab::{Entry, Lab, suites};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let idea = |step: &Step<Position>| {
        f64::from(step.child.mobility()) + 0.25 * f64::from(step.child.perimeter())
    };
    let results = Lab::new(suites::starts("9".parse()?)?)
        .enter(Entry::new("warnsdorff", Warnsdorff))
        .enter(Entry::new("my idea", idea))
        .strategy(Strategy::DepthFirst)
        .run()?;
    println!("{}", results.table());
    Ok(())
}
