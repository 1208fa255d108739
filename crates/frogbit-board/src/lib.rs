//! Bit planes and vector lanes. This crate does no search.
//!
//! - [`Size`], [`Cell`] and [`Direction`] are the geometry that all grid puzzles share.
//! - [`Lanes`] and [`Cpu`] run one [`Kernel`] on any instruction set.
//! - [`Grid`] shifts and floods whole planes, one position to a lane.

#![forbid(unsafe_code)]

mod cpu;
mod direction;
mod geometry;
mod grid;
mod lanes;
mod layout;
mod symmetry;
mod text_grid;
mod width;

pub use cpu::{Cpu, Kernel, MissingCpu, run_on_eight_lanes};
pub use direction::{Direction, Directions};
pub use geometry::{Cell, GeometryError, Rect, Size};
pub use grid::Grid;
pub use lanes::{Lanes, MAX_LANES};
pub use layout::Layout;
pub use symmetry::Symmetry;
pub use text_grid::{GridError, numbered_lines, read_grid};
pub use width::{Fixed, Growable, Plane, Width};
