//! Files that each format version wrote must open in every later release. Never regenerate them.

use crate::Desk;

#[test]
fn format_1_still_opens() {
    let desk = Desk::new();
    desk.shell(concat!("cp '", env!("CARGO_MANIFEST_DIR"), "'/tests/stored/1/* ."));
    for (job, file, key, expected) in [
        ("count 6 --method dfs", "count-dfs", "count", "\"16646\""),
        ("count 5 --method sweep", "count-sweep", "count", "\"538\""),
        ("perft 10 --start 4,4 --depth 8", "perft", "count", "\"138460\""),
        ("shortest 6 --method deepening", "deepening", "length", "21"),
        ("shortest 5 --method sweep", "shortest-sweep", "length", "15"),
        ("shortest 7 --method sweep", "shortest-sweep-finished", "length", "28"),
        ("longest 5", "longest", "length", "23"),
        ("leaper count 5x6", "leaper", "count", "\"37568\""),
        ("leaper count 5x8 --closed", "closed-tours", "count", "\"44202\""),
        ("count 9x3", "count-sweep-half", "count", "\"6149\""),
        ("count 150x2", "count-sweep-large", "count", "\"27175315628868941218849547\""),
        ("shortest 8x4 --method sweep", "shortest-sweep-half", "length", "17"),
        ("longest 9x3", "longest-half", "length", "23"),
    ] {
        assert!(desk.path(file).exists());
        assert_eq!(
            desk.json(&format!("{job} --checkpoint {file}"))[key].to_string(),
            expected,
            "{file}"
        );
    }
    // A stored shard also fits with one that is made today.
    assert_eq!(
        desk.shell("frogbit count 7 --shard 1/2 --json | frogbit merge shard.json -").out,
        "459536\n"
    );
    assert_eq!(desk.run("merge closed-tours-0.json closed-tours-1.json").out, "44202\n");
    let resumed = "leaper count 5x8 --closed --shard 1/2 --checkpoint closed-tours-shard --json";
    assert_eq!(
        desk.run(&format!("{resumed} | frogbit merge closed-tours-0.json -")).out,
        "44202\n"
    );
    assert!(
        desk.json("lab --suite starts:3 --baseline lab.json")["summaries"][0]["ratio"]["mean"]
            .is_f64()
    );
}

#[test]
fn a_lab_run_of_format_2_still_opens() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/2/lab.json");
    let lab = format!("lab --suite starts:3 --measure count --baseline '{saved}'");
    assert!(Desk::new().json(&lab)["summaries"][0]["ratio"]["mean"].is_f64());
}
