//! Ctrl-C and SIGTERM.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use frogbit::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// While this lives, a signal cancels the work instead of ending the program.
pub(crate) struct Signals {
    cancelled: Arc<AtomicBool>,
    released: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        let signals = Self { cancelled: Arc::default(), released: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, signals.released.clone())?;
            flag::register_usize(signal, CAUGHT.clone(), signal as usize)?;
            flag::register(signal, signals.cancelled.clone())?;
        }
        Ok(signals)
    }

    pub(crate) fn cancel(&self) -> Cancel {
        self.cancelled.clone().into()
    }

    /// Acts as if Ctrl-C had come.
    pub(crate) fn interrupt(&self) {
        CAUGHT.store(SIGINT as usize, Relaxed);
        self.cancel().cancel();
    }
}

impl Drop for Signals {
    /// A signal often comes twice, to the process and to its group, and the second must not cut
    /// off the answer to the first.
    fn drop(&mut self) {
        self.released.store(!self.cancelled.load(Relaxed), Relaxed);
    }
}

/// The exit status that a shell gives a program killed by the signal that was caught, if one was.
pub(crate) fn exit_status() -> Option<u8> {
    Some(CAUGHT.load(Relaxed) as u8).filter(|&signal| signal != 0).map(|signal| 128 + signal)
}
