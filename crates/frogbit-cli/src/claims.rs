//! The files that this command reads and writes. No file is written if it has a second use.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use frogbit_parallel::file::resolve;
use same_file::Handle;

/// What a file is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Input,
    /// A saved lab run, which the next may replace as JSON.
    Baseline,
    Output,
}

struct Claim {
    role: Role,
    /// How the user named it.
    name: String,
    path: Option<PathBuf>,
    /// For a standard stream, what it leads to.
    stream: Option<Handle>,
}

static CLAIMS: Mutex<Vec<Claim>> = Mutex::new(Vec::new());

/// Notes a use of `path`, and refuses one that clashes with another.
pub(crate) fn claim(path: &Path, role: Role) -> Result<()> {
    Claim { role, name: path.display().to_string(), path: resolve(path).ok(), stream: None }.enter()
}

/// Notes that standard input is read.
pub(crate) fn claim_standard_input() -> Result<()> {
    Claim::stream("standard input", Handle::stdin()).enter()
}

/// Notes that standard output and error may lead to files, which no output may then replace.
pub(crate) fn claim_standard_outputs() -> Result<()> {
    Claim::stream("standard output", Handle::stdout()).enter()?;
    Claim::stream("standard error", Handle::stderr()).enter()
}

impl Claim {
    fn stream(name: &str, handle: std::io::Result<Handle>) -> Self {
        Self { role: Role::Input, name: name.into(), path: None, stream: handle.ok() }
    }

    fn enter(self) -> Result<()> {
        let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
        for earlier in claims.iter().filter(|earlier| earlier.is_same_file(&self)) {
            let [output, other] =
                if self.role == Role::Output { [&self, earlier] } else { [earlier, &self] };
            let rolls_forward = other.role == Role::Baseline
                && Path::new(&output.name)
                    .extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("json"));
            if output.role == Role::Output && !rolls_forward {
                bail!(
                    "cannot write {}: it is the same file as {}, which this command also uses",
                    output.name,
                    other.name
                );
            }
        }
        claims.push(self);
        Ok(())
    }

    fn is_same_file(&self, other: &Self) -> bool {
        let files = [self, other].map(Self::open);
        let one = files[0].as_ref().or(self.stream.as_ref());
        self.path.is_some() && self.path == other.path
            || one.is_some() && one == files[1].as_ref().or(other.stream.as_ref())
    }

    /// The file, if it exists. That tells hard links and redirections apart too. It is never kept
    /// open, since a checkpoint that was replaced would then stay on the disk.
    fn open(&self) -> Option<Handle> {
        // Opening a named pipe could block.
        Handle::from_path(self.path.as_ref().filter(|path| path.is_file())?).ok()
    }
}
