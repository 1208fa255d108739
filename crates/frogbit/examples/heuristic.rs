//! A heuristic of your own, as a closure, in depth-first search and in a beam.

use frogbit::paint::Position;
use frogbit::{Cell, Search, Size, Step, Strategy, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bonus = Position::new(Size::square(10)?, Cell::new(4, 4))?;
    let tidy = |step: &Step<Position>| {
        f64::from(4 * step.child.white() + step.child.perimeter() + step.child.mobility())
    };
    for strategy in [Strategy::DepthFirst, Strategy::Beam(100)] {
        let report = Search::new(&bonus).order_by(tidy).find(strategy);
        let game = report.outcome.game().ok_or("no game was found")?;
        bonus.verify(game)?;
        println!(
            "{strategy:?} on {}: {} moves in {} nodes",
            bonus.cpu(),
            game.len(),
            report.stats.nodes
        );
    }
    Ok(())
}
