//! Sweeps that do not fit in memory.

use std::path::PathBuf;

use crate::{Desk, wait_until};

#[test]
fn a_long_board_takes_no_more_states_in_little_memory() {
    let desk = Desk::new();
    for (job, key) in [("count 6x12", "count"), ("longest 6x12 --method sweep", "moves")] {
        let [whole, cramped] =
            ["", "--memory 1MiB --scratch ."].map(|limit| desk.json(&format!("{job} {limit}")));
        assert!(!whole[key].is_null() && whole["states"].is_u64(), "{whole}");
        assert_eq!((&cramped[key], &cramped["states"]), (&whole[key], &whole["states"]));
    }
}

#[test]
fn the_scratch_file_lies_where_it_should_and_has_no_name() {
    let desk = Desk::new();
    let [saves, scratch] = ["saves", "scratch"].map(|name| {
        std::fs::create_dir(desk.path(name)).unwrap();
        desk.path(name).canonicalize().unwrap()
    });
    for (options, folder) in [
        ("", PathBuf::from("/var/tmp").canonicalize().unwrap()),
        ("--checkpoint saves/one", saves),
        ("--checkpoint saves/other --scratch scratch", scratch),
    ] {
        let mut child = desk.start(&format!("count 10 --memory 1MiB {options}"));
        let is_scratch = |file: PathBuf| {
            file.parent() == Some(&folder) && file.to_string_lossy().ends_with(" (deleted)")
        };
        wait_until(|| {
            let mut open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
            open.any(|file| file.path().read_link().is_ok_and(is_scratch))
        });
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    assert_eq!(desk.path("scratch").read_dir().unwrap().count(), 0);
}

#[test]
fn with_no_room_on_disk_it_stops_and_keeps_its_checkpoint() {
    let (desk, job) = (Desk::new(), "frogbit count 6x12 --memory 1MiB --checkpoint saved");
    for (line, cause) in [
        (format!("{job} --scratch /proc"), "cannot be used"),
        (format!("ulimit -f 900; {job}"), "too little room"),
    ] {
        let ran = desk.shell(&line);
        assert!(
            ran.status == Some(3) && ran.err.contains(cause) && ran.err.contains("--scratch"),
            "{}",
            ran.err
        );
        assert!(desk.path("saved").exists());
    }
    assert_eq!(desk.shell(job).out, desk.run("count 6x12").out);
}
