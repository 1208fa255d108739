//! Starting a rival so that it can be ended with all that it starts, and its own memory measured.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Instant;

/// A rival that has started.
pub(super) struct Launched {
    /// It has the pipes of the rival's output and errors.
    pub(super) child: Child,
    pub(super) group: Group,
    pub(super) started: Instant,
    /// Waits for the rival, and gives its status and the peak of its resident memory.
    pub(super) wait: Wait,
}

type Wait = Box<dyn FnOnce(Child) -> io::Result<(ExitStatus, u64)> + Send>;

#[cfg(not(target_os = "linux"))]
pub(super) fn launch(command: &mut Command) -> io::Result<Launched> {
    use wait4::Wait4;

    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let started = Instant::now();
    let (child, group) = Group::spawn(command)?;
    let wait = |mut child: Child| child.wait4().map(|ended| (ended.status, ended.rusage.maxrss));
    Ok(Launched { child, group, started, wait: Box::new(wait) })
}

/// Linux carries the peak memory of a process across `exec`, so a child of ours would be charged our
/// own. So a shell, which is small, forks the rival and exits, and we adopt the orphan as its
/// *subreaper* (see `PR_SET_CHILD_SUBREAPER`). The rival waits for its input to close before it begins.
#[cfg(target_os = "linux")]
pub(super) fn launch(command: &mut Command) -> io::Result<Launched> {
    use std::io::Read;
    use std::sync::{Mutex, PoisonError};

    use rustix::process::{child_subreaper, getpid, set_child_subreaper};

    const SCRIPT: &str = r#"exec 3<&0; { read -r _ <&3; exec "$@" 3<&-; } & printf %10d $!"#;
    /// Being a subreaper is a state of the whole process.
    static ADOPTING: Mutex<()> = Mutex::new(());

    let mut shell = Command::new("sh");
    shell.args(["-c", SCRIPT, "sh"]).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    command.get_current_dir().map(|folder| shell.current_dir(folder));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

    let _adopting = ADOPTING.lock().unwrap_or_else(PoisonError::into_inner);
    let before = child_subreaper()?;
    set_child_subreaper(Some(getpid()))?;
    let adopted = Group::spawn(&mut shell).and_then(|(mut child, group)| {
        let gate = child.stdin.take();
        child.wait().map(|_| (child, group, gate))
    });
    set_child_subreaper(before)?;
    let (mut child, group, gate) = adopted?;

    let mut digits = [0; 10];
    child.stdout.as_mut().expect("a pipe was asked for").read_exact(&mut digits)?;
    let pid = String::from_utf8_lossy(&digits).trim().parse().map_err(io::Error::other)?;
    let started = Instant::now();
    drop(gate);
    Ok(Launched { child, group, started, wait: Box::new(move |_| wait_for(pid)) })
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn wait_for(pid: libc::pid_t) -> io::Result<(ExitStatus, u64)> {
    use std::os::unix::process::ExitStatusExt;

    loop {
        let mut status = 0;
        // SAFETY: zeros are a valid `rusage`, and the call only fills in that and the status.
        let (result, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(pid, &mut status, 0, &mut usage), usage)
        };
        match io::Error::last_os_error() {
            _ if result == pid => {
                return Ok((ExitStatus::from_raw(status), 1024 * usage.ru_maxrss as u64));
            }
            error if error.kind() == io::ErrorKind::Interrupted => {}
            error => return Err(error),
        }
    }
}

/// A process and its descendants, which are killed when this is dropped.
#[cfg(unix)]
pub(super) struct Group(rustix::process::Pid);

#[cfg(unix)]
impl Group {
    fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = std::os::unix::process::CommandExt::process_group(command, 0).spawn()?;
        let group = Self(rustix::process::Pid::from_child(&child));
        Ok((child, group))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if none of them is left.
        let _ = rustix::process::kill_process_group(self.0, rustix::process::Signal::KILL);
    }
}

#[cfg(windows)]
pub(super) struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        Ok((child, Self { _job: job }))
    }
}
