//! Running one solver on one case, in a process of its own.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};
use serde::{Deserialize, Serialize};
use wait4::Wait4;

use crate::case::{Case, Reply};

/// A run of a solver is repeated until this much time has gone.
const ENOUGH: Duration = Duration::from_secs(1);
const MOST_RUNS: usize = 5;
/// The exit status by which a solver passes over a task.
pub(crate) const UNSUPPORTED: i32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measured {
    /// The solver's own figure, which leaves out start-up, or else the same as `wall`.
    pub(crate) seconds: f64,
    pub(crate) wall: f64,
    pub(crate) nodes: Option<u64>,
    pub(crate) peak_bytes: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Right(Measured),
    OutOfTime,
    Failed(String),
}

/// The fastest of a few runs, or `None` if the solver does not do this task.
pub(crate) fn measure(command: &mut Command, case: &Case, timeout: Duration) -> Option<Verdict> {
    let (started, mut best) = (Instant::now(), None::<Measured>);
    for _ in (0..MOST_RUNS).take_while(|&run| run == 0 || started.elapsed() < ENOUGH) {
        match run(command, case, timeout)
            .unwrap_or_else(|error| Some(Verdict::Failed(format!("{error:#}"))))?
        {
            Verdict::Right(new) => {
                best = best.filter(|old| old.seconds < new.seconds).or(Some(new))
            }
            other => return Some(other),
        }
    }
    best.map(Verdict::Right)
}

fn run(command: &mut Command, case: &Case, timeout: Duration) -> Result<Option<Verdict>> {
    let started = Instant::now();
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    let (group, (done, waiting)) = (Pid::from_child(&child), channel::<()>());
    let watchdog = std::thread::spawn(move || {
        waiting.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout)
            && kill_process_group(group, Signal::KILL).is_ok()
    });
    let mut output = Vec::new();
    child.stdout.take().context("no output")?.take(1 << 20).read_to_end(&mut output)?;
    let (ended, wall) = (child.wait4()?, started.elapsed().as_secs_f64());
    drop(done);
    let reply = match (watchdog.join(), ended.status.code()) {
        (Ok(true), _) | (_, Some(3)) => return Ok(Some(Verdict::OutOfTime)),
        (_, Some(UNSUPPORTED)) => return Ok(None),
        (_, Some(0)) => serde_json::from_slice::<Reply>(&output).context("bad JSON")?,
        _ => bail!("{}", ended.status),
    };
    case.check(&reply)?;
    let seconds = reply.seconds.filter(|seconds| (0.0..wall).contains(seconds)).unwrap_or(wall);
    Ok(Some(Verdict::Right(Measured {
        seconds,
        wall,
        nodes: reply.nodes,
        peak_bytes: ended.rusage.maxrss,
    })))
}
