//! Runs heuristics x strategies x instances x seeds under equal budgets, and says which is better,
//! by how much, and whether that is luck. It catches false claims, and [races](race) other programs.
//!
//! ```
//! use frogbit::paint::Position;
//! use frogbit::{Step, Warnsdorff};
//! use frogbit_lab::{Entry, Lab, suites};
//!
//! let fewest_white = |step: &Step<Position>| f64::from(step.child.white());
//! let results = Lab::new(suites::starts("6".parse()?)?)
//!     .enter(Entry::new("warnsdorff", Warnsdorff))
//!     .enter(Entry::new("fewest white", fewest_white))
//!     .run()?;
//! println!("{}", results.table());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod baseline;
mod bounded;
mod cactus;
mod entry;
mod error;
mod files;
mod instance;
mod lab;
mod measure;
#[cfg(all(feature = "leaper", feature = "paint"))]
pub mod race;
mod results;
mod seed;
mod soundness;
mod statistics;
#[cfg(any(feature = "leaper", feature = "paint"))]
pub mod suites;
mod table;
mod text;
mod trial;
mod tune;

pub use audit::{Audit, Estimate, Inconsistency};
pub use baseline::Baseline;
pub use entry::Entry;
pub use error::Error;
pub use instance::Instance;
pub use lab::Lab;
pub use measure::Measure;
pub use results::{Budget, Results, Row, Status};
pub use soundness::Counterexample;
pub use statistics::{Gain, Ratio, Summary};
pub use table::Table;
pub use tune::Tuned;
