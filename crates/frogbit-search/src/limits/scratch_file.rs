//! A file without a name. The system removes it when the process ends, however that happens.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use crate::Stop;

#[derive(Debug)]
pub(super) struct ScratchFile {
    file: RandomAccessFile,
    folder: PathBuf,
}

impl ScratchFile {
    /// An empty file in `folder`, or else in the system's folder for large temporary files. On Unix that is not
    /// `/tmp`, which is often kept in memory.
    pub(super) fn create(folder: Option<&Path>) -> Result<Self, Stop> {
        let usual = || if cfg!(unix) { "/var/tmp".into() } else { std::env::temp_dir() };
        let folder = folder.map_or_else(usual, PathBuf::from);
        let file = tempfile::tempfile_in(&folder).and_then(RandomAccessFile::try_new);
        Ok(Self { file: file.map_err(stop_for)?, folder })
    }

    /// The most that it may grow to, if it now has `len` bytes: half of those and of what is still free. So searches
    /// that share a disk notice one another.
    pub(super) fn longest(&self, len: u64) -> Result<u64, Stop> {
        let half = len.midpoint(fs4::available_space(&self.folder).map_err(stop_for)?);
        // To pass `ulimit -f` would kill the process.
        #[cfg(unix)]
        if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::Fsize).current {
            return Ok(half.min(limit));
        }
        Ok(half)
    }

    pub(super) fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), Stop> {
        (&self.file).write_all_at(offset, bytes).map_err(stop_for)
    }

    pub(super) fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), Stop> {
        self.file.read_exact_at(offset, bytes).map_err(stop_for)
    }
}

fn stop_for(error: io::Error) -> Stop {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Stop::DiskSpace
        }
        _ => Stop::Scratch,
    }
}
