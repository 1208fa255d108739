//! Pictures of the puzzles. Each puzzle's module makes a [`Picture`], which is written as SVG or GIF.

#![forbid(unsafe_code)]

mod board;
mod gif_file;
mod ink;
pub mod leaper;
pub mod paint;
mod picture;
pub mod pond;
mod svg_file;
pub mod swap;
pub mod terminal;
mod write;

pub use picture::{Format, Picture, TooLarge};
