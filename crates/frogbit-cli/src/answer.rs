//! What a command prints, as text or as JSON, and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use frogbit::{Cpu, Stats, Stop};
use indicatif::HumanCount;
use serde::Serialize;

use crate::note;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Complete,
    Stopped,
    Valid,
    Invalid,
    Unsound,
    Failed,
}

/// Output that is written only if it is wanted, and then as a stream: it may be huge.
type Writer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

#[must_use]
pub(crate) struct Answer {
    status: Status,
    text: Vec<Writer>,
    fields: Vec<(&'static str, Writer)>,
    summary: Vec<String>,
    /// Why the search stopped, and the place of that line in the summary.
    stop: Option<(Stop, usize)>,
    files: Vec<Box<dyn FnOnce() -> Result<()>>>,
}

impl Answer {
    pub(crate) fn new(status: Status) -> Self {
        Self {
            status,
            text: Vec::new(),
            fields: Vec::new(),
            summary: Vec::new(),
            stop: None,
            files: Vec::new(),
        }
    }

    /// A definite no.
    pub(crate) fn unsolvable(reason: impl Display) -> Self {
        Self::new(Status::Unsolvable)
            .with("reason", reason.to_string())
            .summary(format!("unsolvable: {reason}"))
    }

    pub(crate) fn stopped(reason: Stop) -> Self {
        Self::new(Status::Stopped).cut_short(reason)
    }

    /// Adds why the search stopped.
    pub(crate) fn cut_short(mut self, reason: Stop) -> Self {
        self.stop = Some((reason, self.summary.len()));
        self.with("reason", reason.to_string()).summary(format!("stopped: {reason}"))
    }

    /// Adds how to go on after a stop, for a command that has a `--method` or not.
    pub(crate) fn with_advice(mut self, has_method: bool) -> Self {
        if let Some((reason, line)) = self.stop {
            self.summary[line] += advice(reason, has_method);
        }
        self
    }

    /// The verdict of a checker on something of `length` moves.
    pub(crate) fn verdict(result: Result<(), impl Display>, length: usize) -> Self {
        match result {
            Ok(()) => Self::new(Status::Valid).line(format!("valid: {length} moves")),
            Err(flaw) => Self::new(Status::Invalid)
                .line(format!("invalid: {flaw}"))
                .with("reason", flaw.to_string()),
        }
        .with("length", length)
    }

    /// A finished count, or why it was stopped.
    pub(crate) fn count(total: Result<impl Display, Stop>) -> Self {
        match total.map(|count| count.to_string()) {
            Ok(count) => Self::new(Status::Complete).line(count.clone()).with("count", count),
            Err(reason) => Self::stopped(reason),
        }
    }

    /// Adds a line to the text.
    pub(crate) fn line(self, line: impl Display + 'static) -> Self {
        self.stream(move |out| writeln!(out, "{line}"))
    }

    /// Adds to the text.
    pub(crate) fn stream(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        self.text.push(Box::new(write));
        self
    }

    /// Adds a key to the JSON.
    pub(crate) fn with(mut self, key: &'static str, value: impl Serialize + 'static) -> Self {
        self.fields.push((key, Box::new(move |out| Ok(serde_json::to_writer(out, &value)?))));
        self
    }

    /// Adds a line to the summary, which goes to standard error with the text.
    pub(crate) fn summary(mut self, line: impl Display) -> Self {
        self.summary.push(line.to_string());
        self
    }

    /// Adds a file. It is written after the answer is printed, so that a failure loses no answer.
    pub(crate) fn file(mut self, write: impl FnOnce() -> Result<()> + 'static) -> Self {
        self.files.push(Box::new(write));
        self
    }

    /// Adds what a search cost.
    pub(crate) fn cost(self, stats: Stats, cpu: Cpu) -> Self {
        let Stats { nodes, states, elapsed, threads, .. } = stats;
        let work = match (HumanCount(nodes), HumanCount(states)) {
            (nodes, HumanCount(0)) => format!("{nodes} nodes"),
            (HumanCount(0), states) => format!("{states} states"),
            (nodes, states) => format!("{nodes} nodes and {states} states"),
        };
        let plural = if threads == 1 { "" } else { "s" };
        self.summary(format!("{work} in {elapsed:.2?} on {threads} thread{plural} ({cpu})"))
            .with("nodes", nodes)
            .with("states", states)
            .with("seconds", elapsed.as_secs_f64())
            .with("threads", threads)
            .with("cpu", cpu.to_string())
    }

    /// Prints it, and returns the exit status.
    pub(crate) fn print(self, json: bool) -> Result<u8> {
        let Self { mut status, text, fields, summary, files, .. } = self;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = if json {
            write_json(&mut out, status, fields)
        } else {
            text.into_iter().try_for_each(|write| write(&mut out))
        };
        let printed = match written.and_then(|()| out.flush()).map_err(io::Error::downcast::<Stop>)
        {
            Ok(()) => {
                summary.iter().filter(|_| !json).for_each(note);
                Ok(())
            }
            // A list that is made as it is printed met a limit.
            Err(Ok(reason)) => {
                status = Status::Stopped;
                note(format_args!("stopped: {reason}, so the list is not whole"));
                Ok(())
            }
            // Whoever closed the pipe has read all that they want.
            Err(Err(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            Err(Err(error)) => Err(error).context("cannot write the answer"),
        };
        // Each file is tried, whatever became of the others.
        files.into_iter().map(|write| write()).fold(printed, Result::and)?;
        Ok(match status {
            Status::Solved | Status::Complete | Status::Valid => 0,
            Status::Unsolvable | Status::Invalid | Status::Unsound | Status::Failed => 1,
            Status::Stopped => 3,
        })
    }
}

fn write_json(out: &mut dyn Write, status: Status, fields: Vec<(&str, Writer)>) -> io::Result<()> {
    write!(out, "{{\"status\":{}", serde_json::to_string(&status)?)?;
    for (key, write) in fields {
        write!(out, ",\"{key}\":")?;
        write(out)?;
    }
    writeln!(out, "}}")
}

fn advice(reason: Stop, has_method: bool) -> &'static str {
    match reason {
        Stop::Time => "; to go on for longer, give --time 10min or --time none",
        Stop::Nodes => "; to go on for longer, raise --nodes",
        Stop::Memory if has_method => "; raise --memory, or try another --method",
        Stop::Memory => "; raise --memory",
        Stop::DiskSpace | Stop::Scratch => {
            "; raise --memory, or give another folder with --scratch"
        }
        Stop::DiedOut if has_method => "; try another --method or --seed",
        _ => "",
    }
}
