//! Winning a large, nearly blank board in linear time.
//!
//! The engine searches a small *core* round the frog. Then the painted rectangle grows by one strip
//! at a time, each along a whole side, until it is the board:
//!
//! ```text
//!  ┌────────────┐
//!  │  ┌──────┐  │
//!  │  │ core─┘  │
//!  │  └─────────┘
//!  └───────────────
//! ```
//!
//! A strip needs nothing of the rectangle but its *port*, and leaves one for the next strip, so by
//! induction the strips fit together however many and however long they are.

mod cores;
mod resume;
mod route;
mod strip;

pub(crate) use self::cores::{from_core, to_and_fro};
pub(crate) use self::resume::resume;
