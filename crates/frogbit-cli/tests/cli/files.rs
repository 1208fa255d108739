//! No command destroys what a user has.

use rustix::process::Signal;

use crate::{Desk, Ran, signal, wait_until, wait_until_searching};

#[test]
fn a_replaced_file_keeps_its_links_and_its_mode() {
    for job in ["solve 5 --out", "count 6 --method dfs --nodes 9000 --checkpoint"] {
        let desk = Desk::new();
        // The link leads nowhere until the first run.
        desk.shell("mkdir folder; ln -s folder/real.svg link.svg");
        desk.run(&format!("{job} link.svg"));
        let first = desk.read("folder/real.svg");
        desk.shell("chmod 640 folder/real.svg");
        desk.run(&format!("{} link.svg", job.replace('5', "6")));
        assert_ne!(desk.read("folder/real.svg"), first, "{job}");
        assert!(desk.path("link.svg").is_symlink(), "{job}");
        let listed = desk.shell("ls -l folder/real.svg | cut -c1-10; ls -A folder").out;
        assert_eq!(listed, "-rw-r-----\nreal.svg\n", "{job}");
    }
}

#[test]
fn only_a_regular_file_is_replaced() {
    let desk = Desk::new();
    desk.shell("mkfifo pipe.svg; mkdir folder.svg");
    desk.run("solve 5 --out pipe.svg").is_refused("not a file");
    desk.run("solve 5 --out folder.svg").is_refused("not a file");
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time_and_no_lock_outlives_a_kill() {
    let (desk, job) = (Desk::new(), "perft 10 --start 4,4 --depth 40 --threads 1 --checkpoint");
    let mut first = desk.start(&format!("{job} saved"));
    wait_until(|| desk.path("saved").exists());
    desk.shell("ln -s saved link");
    desk.run(&format!("{job} saved")).is_refused("in use");
    desk.run(&format!("{job} link")).is_refused("in use");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(desk.run(&format!("{job} saved --nodes 1000")).status, Some(3));
    assert_eq!(desk.shell("ls -A").out, "link\nsaved\n");
}

#[test]
fn an_output_is_no_input_and_no_other_output_under_any_name() {
    let desk = Desk::new();
    let files = [("s.csv", "4 0,0\n"), ("b.svg", "@..\n...\n"), ("g.svg", "AD"), ("c", "@.")];
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk.shell(
        "mkdir d; ln -s s.csv soft.csv; ln s.csv hard.csv; ln -s new.svg later.svg; ln -s . here",
    );
    for arguments in [
        "lab --suite s.csv --out s.csv",
        "lab --suite s.csv --out d/../s.csv",
        "lab --suite soft.csv --out s.csv",
        "lab --suite s.csv --out hard.csv",
        "lab --suite - --out s.csv < s.csv",
        "lab --suite s.csv --out new.csv --out here/new.csv",
        "shortest 6 --checkpoint new.svg --out new.svg",
        "longest 5 --checkpoint later.svg --out $PWD/new.svg",
        "solve --board b.svg --out b.svg",
        "count --board c --checkpoint ./c",
        "draw 4 --file g.svg --out g.svg",
        "solve 4 --out g.svg >> g.svg",
    ] {
        desk.run(arguments).is_refused("the same file as");
    }
    files.iter().for_each(|(name, text)| assert_eq!(desk.read(name), text.as_bytes()));
    assert!(!desk.path("new.svg").exists());
}

#[test]
fn a_baseline_rolls_forward_but_only_to_a_finished_run() {
    let desk = Desk::new();
    desk.run("lab --suite starts:3 --out run.json");
    let first = desk.read("run.json");
    let rolling = "--baseline run.json --out run.json";
    assert_eq!(desk.run(&format!("lab --suite starts:4 {rolling}")).status, Some(0));
    let second = desk.read("run.json");
    assert!(second.len() > first.len());
    for beside in ["run.partial.json", "run.partial-2.json"] {
        let child = desk.start(&format!("lab --suite starts:20 --seeds 200 {rolling}"));
        wait_until_searching(&child);
        signal(&child, Signal::INT);
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(ran.status == Some(130) && ran.err.contains(beside), "{}", ran.err);
        assert!(String::from_utf8(desk.read(beside)).unwrap().contains("\"finished\":false"));
        assert_eq!(desk.read("run.json"), second);
    }
}

#[test]
fn a_hangup_saves_and_stops_unless_it_is_ignored() {
    let job = "frogbit perft 10 --start 4,4 --depth 40 --threads 1 --checkpoint saved";
    // A command that dies of the signal has no exit code.
    for (prefix, status) in [("", None), ("nohup", Some(3))] {
        let desk = Desk::new();
        let mut command = desk.command(&format!("exec {prefix} {job} --time 2s > out 2>&1"));
        let mut child = command.spawn().unwrap();
        wait_until(|| desk.path("saved").exists());
        signal(&child, Signal::HUP);
        assert_eq!(child.wait().unwrap().code(), status, "{prefix}");
        assert_eq!(desk.shell("ls -A").out, "out\nsaved\n");
    }
}
