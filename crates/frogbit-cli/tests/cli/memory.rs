//! The peak memory of commands that would take far more than their limit.

use std::time::Duration;

use crate::{Desk, Ran};

/// What the program may take beyond `--memory`, with 64 threads.
const ALLOWANCE_MIB: u64 = 36;

/// The peak resident memory of a process so far, in MiB.
fn peak(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? >> 10)
}

#[test]
fn commands_stay_within_their_memory() {
    let mut most_of_all = 0;
    for (job, limit) in [
        ("leaper count 8 --jump 1,2 --jump 2,3 --jump 0,1 --nodes 500000", 16),
        ("leaper count 8 --threads 64 --nodes 4000000", 32),
        ("count 4x25000000 --nodes 100000", 16),
        ("leaper count 1x25000000 --jump 0,1 --nodes 100000", 16),
        ("solve 1000 --method sat --nodes 1", 100),
    ] {
        let desk = Desk::new();
        let mut child = desk.start(&format!("{job} --memory {limit}MiB --json"));
        let mut most = 0;
        while child.try_wait().unwrap().is_none() {
            most = most.max(peak(child.id()).unwrap_or(0));
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).json()["status"], "stopped");
        assert!(most <= limit + ALLOWANCE_MIB, "{job} took {most} MiB");
        most_of_all = most_of_all.max(most);
    }
    // A job that is refused at once may end before the first look, but the long ones must be seen.
    assert!(most_of_all >= 16);
}
