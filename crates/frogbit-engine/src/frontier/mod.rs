//! Frontier-based search: exact counts and optima without making a single solution.
//!
//! A solution is one choice at each of a fixed number of steps. A *state* holds only what the steps
//! ahead can tell apart, so the partial solutions with one state merge.
//!
//! ```
//! use frogbit_engine::frontier::Specification;
//! use frogbit_engine::{Run, Settings};
//!
//! /// Domino tilings of a chessboard, cell by cell. A state has a bit for each covered cell ahead.
//! struct Dominoes;
//!
//! impl Specification for Dominoes {
//!     type State = u64;
//!
//!     fn steps(&self) -> usize {
//!         64
//!     }
//!     fn first(&self) -> u64 {
//!         0
//!     }
//!     fn successors(&self, cell: usize, &covered: &u64, mut visit: impl FnMut(u8, u64)) {
//!         for (choice, domino, fits) in [(1, 0b11, cell % 8 < 7), (2, 0x101, cell < 56)] {
//!             if fits && covered & domino == 0 {
//!                 visit(choice, (covered | domino) >> 1);
//!             }
//!         }
//!         if covered & 1 == 1 {
//!             visit(0, covered >> 1);
//!         }
//!     }
//!     /// Each upright domino costs 1.
//!     fn cost(&self, _: usize, choice: u8) -> u32 {
//!         (choice == 2).into()
//!     }
//! }
//!
//! let run = Run::start(&Settings::default());
//! assert_eq!(run.sweep(&Dominoes).count()?, 12_988_816u32.into());
//! assert_eq!(run.sweep(&Dominoes).dearest()?.map(|tiling| tiling.cost), Some(32));
//! # Ok::<(), frogbit_engine::Halt>(())
//! ```

mod back_pointers;
mod best;
mod counts;
mod entry;
mod erased;
mod loose_ends;
mod mates;
mod merging;
mod numbered;
mod older_formats;
mod rows;
mod saved;
mod shares;
mod sorting;
mod specification;
mod states;
mod survivors;
mod sweep;
mod tally;
mod way;

pub use self::best::Solution;
pub use self::loose_ends::LooseEnds;
pub use self::mates::Mates;
pub use self::numbered::{Choice, NumberedStep};
pub use self::rows::{RowSolution, Rows};
pub use self::saved::Saved;
pub use self::specification::{Batched, Key, Specification, Stage, Successor, least};
pub use self::sweep::Sweep;
