//! Replacing a file, so that a failure or a crash leaves either the old one or the new one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The one spelling of the file that `path` leads to, which need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::IsADirectory)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}

/// The next version of a file. It is removed again unless [`Draft::commit`] succeeds.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// `None` once it has been committed.
    path: Option<PathBuf>,
    target: PathBuf,
}

impl Draft {
    /// Creates `path`, to take the place and the mode of `target`, which must be resolved.
    pub fn create(path: PathBuf, target: &Path) -> io::Result<Self> {
        let old = fs::metadata(target).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(io::Error::other("it is a directory or a device, not a file"));
            }
            // A rename would pass over write protection.
            OpenOptions::new().write(true).open(target)?;
        }
        let draft =
            Self { file: File::create_new(&path)?, path: Some(path), target: target.into() };
        old.into_iter().try_for_each(|old| draft.file.set_permissions(old.permissions()))?;
        Ok(draft)
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in place, and waits until that is on the disk.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        self.path.iter().try_for_each(|path| fs::rename(path, &self.target))?;
        self.path = None;
        // The new name is an entry of the folder. Only Unix can sync one, and only if it is readable.
        match self.target.parent().filter(|_| cfg!(unix)).map(File::open) {
            Some(Ok(folder)) => folder.sync_all(),
            _ => Ok(()),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }
}
