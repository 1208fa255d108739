//! File systems that have no locks, or cannot sync. A preloaded library makes those calls fail.

use crate::{Desk, wait_until_searching};

const FAILING_CALLS: &str = r#"
unsafe extern "C" {
    fn __errno_location() -> *mut i32;
}
fn fail(variable: &str) -> i32 {
    let Ok(code) = std::env::var(variable) else { return 0 };
    unsafe { *__errno_location() = code.parse().unwrap() };
    -1
}
#[unsafe(no_mangle)]
extern "C" fn flock(_: i32, _: i32) -> i32 {
    fail("FLOCK")
}
#[unsafe(no_mangle)]
extern "C" fn fsync(_: i32) -> i32 {
    fail("FSYNC")
}
"#;

#[test]
fn a_missing_feature_fails_no_write_and_a_real_error_does() {
    let desk = Desk::new();
    desk.write("failing.rs", FAILING_CALLS);
    assert_eq!(desk.shell("rustc --edition 2024 --crate-type cdylib failing.rs").err, "");
    let with = |errors: &str, arguments: &str| {
        format!("{errors} LD_PRELOAD=$PWD/libfailing.so frogbit {arguments}")
    };
    let [nolck, inval, notsup, io] = [libc::ENOLCK, libc::EINVAL, libc::ENOTSUP, libc::EIO];
    for (lock, sync) in [(nolck, inval), (524, notsup), (libc::ENOSYS, 524)] {
        let job = format!("longest 5 --checkpoint saved-{lock} --out game-{lock}.svg");
        let ran = desk.shell(&with(&format!("FLOCK={lock} FSYNC={sync}"), &job));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        assert!(
            [format!("saved-{lock}"), format!("game-{lock}.svg")]
                .iter()
                .all(|file| desk.path(file).exists())
        );
    }
    for error in [format!("FLOCK={io}"), format!("FSYNC={io}")] {
        desk.shell(&with(&error, "count 5 --checkpoint new")).is_refused("cannot save");
    }

    // Without locks, runs that save at the same time leave each other's drafts alone.
    let job =
        with(&format!("FLOCK={nolck}"), "count 7 --method dfs --nodes 2000 --checkpoint shared");
    let runs = format!("for _ in $(seq 40); do {job} 2>&1; done");
    let printed = desk.shell(&format!("{runs} & {runs} & {runs}; wait")).out;
    assert!(!printed.contains("error"), "{printed}");
    assert_eq!(desk.run("count 7 --method dfs --checkpoint shared").out, "459536\n");
}

#[test]
fn the_next_run_removes_the_draft_of_one_that_was_killed() {
    let desk = Desk::new();
    ["saved.saving-0123456789abcdef", "saved.saving-notes"]
        .iter()
        .for_each(|file| desk.write(file, "x"));
    desk.run("count 5 --checkpoint saved");
    assert_eq!(desk.shell("ls").out, "saved\nsaved.saving-notes\n");
}

#[test]
fn a_checkpoint_that_was_read_is_not_kept_open() {
    let (desk, job) = (Desk::new(), "count 9 --method dfs --threads 1 --checkpoint saved");
    desk.run(&format!("{job} --nodes 1000"));
    let mut child = desk.start(job);
    wait_until_searching(&child);
    let open = desk.shell(&format!("readlink /proc/{}/fd/*", child.id())).out;
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(open.contains("saved.lock") && !open.contains("(deleted)"), "{open}");
}
