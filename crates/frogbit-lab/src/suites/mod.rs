//! Ready-made sets of instances. Those that take a seed have a hundred instances, all different.

#[cfg(feature = "paint")]
mod file;
#[cfg(feature = "leaper")]
mod leaper;
#[cfg(all(feature = "leaper", feature = "paint"))]
mod named;
#[cfg(feature = "paint")]
mod paint;
mod seeded;

#[cfg(feature = "paint")]
pub use self::file::read;
#[cfg(feature = "leaper")]
pub use self::leaper::{knights, tours};
#[cfg(all(feature = "leaper", feature = "paint"))]
pub use self::named::{Suite, named};
#[cfg(feature = "paint")]
pub use self::paint::{
    blanks, blocks, large_mid_games, mid_games, official, openings, painted, prefixes, starts,
    unsolvable,
};
#[cfg(all(feature = "leaper", feature = "paint"))]
pub(crate) use self::{file::read_line, paint::played, seeded::Draw};
