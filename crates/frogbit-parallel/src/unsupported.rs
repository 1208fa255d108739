//! Telling a file system that lacks a feature from one that has failed.

use std::io;

/// Whether `error`, from locking or syncing a file, means that the file system has no such thing.
#[cfg(unix)]
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;

    /// Linux's internal `ENOTSUPP`, which NFS and some cluster file systems let through.
    const LEAKED_NOTSUPP: Errno = Errno::from_raw_os_error(524);
    let codes = [
        Errno::NOLCK,
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOSYS,
        Errno::NOTTY,
        Errno::INVAL,
        LEAKED_NOTSUPP,
    ];
    error.kind() == io::ErrorKind::Unsupported
        || Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
}

/// The same on other systems.
#[cfg(not(unix))]
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    error.kind() == io::ErrorKind::Unsupported
        || matches!(error.raw_os_error(), Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED))
}
