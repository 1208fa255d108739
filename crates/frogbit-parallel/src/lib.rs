//! Runs the engine's algorithms on rayon, in the caller's pool, behind the [`Search`] builder.

#![forbid(unsafe_code)]

mod exhaustive;
mod find;
mod run;
mod search;
mod solutions;
mod split;

pub use find::{Shortest, Strategy};
pub use run::{Run, Settings};
pub use search::Search;
pub use solutions::Solutions;
