//! Bitboards and vector lanes. This crate does no search, and knows no puzzle.
//!
//! - [`Size`], [`Cell`], [`Direction`] and [`Symmetry`] are the geometry of a rectangle.
//! - [`Bitboard`] is a set of its cells, on a [`Fixed`] board or on a [`Grid`] of any size.
//! - [`Lanes`] are words that hold several positions, and [`Cpu`] runs a [`Kernel`] on the best.
//! - [`ranks`] numbers permutations, subsets and digits.

#![forbid(unsafe_code)]

mod bitboard;
mod cpu;
mod direction;
mod geometry;
mod lanes;
mod layout;
mod packed;
pub mod ranks;
mod spaced_grid;
mod symmetry;
mod text_grid;

pub use bitboard::{
    Bitboard, Cells, Coverage, Fixed, Geometry, Grid, Growable, KNIGHT, Lazy, Neighbourhood,
    Offset, PreparedStep, PreparedSteps, Shift, Steps, Storage, Words,
};
pub use cpu::{Cpu, Kernel, MissingCpu, run_on_eight_lanes};
pub use direction::{Direction, Directions};
pub use geometry::{Cell, GeometryError, Rect, Size};
pub use lanes::{Lanes, MAX_LANES};
pub use layout::Layout;
pub use packed::Packed;
pub use spaced_grid::read_grid_with_spaces;
pub use symmetry::Symmetry;
pub use text_grid::{GridError, numbered_lines, read_grid, read_grid_of_words};
