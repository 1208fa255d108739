//! Solves IBM's bonus board.

use frogbit::paint::{self, Options, Position};
use frogbit::{Cell, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bonus = Position::new(Size::square(10)?, Cell::new(4, 4))?;
    let report = paint::solve(&bonus, &Options::default())?;
    println!("{}", report.outcome.game().ok_or("no game was found")?);
    Ok(())
}
