//! Reading a tour in whichever notation it was published.

mod readings;
mod scan;
mod tokens;
mod written;

pub use self::written::Written;
