//! The keys that are pressed, read on a thread of their own.
//!
//! Once the terminal has closed, crossterm tries to read it for ever and never returns. Only this
//! thread is then caught, and the game can still end.

use std::io::{IsTerminal, stdin};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crossterm::event::{self, Event, KeyEvent};

pub(super) struct Keyboard(Receiver<Event>);

/// The terminal has closed.
pub(super) struct Closed;

impl Keyboard {
    pub(super) fn listen() -> Self {
        let (sender, events) = sync_channel(0);
        std::thread::spawn(
            move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {},
        );
        Self(events)
    }

    /// The next key, if one is pressed within `time`.
    pub(super) fn next(&self, time: Duration) -> Result<Option<KeyEvent>, Closed> {
        match self.0.recv_timeout(time) {
            Ok(event) => Ok(event.as_key_event().filter(|key| !key.is_release())),
            Err(RecvTimeoutError::Timeout) if stdin().is_terminal() => Ok(None),
            Err(_) => Err(Closed),
        }
    }
}
