//! Replacing a file, so that a failure or a crash leaves either the old one or the new one.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::unsupported::is_unsupported;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// The hexadecimal digits that end the name of a draft.
const DIGITS: usize = 16;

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
    /// Creates a file that is named `stem` and random digits, so that no two writers share it. It is
    /// to take the place and the mode of `target`, which must be resolved.
    pub fn create(stem: &Path, target: &Path) -> io::Result<Self> {
        let mut path = stem.to_owned();
        let unique = RandomState::new().hash_one(target);
        path.as_mut_os_string().push(format!("{unique:0DIGITS$x}"));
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

    /// Removes the drafts of `stem` that were left by writers that died. No writer may be at work.
    pub(crate) fn remove_stale(stem: &Path) {
        let Some((folder, stem)) = stem.parent().zip(stem.file_name()) else { return };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let digits = name.as_encoded_bytes().strip_prefix(stem.as_encoded_bytes());
            if digits
                .is_some_and(|end| end.len() == DIGITS && end.iter().all(u8::is_ascii_hexdigit))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in place, and waits until that is on the disk.
    pub fn commit(mut self) -> io::Result<()> {
        sync(&self.file)?;
        self.path.iter().try_for_each(|path| fs::rename(path, &self.target))?;
        self.path = None;
        // The new name is an entry of the folder. Only Unix can sync one, and only if it is readable.
        match self.target.parent().filter(|_| cfg!(unix)).map(File::open) {
            Some(Ok(folder)) => sync(&folder),
            _ => Ok(()),
        }
    }
}

/// Waits until `file` is on the disk, as far as its file system can tell.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks the drive itself, which a network share cannot do. It can still do this.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|error| {
        if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) }
    });
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }
}
