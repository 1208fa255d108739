//! Pond hopping: a frog crosses a distance in hops, without overshooting.

#![forbid(unsafe_code)]

mod distribution;
mod pond;
mod puzzle;
mod routes;
mod sample;

pub use distribution::{Distribution, Fraction};
pub use pond::{Chance, Error, Pond};
pub use sample::Crossings;
