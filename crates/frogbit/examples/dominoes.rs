//! Counts the domino tilings of a rectangle by a frontier sweep.
//!
//!     cargo run --release -p frogbit --example dominoes -- [ROWSxCOLS]

use std::error::Error;

use frogbit::frontier::Specification;
use frogbit::{Run, Settings, Size};

/// A step for each cell, in reading order.
struct Dominoes(Size);

impl Specification for Dominoes {
    /// A bit for each cell, from this one on, that is already covered.
    type State = u64;

    fn steps(&self) -> usize {
        self.0.area()
    }

    fn first(&self) -> u64 {
        0
    }

    fn successors(&self, step: usize, &covered: &u64, mut visit: impl FnMut(u8, u64)) {
        if covered & 1 == 1 {
            return visit(0, covered >> 1);
        }
        for (choice, way, other) in [(1, (0, 1), 2), (2, (1, 0), 1 << self.0.cols())] {
            if self.0.offset(self.0.cell(step), way).is_some() && covered & other == 0 {
                visit(choice, (covered | other) >> 1);
            }
        }
    }
}

fn tilings(size: &str) -> Result<String, Box<dyn Error>> {
    let size: Size = size.parse()?;
    if size.short_side() >= u64::BITS {
        return Err("the shorter side must be below 64".into());
    }
    let upright = if size.cols() > size.rows() { size.transposed() } else { size };
    Ok(Run::start(&Settings::default()).sweep(&Dominoes(upright)).count()?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{} tilings", tilings(&std::env::args().nth(1).unwrap_or("16".into()))?);
    Ok(())
}

/// OEIS A004003, and a Fibonacci number.
#[test]
fn matches_the_published_counts() {
    let counts = ["8", "12", "2x10", "3"].map(|size| tilings(size).unwrap());
    assert_eq!(counts, ["12988816", "53060477521960000", "89", "0"]);
}
