//! Files that each format version wrote must open in every later release. Never regenerate them.

use frogbit::leaper::{self, Leaper, Tours};
use frogbit::paint::{self, Options, Position};
use frogbit::{LongRun, Settings};
use serde_json::Value;

use crate::Desk;

/// A folder with a copy of the files of one format.
fn with_files_of(format: u32) -> Desk {
    let desk = Desk::new();
    desk.shell(&format!("cp '{}'/tests/stored/{format}/* .", env!("CARGO_MANIFEST_DIR")));
    desk
}

fn work(printed: &Value) -> u64 {
    ["nodes", "states"].iter().filter_map(|&key| printed[key].as_u64()).sum()
}

/// What `job` prints when it goes on from `file`. If it ignored the file, it would work as hard as a new run.
fn resumed_with_less_work(desk: &Desk, job: &str, file: &str) -> Value {
    let [resumed, fresh] = [file, &format!("new-{file}")]
        .map(|file| desk.json(&format!("{job} --threads 1 --checkpoint {file}")));
    assert!(work(&resumed) < work(&fresh), "{file}");
    resumed
}

#[test]
fn format_1_still_opens_and_keeps_its_work() {
    let desk = with_files_of(1);
    for (job, file, key, expected) in [
        ("count 6 --method dfs", "count-dfs", "count", "\"16646\""),
        ("count 5 --method sweep", "count-sweep", "count", "\"538\""),
        ("perft 10 --start 4,4 --depth 8", "perft", "count", "\"138460\""),
        ("shortest 6 --method deepening", "deepening", "length", "21"),
        ("shortest 5 --method sweep", "shortest-sweep", "length", "15"),
        ("shortest 7 --method sweep", "shortest-sweep-finished", "length", "28"),
        ("longest 5", "longest", "length", "23"),
        ("count 9x3", "count-sweep-half", "count", "\"6149\""),
        ("count 150x2", "count-sweep-large", "count", "\"27175315628868941218849547\""),
        ("shortest 8x4 --method sweep", "shortest-sweep-half", "length", "17"),
        ("longest 9x3", "longest-half", "length", "23"),
    ] {
        assert_eq!(resumed_with_less_work(&desk, job, file)[key].to_string(), expected, "{file}");
    }
    // These are of the tree, which goes on although a new count would sweep.
    for (job, file, expected) in [
        ("leaper count 5x6", "leaper", "37568"),
        ("leaper count 5x8 --closed", "closed-tours", "44202"),
    ] {
        let resumed = desk.json(&format!("{job} --threads 1 --checkpoint {file}"));
        let fresh = desk.json(&format!("{job} --threads 1 --method dfs --checkpoint new-{file}"));
        assert_eq!(resumed["count"], expected, "{file}");
        assert_eq!(resumed["states"], 0, "{file}");
        // Its roots are searched in other batches, which can take more nodes than the whole tree does.
        assert_ne!(resumed["nodes"], fresh["nodes"], "{file}");
    }
    // A stored shard also fits with one that is made today.
    assert_eq!(
        desk.shell("frogbit count 7 --shard 1/2 --json | frogbit merge shard.json -").out,
        "459536\n"
    );
    assert_eq!(desk.run("merge closed-tours-0.json closed-tours-1.json").out, "44202\n");
    let job = "leaper count 5x8 --closed --shard 1/2";
    let resumed = resumed_with_less_work(&desk, job, "closed-tours-shard");
    std::fs::write(desk.path("resumed.json"), resumed.to_string()).unwrap();
    assert_eq!(desk.run("merge closed-tours-0.json resumed.json").out, "44202\n");
    assert!(
        desk.json("lab --suite starts:3 --baseline lab.json")["summaries"][0]["ratio"]["mean"]
            .is_f64()
    );
}

#[test]
fn format_2_still_opens_and_keeps_its_work() {
    let desk = with_files_of(2);
    for (job, file, key, expected) in [
        ("count 6 --method dfs", "count-dfs", "count", "\"16646\""),
        ("count 5x9 --method sweep", "count-sweep", "count", "\"84429\""),
        ("count 150x2", "count-sweep-large", "count", "\"27175315628868941218849547\""),
        ("longest 5", "longest", "length", "23"),
        ("perft 10 --start 4,4 --depth 8", "perft", "count", "\"138460\""),
        ("shortest 6 --method deepening", "deepening", "length", "21"),
        ("shortest 7 --method sweep", "shortest-one-side", "length", "28"),
        ("shortest 8x4 --method sweep", "shortest-narrow", "length", "17"),
        ("leaper count 5x6", "leaper-sweep", "count", "\"37568\""),
        ("leaper count 5x6 --method dfs", "leaper-dfs", "count", "\"37568\""),
    ] {
        assert_eq!(resumed_with_less_work(&desk, job, file)[key].to_string(), expected, "{file}");
    }
    // This one was stopped before its first step, so it costs what a new run does.
    let [resumed, fresh] = ["shortest-unprepared", "new"].map(|file| {
        desk.json(&format!("shortest 7 --method sweep --threads 1 --checkpoint {file}"))
    });
    assert_eq!((&resumed["length"], work(&resumed)), (&28.into(), work(&fresh)));
    assert!(
        desk.json("lab --suite starts:3 --measure count --baseline lab.json")["summaries"][0]
            ["ratio"]["mean"]
            .is_f64()
    );
}

/// Each was stopped under `--memory 1MiB` with four halvings, and the count has finished some shares.
#[test]
fn sweeps_of_format_2_finish_the_shares_that_were_pending() {
    let desk = with_files_of(2);
    for (job, file, key) in
        [("count 6x9", "count-halved", "count"), ("longest 6x9", "longest-halved", "length")]
    {
        let [resumed, fresh] = [file, &format!("new-{file}")]
            .map(|file| desk.json(&format!("{job} --checkpoint {file}")));
        assert_eq!(resumed[key], fresh[key], "{file}");
        // Each share that waits is swept from the first cell.
        assert!(work(&resumed) > work(&fresh), "{file}");
    }
}

#[test]
fn shards_of_format_2_merge_with_new_ones() {
    let desk = with_files_of(2);
    for (options, stored) in [
        ("--method dfs", "tree-shard.json"),
        ("--method sweep", "sweep-shard.json"),
        ("--method sweep --checkpoint sweep-shard", "sweep-shard.json"),
    ] {
        let line = format!("count 7 --shard 1/2 {options} --json | frogbit merge {stored} -");
        assert_eq!(desk.run(&line).out, "459536\n", "{options}");
    }
}

#[test]
fn work_of_format_2_under_unnamed_rules_goes_on_and_every_report_says_so() {
    let position = Position::new("6".parse().unwrap(), Default::default()).unwrap();
    let tours = Tours::new(&Leaper::knight(), "5x6".parse().unwrap()).unwrap();
    let unnamed = (position.pruned_by(|_| false), tours.pruned_by(|_| false));
    let named = (unnamed.0.clone().rules_named("new"), unnamed.1.clone().rules_named("new"));
    for (position, tours) in [unnamed, named] {
        let desk = with_files_of(2);
        let long = |file| LongRun { shard: None, checkpoint: Some(desk.path(file)) };
        // The second run reads what the first has saved.
        for _ in 0..2 {
            let options = Options { long_run: long("own-rule"), ..Options::default() };
            let games = paint::count(&position, &options).unwrap();
            assert_eq!((games.outcome, games.has_unrecorded_rules), (Ok(16646u32.into()), true));
            let tours = leaper::count_long(&tours, &Settings::default(), &long("own-rule-tours"));
            let tours = tours.unwrap();
            assert_eq!((tours.outcome, tours.has_unrecorded_rules), (Ok(37568u32.into()), true));
        }
    }
}
