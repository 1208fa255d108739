//! A lock that keeps a second process off a file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

use crate::unsupported::is_unsupported;

/// The system's advisory lock on an empty file, so it ends with the process, however that dies.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
    /// False on a file system without locks, where other runs may be at work too.
    pub(crate) is_exclusive: bool,
}

impl Lock {
    /// Locks `path`, or returns `None` if someone holds it.
    pub(crate) fn take(path: PathBuf) -> io::Result<Option<Self>> {
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            let is_exclusive = match file.try_lock() {
                Ok(()) => true,
                Err(TryLockError::WouldBlock) => return Ok(None),
                // Some cluster file systems are mounted without locks.
                Err(TryLockError::Error(error)) if is_unsupported(&error) => false,
                Err(TryLockError::Error(error)) => return Err(error),
            };
            // The last holder may have removed the file since it was opened here.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Some(Self { path, _held: held, is_exclusive }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with contents is somebody else's.
        if fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
