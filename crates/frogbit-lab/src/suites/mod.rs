//! Ready-made sets of instances. Those that take a seed have a hundred instances, all different.

mod file;
mod leaper;
mod named;
mod paint;
mod seeded;

pub use self::file::read;
pub(crate) use self::file::read_line;
pub use self::leaper::{knights, tours};
pub use self::named::{Suite, named};
pub(crate) use self::paint::played;
pub use self::paint::{
    blanks, blocks, large_mid_games, mid_games, official, openings, painted, prefixes, starts,
    unsolvable,
};
pub(crate) use self::seeded::Draw;
