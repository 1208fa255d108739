//! Ctrl-C, SIGTERM and SIGHUP, which cancel the work, and the signal of a file-size limit.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use frogbit::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program, as it does by default.
static RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Installs the handlers. Outside [`Signals::catch`] they act as the defaults do.
pub(crate) fn install() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        flag::register_conditional_default(signal, RELEASED.clone())?;
        flag::register_usize(signal, CAUGHT.clone(), signal as usize)?;
        flag::register(signal, CANCELLED.clone())?;
    }
    // Once this is caught, a write past the limit fails like any other.
    #[cfg(unix)]
    flag::register(libc::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// SIGHUP, unless `nohup` has set it to be ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hangup() -> Option<c_int> {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    let old = unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut old);
        old
    };
    (old.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}

/// While this lives, a signal cancels the work instead of ending the program.
pub(crate) struct Signals(());

impl Signals {
    pub(crate) fn catch() -> Self {
        RELEASED.store(false, Relaxed);
        Self(())
    }

    pub(crate) fn cancel(&self) -> Cancel {
        CANCELLED.clone().into()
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
        RELEASED.store(!CANCELLED.load(Relaxed), Relaxed);
    }
}

/// Ends the program by the signal that was caught, if one was. A shell ends its loop or script on
/// Ctrl-C only if the command died of that, and not if it exited, with whatever status.
pub(crate) fn die_if_caught() {
    let signal = CAUGHT.load(Relaxed) as c_int;
    if signal != 0 {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        // This is what a shell would report.
        std::process::exit(128 + signal);
    }
}
