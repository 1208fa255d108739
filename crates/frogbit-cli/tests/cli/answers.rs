//! Exit statuses, JSON keys, and files as people save them.

use std::io::{BufRead, BufReader};

use rustix::process::Signal;
use serde_json::json;

use crate::{Desk, Ran, signal};

#[test]
fn each_kind_of_answer_has_its_status() {
    let desk = Desk::new();
    for (arguments, status, exit) in [
        ("solve 10 --start 4,4", "solved", 0),
        ("solve 7x3 --start 3,0", "unsolvable", 1),
        ("solve 20 --method dfs --nodes 50", "stopped", 3),
        ("solve 20 --method greedy", "stopped", 3),
        ("shortest 5 --max-length 14", "unsolvable", 1),
        ("shortest 20 --nodes 10000", "solved", 0),
        ("count 7x3 --start 3,0", "complete", 0),
        ("verify 4 --moves ABHCDBEFDGH", "valid", 0),
        ("verify 4 --moves ABH", "invalid", 1),
        ("leaper tour 5 --closed", "unsolvable", 1),
        ("leaper tour 5 --after 'b1 a3'", "unsolvable", 1),
        ("leaper route 3 --start a1 --end b2", "unsolvable", 1),
        ("leaper route 3 --start a1 --end b2 --list", "unsolvable", 1),
        ("leaper route 3 --start a1 --end b2 --count", "complete", 0),
        ("leaper route 900 --start a1 --nodes 5", "stopped", 3),
        ("leaper reach --jump 1,3", "unsolvable", 1),
        ("leaper loop --length-squared 25", "unsolvable", 1),
        ("swap 9 9 --gaps 5 --count --memory 2MiB", "stopped", 3),
        ("pond 3 --hops 2 --sample 1", "unsolvable", 1),
        ("pond 30 --sample 1000 --nodes 100", "stopped", 3),
    ] {
        let ran = desk.run(&format!("{arguments} --json"));
        assert_eq!(
            (ran.json()["status"].as_str(), ran.status),
            (Some(status), Some(exit)),
            "{arguments}"
        );
        assert_eq!(
            ran.json()["reason"].is_string(),
            exit != 0 || arguments.contains("--nodes"),
            "{arguments}"
        );
    }
}

#[test]
fn json_has_the_documented_keys() {
    let desk = Desk::new();
    for (arguments, expected) in [
        (
            "shortest 10 --start 4,4 --after ADADADADCHCHCHCAGAGF",
            json!({"length": 60, "proven": true, "bound": 60}),
        ),
        (
            "shortest 20 --nodes 10000",
            json!({"proven": false, "bound": 201, "reason": "the node limit was reached"}),
        ),
        ("shortest 200", json!({"proven": false, "reason": null})),
        ("shortest 5 --max-length 3", json!({"status": "unsolvable", "bound": 4})),
        ("shortest 7x3 --start 3,0", json!({"status": "unsolvable", "bound": null})),
        (
            "longest 5 --threads 3 --cpu portable",
            json!({"length": 23, "proven": true, "bound": 23, "threads": 3, "cpu": "portable"}),
        ),
        ("count 36x5 --start 11,3", json!({"count": "1262954801681732790"})),
        ("count 9 --nodes 1000", json!({"count": null})),
        ("perft 20 --depth 3 --divide", json!({"by_depth": [1, 3, 12, 46], "nodes": 62})),
        ("leaper tour 1x2 --jump 0,1 --start 0,1", json!({"cells": [[0, 1], [0, 0]]})),
        ("leaper count 5 --after 'a1 c2'", json!({"count": "152"})),
        ("leaper route 8 --start a1 --end h8 --count", json!({"count": "108", "length": 6})),
        ("leaper route 3 --start a1 --end c2", json!({"cells": [[2, 0], [1, 2]], "length": 1})),
        ("leaper route 2x3 --start 0,0", json!({"distances": [[0, null, null], [null, null, 1]]})),
        (
            "leaper route 2 --jump 0,1 --start 0,0 --end 1,1 --list",
            json!({"count": "2", "routes": [[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 0], [1, 1]]]}),
        ),
        ("leaper reach 13 --length-squared 65", json!({"components": 2})),
        ("leaper reach --length-squared 125", json!({"side": 20})),
        (
            "leaper loop",
            json!({"loops": [{"length_squared": 65, "cells": [[0, 0], [1, 8], [8, 12], [7, 4]], "side": 13}]}),
        ),
        ("swap 1 1", json!({"moves": [[0, 1], [2, 0], [1, 2]], "length": 3})),
        ("swap 3 3 --gaps 2 --count", json!({"count": "2210760", "length": 21})),
        (
            "pond 10",
            json!({"count": "512", "mean_hops": {"by_hop": "7381/2520", "by_route": "11/2"}}),
        ),
        ("pond 4 --hops 1,3 --list", json!({"routes": [[1, 1, 1, 1], [1, 3], [3, 1]]})),
    ] {
        let printed = desk.json(arguments);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&printed[key], value, "{arguments}: {key}");
        }
    }
}

#[test]
fn files_are_read_however_they_were_saved() {
    let desk = Desk::new();
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for (arguments, clean) in [
        ("verify 4 --file input", "ABHCDB\nEFDGH\n"),
        ("count --board input", "@...\n....\n..#.\n"),
        ("leaper tour --jump 0,1 --board input", "1 . .\n. 5 4\n. . .\n"),
        ("swap --board input", "R.#\nR.B\n#.B\n"),
        ("leaper verify 2 --jump 0,1 --closed --file input", "0,0\n0,1\n1,1\n1,0\n"),
        ("leaper verify 2 --jump 0,1 --closed --file input", "[[0,0],\n[0,1], [1,1], [1,0]]\n"),
    ] {
        desk.write("input", clean);
        let (expected, windows) = (desk.run(arguments), clean.replace('\n', "\r\n"));
        assert_eq!(expected.status, Some(0), "{arguments}: {}", expected.err);
        let untidy =
            format!("\u{feff}\n  {}", clean.trim_end().to_lowercase().replace('\n', " \n\n\t"));
        for saved in [
            utf16(&windows, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            windows.into(),
            untidy.into(),
        ] {
            desk.write("input", &saved);
            assert_eq!(desk.run(arguments).out, expected.out, "{arguments}: {saved:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    for list in ["pond 100 --list", "leaper route 30 --jump 0,1 --start 0,0 --end 29,29 --list"] {
        let ran = Desk::new().shell(&format!("frogbit {list} | head -n 2"));
        assert_eq!((ran.status, ran.out.lines().count(), ran.err.as_str()), (Some(0), 2, ""));
        assert_eq!(Desk::new().run(&format!("{list} --nodes 100000")).status, Some(3));
    }
}

#[test]
fn ctrl_c_gives_the_best_game_so_far() {
    let desk = Desk::new();
    let mut child = desk.start("shortest 20 --time none");
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().contains("moves after"));
    signal(&child, Signal::INT);
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.status, Some(130));
    assert_eq!(desk.run(&format!("verify 20 --moves {}", ran.out)).status, Some(0));
}

#[test]
fn advice_names_only_options_that_the_command_has() {
    let desk = Desk::new();
    for (command, arguments) in
        [("swap", "9 9 --gaps 5 --count"), ("leaper tour", "999"), ("solve", "1000 --method sat")]
    {
        let advice = desk.run(&format!("{command} {arguments} --memory 2MiB")).err;
        assert!(advice.contains("raise --memory"), "{advice}");
        let help = desk.run(&format!("{command} --help")).out;
        assert_eq!(advice.contains("--method"), help.contains("--method"), "{command}");
    }
}
