//! A leaper's tours and routes on the page.

mod ground;
mod route;
mod tour;

pub(crate) use self::route::Route;
pub(crate) use self::tour::Tour;
