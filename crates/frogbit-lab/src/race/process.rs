//! Running a rival in a process of its own, within limits on its time and its output.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use frogbit::Cancel;

use super::launch::{Launched, launch};

/// How much of the end of standard error is kept, and how much of it is a flood.
const KEPT_ERRORS: usize = 2000;
const MOST_ERRORS: usize = 64 << 20;
/// How often a cancellation is looked for.
const POLL: Duration = Duration::from_millis(50);
/// How long the pipes may stay open after the end. Only a process that left the group holds them.
const LINGER: Duration = Duration::from_millis(500);

pub(super) enum Ending {
    /// By itself, with this peak of memory.
    Exited(ExitStatus, u64),
    Stopped,
    Flooded,
}

pub(super) struct Ran {
    pub(super) ending: Ending,
    pub(super) wall: Duration,
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
}

enum Event {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    Exited(io::Result<(ExitStatus, u64)>, Instant),
}

pub(super) fn run(
    command: &mut Command,
    timeout: Duration,
    most_output: usize,
    cancel: &Cancel,
) -> io::Result<Ran> {
    let (Launched { mut child, group, started, wait }, (sender, events)) =
        (launch(command)?, sync_channel(16));
    forward(child.stdout.take(), Event::Output, sender.clone());
    forward(child.stderr.take(), Event::Errors, sender.clone());
    thread::spawn(move || sender.send(Event::Exited(wait(child), Instant::now())));

    let mut ran =
        Ran { ending: Ending::Stopped, wall: timeout, output: Vec::new(), errors: Vec::new() };
    let (mut group, mut deadline, mut errors) = (Some(group), timeout, 0);
    while let Some(left) =
        deadline.checked_sub(started.elapsed()).filter(|_| !cancel.is_cancelled())
    {
        match events.recv_timeout(left.min(POLL)) {
            Ok(Event::Output(bytes)) => ran.output.extend(bytes),
            Ok(Event::Errors(bytes)) => {
                errors += bytes.len();
                ran.errors.extend(bytes);
                ran.errors.drain(..ran.errors.len().saturating_sub(KEPT_ERRORS));
            }
            Ok(Event::Exited(ended, when)) => {
                let (status, peak) = ended?;
                (ran.ending, ran.wall) = (Ending::Exited(status, peak), when - started);
                deadline = ran.wall + LINGER;
                drop(group.take());
            }
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => {}
            Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => break,
        }
        if ran.output.len() > most_output || errors > MOST_ERRORS {
            return Ok(Ran { ending: Ending::Flooded, ..ran });
        }
    }
    Ok(ran)
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    to: SyncSender<Event>,
) {
    let (mut pipe, mut buffer) = (pipe.expect("a pipe was asked for"), vec![0; 1 << 16]);
    thread::spawn(move || {
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && to.send(event(buffer[..len].to_vec())).is_ok()
        {}
    });
}

/// The arguments reach the command as words, and are never read as shell code.
#[cfg(unix)]
pub(super) fn shell(line: &str, arguments: &[OsString]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{line} \"$@\""), "sh"]).args(arguments);
    command
}

/// The arguments are sizes, cells, letters and a temporary path.
#[cfg(windows)]
pub(super) fn shell(line: &str, arguments: &[OsString]) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}")).args(arguments).raw_arg("\"");
    command
}
