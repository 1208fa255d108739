//! Solves every start of every board within a range of sizes, and prints how long that takes.
//!
//! The arguments are the least and greatest rows, and the least and greatest columns. One start of
//! each set of mirror images is tried, on one thread.

use frogbit_engine::Outcome;
use frogbit_engine::board::{Size, Symmetry};
use frogbit_paint::{Options, Position, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers =
        std::env::args().skip(1).map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let [least_rows, most_rows, least_cols, most_cols] = numbers[..] else {
        return Err("usage: every_start LEAST_ROWS MOST_ROWS LEAST_COLS MOST_COLS".into());
    };
    let (mut options, mut times, mut unsolvable) = (Options::default(), Vec::new(), 0);
    options.settings.threads = Some(1);
    for (rows, cols) in (least_rows..=most_rows)
        .flat_map(|rows| (least_cols.max(rows)..=most_cols).map(move |cols| (rows, cols)))
    {
        let size = Size::new(rows, cols)?;
        for start in size
            .cells()
            .filter(|&start| Symmetry::of(size).all(|mirror| mirror.cell(size, start) >= start))
        {
            let position = Position::new(size, start)?;
            let report = solve(&position, &options)?;
            match report.outcome {
                Outcome::Solved { game, .. } => position.verify(&game)?,
                Outcome::Unsolvable => unsolvable += 1,
                Outcome::Stopped { reason } => {
                    return Err(format!("{size} from {start}: {reason}").into());
                }
            }
            times.push((report.stats.elapsed, format!("{size} from {start}")));
        }
    }
    times.sort();
    println!("{} starts, of which {unsolvable} are unsolvable", times.len());
    for percent in [50, 90, 99, 100] {
        let (time, name) =
            times.get((times.len() * percent).div_ceil(100).wrapping_sub(1)).ok_or("no board")?;
        println!("{percent:3}%: {time:.2?} ({name})");
    }
    Ok(())
}
