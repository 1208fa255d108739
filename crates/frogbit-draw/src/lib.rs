//! Pictures of the puzzles. Each puzzle's module makes a [`Picture`], which is written as SVG or GIF.

#![forbid(unsafe_code)]
// No one puzzle uses every shape and ink.
#![cfg_attr(
    not(all(feature = "leaper", feature = "paint", feature = "pond", feature = "swap")),
    allow(dead_code)
)]

mod board;
mod gif_file;
mod ink;
#[cfg(feature = "leaper")]
pub mod leaper;
#[cfg(feature = "paint")]
pub mod paint;
mod picture;
#[cfg(feature = "pond")]
pub mod pond;
mod svg_file;
#[cfg(feature = "swap")]
pub mod swap;
#[cfg(feature = "paint")]
pub mod terminal;
mod write;

pub use picture::{Format, Picture, TooLarge};
