//! Leapers on the page.

mod tour;

pub(crate) use self::tour::Leaper;
