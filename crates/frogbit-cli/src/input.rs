//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::claims::{Role, claim, claim_standard_input};

/// Enough for a game on the largest board.
const MAX_BYTES: u64 = 256 << 20;

/// The text of `path`, or of standard input if there is none or it is `-`.
fn read(path: Option<&Path>) -> Result<String> {
    let name = name(path);
    let source: Box<dyn Read> = match file(path) {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot open {name}"))?),
        None => Box::new(io::stdin()),
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!((bytes.len() as u64) < MAX_BYTES, "{name} is too long: the limit is 256 MiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads `path` and parses it, naming it in any error. No output may then replace it.
pub(crate) fn parse<T, E: Into<anyhow::Error>>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    file(path).map_or_else(claim_standard_input, |path| claim(path, Role::Input))?;
    parse_unclaimed(path, parse)
}

/// The same, where the caller looks after the file.
pub(crate) fn parse_unclaimed<T, E: Into<anyhow::Error>>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    parse(&read(path)?).map_err(Into::into).with_context(|| name(path))
}

fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

fn name(path: Option<&Path>) -> String {
    file(path).map_or("standard input".into(), |path| path.display().to_string())
}
