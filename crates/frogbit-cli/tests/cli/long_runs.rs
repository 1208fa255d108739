//! Checkpoints and shards.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::{Desk, Ran, signal, wait_until, wait_until_searching};

#[test]
fn a_run_that_is_killed_resumes_to_the_same_answer() {
    for (job, how, exit) in [
        ("count 7 --start 1,2 --method dfs", Signal::KILL, Some(137)),
        ("count 7x9 --method sweep", Signal::KILL, Some(137)),
        ("longest 7x8", Signal::KILL, Some(137)),
        ("perft 10 --start 4,4 --depth 14", Signal::TERM, Some(143)),
        ("shortest 7x8 --method deepening", Signal::INT, Some(130)),
    ] {
        let (desk, saving) = (Desk::new(), format!("{job} --checkpoint saved"));
        let child = desk.start(&saving);
        // It runs in short turns, so that it is still at work when its first save is seen.
        wait_until(|| {
            signal(&child, Signal::CONT);
            std::thread::sleep(Duration::from_millis(2));
            signal(&child, Signal::STOP);
            std::thread::sleep(Duration::from_millis(100));
            desk.path("saved").exists()
        });
        [how, Signal::CONT].into_iter().for_each(|next| signal(&child, next));
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).status, exit, "{job}");
        // The second run finishes, and the third finds it finished.
        let runs = [desk.json(job), desk.json(&saving), desk.json(&saving)];
        let has_worked = runs
            .each_ref()
            .map(|run| ["nodes", "states"].iter().any(|work| run[work].as_u64() > Some(0)));
        assert_eq!(has_worked, [true, true, false], "{job}");
        let [whole, resumed, again] =
            runs.map(|run| ["status", "count", "moves", "by_depth"].map(|key| run[key].clone()));
        assert_eq!([&resumed, &again], [&whole; 2], "{job}");
    }
}

#[test]
fn a_command_prints_its_answer_and_then_dies_of_its_signal() {
    let desk = Desk::new();
    let signals = [Signal::INT, Signal::TERM];
    let children = signals.map(|_| desk.start("count 9 --method dfs --threads 1 --json"));
    for (child, how) in children.into_iter().zip(signals) {
        wait_until_searching(&child);
        signal(&child, how);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(how.as_raw()));
        assert_eq!(Ran::from(output).json()["status"], "stopped");
    }
}

#[test]
fn a_resumed_run_does_not_start_again() {
    let desk = Desk::new();
    let runs = (1..30).find(|_| {
        desk.run("count 7 --method dfs --no-table --nodes 1500000 --checkpoint saved").out
            == "459536\n"
    });
    assert!(runs.is_some_and(|runs| runs > 1), "{runs:?}");
}

#[test]
fn a_resumed_proof_keeps_the_game_that_the_beams_found() {
    let (desk, job) = (Desk::new(), "shortest 7 --method sweep --checkpoint saved");
    let (first, again) = (desk.json(job), desk.json(&format!("{job} --seed 1")));
    assert_eq!([&again["moves"], &again["proven"]], [&first["moves"], &json!(true)]);
    assert_eq!([&again["nodes"], &again["states"]], [0, 0]);
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let (desk, job) = (Desk::new(), "count 7 --method dfs --checkpoint saved");
    assert_eq!(desk.run(&format!("{job} --nodes 20000")).status, Some(3));
    let saved = desk.read("saved");
    for other in ["--start 1,1", "--no-prune islands", "--shard 0/2", "--after A"] {
        desk.run(&format!("{job} {other}")).is_refused("another job");
    }
    desk.run("count 7 --method sweep --checkpoint saved").is_refused("another job");
    assert_eq!(desk.read("saved"), saved);
    let mut flipped = saved.clone();
    flipped[saved.len() / 2] ^= 1;
    for damaged in [&flipped[..], &saved[..saved.len() - 1], b"", b"my notes"] {
        desk.write("saved", damaged);
        desk.run(job).is_refused("damaged");
        assert_eq!(desk.read("saved"), damaged);
    }
}

#[test]
fn a_failed_save_is_reported_and_spoils_no_earlier_one() {
    let (desk, job) = (Desk::new(), "count 7 --method dfs --checkpoint saved");
    desk.run(&format!("{job} --nodes 20000"));
    let saved = desk.read("saved");
    desk.shell(&format!("ulimit -f 0; frogbit {job}")).is_refused("cannot save the checkpoint");
    assert_eq!((desk.read("saved"), desk.shell("ls").out), (saved, "saved\n".into()));
    assert_eq!(desk.run(job).out, "459536\n");
}

fn run_shards(desk: &Desk, job: &str) {
    for (index, how) in ["--threads 1", "--cpu portable", "--threads 3"].into_iter().enumerate() {
        let shard = desk.json(&format!("{job} {how} --shard {index}/3"));
        assert!(
            shard["count"].is_null() && shard["proven"] != true && shard["status"] != "unsolvable",
            "{shard}"
        );
        desk.write(&format!("{index}.json"), shard.to_string());
    }
}

#[test]
fn only_merge_gives_a_total_or_a_proof() {
    let desk = Desk::new();
    for (job, expected) in [
        ("count 6", json!({"count": "16646"})),
        ("count 2x3 --start 0,1", json!({"count": "6"})),
        ("leaper count 5x6", json!({"count": "37568"})),
        (
            "perft 10 --start 4,4 --depth 8",
            json!({"by_depth": [1, 8, 48, 232, 976, 3848, 13680, 44914, 138460]}),
        ),
        (
            "shortest 6 --after A --max-length 25",
            json!({"status": "solved", "length": 21, "proven": true}),
        ),
        ("shortest 6 --max-length 20", json!({"status": "unsolvable", "bound": 21})),
    ] {
        run_shards(&desk, job);
        let merged = desk.json("merge 2.json 0.json 1.json");
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&merged[key], value, "{job}"));
    }
}

#[test]
fn merge_names_the_shard_that_spoils_a_set() {
    let desk = Desk::new();
    run_shards(&desk, "count 6");
    desk.run("count 6 --start 1,1 --shard 2/3 --json > foreign.json");
    desk.run("count 6 --shard 2/3 --nodes 10 --json > stopped.json");
    desk.write("empty.json", "");
    for (last, cause) in [
        ("", "shard 2/3 is missing"),
        ("1.json", "1.json: shard 1/3 is repeated"),
        ("foreign.json", "foreign.json: shard 2/3 belongs to another job"),
        ("stopped.json", "stopped.json: shard 2/3 is unfinished"),
        ("empty.json", "empty.json: the file is empty"),
    ] {
        desk.run(&format!("merge 0.json 1.json {last}")).is_refused(cause);
    }
}

#[test]
fn a_sweep_that_is_repeated_under_one_node_limit_finishes() {
    // Each limit is less than one row takes.
    for (job, nodes) in
        [("count 6", 9_000), ("longest 6", 9_000), ("shortest 7 --method sweep", 1_000)]
    {
        let (desk, limited) = (Desk::new(), format!("{job} --nodes {nodes} --checkpoint saved"));
        let mut runs = (1..100).map(|runs| (runs, desk.json(&limited)));
        let (runs, last) = runs.find(|(_, printed)| printed["reason"].is_null()).expect(job);
        let expected = desk.json(job);
        assert!(runs > 3, "{job}");
        ["count", "length", "proven"].iter().for_each(|key| assert_eq!(last[key], expected[key]));
    }
}

#[test]
fn an_early_stop_does_not_make_the_rest_of_a_proof_dearer() {
    let job = "shortest 8 --start 3,4 --threads 1 --checkpoint saved";
    let whole = Desk::new().json(job);
    for nodes in [100, 5_000, 20_000, 40_000] {
        let desk = Desk::new();
        assert_eq!(desk.json(&format!("{job} --nodes {nodes}"))["proven"], false);
        let rest = desk.json(job);
        assert_eq!([&rest["length"], &rest["proven"]], [&whole["length"], &json!(true)]);
        assert!(rest["states"].as_u64() <= whole["states"].as_u64(), "{nodes}: {rest}");
    }
}

#[test]
fn a_sweep_that_is_stopped_within_a_cell_loses_nothing() {
    let (desk, job) = (Desk::new(), "longest 7 --method sweep");
    let mut times = (1..).map(|turn| format!("{job} --checkpoint saved --time {}ms", 5 * turn));
    let finished = times.find_map(|job| Some(desk.run(&job)).filter(|ran| ran.status != Some(3)));
    assert_eq!(finished.unwrap().out, desk.run(job).out);
}

#[test]
fn the_shards_of_a_sweep_merge_with_each_other_and_not_with_those_of_a_tree() {
    let desk = Desk::new();
    desk.write("ring", "......\n......\n..##..\n......\n......\n");
    for job in
        ["count 7", "leaper count --board ring --jump 0,1 --end 0,0", "shortest 7 --max-length 29"]
    {
        let shard = |index, how| format!("frogbit {job} --shard {index}/2 {how} --json");
        let first = shard(0, "--method sweep --threads 1");
        let merged = desk.shell(&format!(
            "({first}; {}) | frogbit merge - --json",
            shard(1, "--method sweep --memory 64MiB")
        ));
        let (merged, whole): (serde_json::Value, _) =
            (serde_json::from_str(&merged.out).unwrap(), desk.json(job));
        assert_eq!(
            [&merged["count"], &merged["length"]],
            [&whole["count"], &whole["length"]],
            "{job}"
        );
        let mixed =
            desk.shell(&format!("({first}; {}) 2>/dev/null | frogbit merge -", shard(1, "")));
        assert!(mixed.status == Some(2) && mixed.err.contains("by sweep"), "{job}: {}", mixed.err);
    }
}

#[test]
fn a_stopped_search_for_an_optimum_gives_its_best_game_and_its_bound() {
    let desk = Desk::new();
    let longest = desk.json("longest 12 --nodes 300000");
    assert!(longest["proven"] == false && longest["length"].as_u64() > Some(71), "{longest}");
    // A move paints at most two of the 399 white cells.
    let shortest = desk.json("shortest 20 --nodes 600000");
    assert!(shortest["proven"] == false && shortest["bound"].as_u64() > Some(200), "{shortest}");
}

#[test]
fn a_sweep_in_little_memory_finishes_however_often_it_is_resumed() {
    let (desk, job) = (Desk::new(), "count 7x8 --after AC --method sweep --threads 1");
    let limited = format!("{job} --memory 2MiB --nodes 200000 --checkpoint saved");
    let finished = (0..100).map(|_| desk.run(&limited)).find(|ran| ran.status != Some(3));
    assert_eq!(finished.unwrap().out, desk.run(job).out);
}

#[test]
fn a_proof_on_a_long_board_is_saved_at_its_first_stop() {
    let desk = Desk::new();
    assert_eq!(desk.run("shortest 7x5000 --nodes 100 --checkpoint saved").status, Some(3));
    assert!(desk.path("saved").exists());
}
