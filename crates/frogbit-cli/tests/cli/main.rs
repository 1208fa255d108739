//! The `frogbit` command, run as a user runs it.

#![cfg(unix)]

mod answers;
mod bad_input;
#[cfg(target_os = "linux")]
mod file_systems;
mod files;
mod long_runs;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod play;
mod race;
mod slurm;
#[cfg(target_os = "linux")]
mod spilling;
mod stored;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const FROGBIT: &str = env!("CARGO_BIN_EXE_frogbit");

/// A folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    /// As a shell reports it, with 128 more than a signal that it died of.
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A shell line, with `frogbit` on the path.
    fn command(&self, line: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(FROGBIT).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", line]).current_dir(self.0.path()).env("PATH", path);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").stdin(Stdio::null());
        command
    }

    fn start(&self, arguments: &str) -> Child {
        self.command(&format!("exec frogbit {arguments}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn shell(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    fn run(&self, arguments: &str) -> Ran {
        self.shell(&format!("frogbit {arguments}"))
    }

    fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code().or(output.status.signal().map(|signal| 128 + signal)),
            out,
            err,
        }
    }
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    /// Asserts exit status 2, and one line that holds `cause`.
    #[track_caller]
    fn is_refused(&self, cause: &str) {
        assert_eq!(
            (self.status, self.out.as_str(), self.err.lines().count()),
            (Some(2), "", 1),
            "{}",
            self.err
        );
        assert!(self.err.contains(cause), "{:?} lacks {cause:?}", self.err);
    }
}

fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// Waits for `condition`. The deadline only keeps a broken test from hanging.
#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Waits until `child` has used processor time that `ps` can show, by when it is searching and catches signals.
fn wait_until_searching(child: &Child) {
    wait_until(|| {
        let used = Command::new("ps").args(["-o", "time=", "-p", &child.id().to_string()]).output();
        used.unwrap().stdout.iter().any(|digit| (b'1'..=b'9').contains(digit))
    });
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
