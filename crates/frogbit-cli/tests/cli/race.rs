//! `race`, and the lab's verdict on a false claim.

use crate::{Desk, wait_until};

#[test]
fn every_answer_is_checked_and_a_bad_rival_stops_no_other() {
    let desk = Desk::new();
    desk.write("suite", "4\n7x3 3,0\n5 0,0 AD");
    for (name, script) in [
        ("liar", r#"echo '{"status":"unsolvable"}'; exit 1"#),
        ("stored", r#"echo '{"status":"solved","moves":"ABHCDBEFDGH"}'"#),
        ("crash", "echo out of cheese >&2; exit 9"),
        ("flood", "yes"),
        (
            "parent",
            r#"sleep 600 & echo $! >>children; echo $FROGBIT_THREADS >threads; frogbit "$@""#,
        ),
    ] {
        desk.write(name, script);
    }
    let rivals = ["liar", "stored", "crash", "flood", "parent"]
        .map(|name| format!("--rival '{name}=sh {name}'"));
    let ran = desk
        .run(&format!("race --suite suite --threads 3 --time 1min --json {}", rivals.join(" ")));
    let heats = ran.json()["heats"].as_array().unwrap().clone();
    let right = |solver: &str| {
        let own = heats.iter().filter(|heat| heat["solver"] == solver);
        own.map(|heat| if heat["verdict"]["right"].is_object() { '+' } else { '-' })
            .collect::<String>()
    };
    let marks = ["frogbit", "liar", "stored", "crash", "flood", "parent"].map(right);
    assert_eq!(marks, ["+++", "-+-", "+--", "---", "---", "+++"]);
    assert!(
        ran.status == Some(1) && ran.out.contains("out of cheese") && ran.out.contains("floods")
    );
    assert_eq!(desk.read("threads"), b"3\n");
    let living = "for child in $(cat children); do ps -o stat= -p $child; done | grep -v Z";
    wait_until(|| desk.shell(living).out.is_empty());
}

#[test]
fn a_rival_that_hangs_is_stopped_and_a_wrong_count_fails() {
    let desk = Desk::new();
    desk.write("suite", "4");
    let hung = desk.run("race --suite suite --time 300ms --rival 'slow=sleep 600; :'");
    assert!(hung.out.contains("| slow | out of time |") && hung.status == Some(0), "{}", hung.out);
    desk.write("wrong", r#"echo '{"status":"complete","count":"81"}'"#);
    let wrong = desk.run("race --suite suite --task count --rival 'wrong=sh wrong'");
    assert!(wrong.out.contains("it counts 81, and frogbit counts 82"), "{}", wrong.out);
}

#[test]
fn a_count_must_be_a_number_and_a_perft_right_at_every_depth() {
    let desk = Desk::new();
    // Nothing is known of this count, and frogbit runs out of time on it.
    desk.write("large", "12");
    desk.write("small", "4");
    for (options, reply, cause) in [
        ("large --task count --time 200ms", r#""count":"banana""#, "is not a whole number"),
        ("small --task perft --depth 2", r#""by_depth":[1,4,11]"#, "it counts 4 at depth 1"),
        ("small --task perft --depth 1", r#""by_depth":[1,3,0]"#, "each of 0 to 1 moves"),
    ] {
        desk.write("rival", format!(r#"echo '{{"status":"complete",{reply}}}'"#));
        let ran = desk.run(&format!("race --suite {options} --rival 'mine=sh rival'"));
        assert!(ran.status == Some(1) && ran.out.contains(cause), "{}", ran.out);
    }
}

#[test]
fn a_line_of_200_000_moves_can_be_raced() {
    let desk = Desk::new();
    desk.write("suite", format!("700 0,0 {}", &desk.run("solve 700").out[..200_000]));
    let ran = desk.json("race --suite suite --time 1min");
    assert!(ran["heats"][0]["verdict"]["right"].is_object(), "{:.300}", ran["heats"][0]["verdict"]);
}

#[test]
fn positions_are_fresh_unless_a_seed_is_given() {
    let desk = Desk::new();
    let cases = |seed: &str| {
        let heats =
            desk.json(&format!("race --suite fresh --cases 3 --time 1ms {seed}"))["heats"].clone();
        heats.as_array().unwrap().iter().map(|heat| heat["case"].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(cases("--seed 5"), cases("--seed 5"));
    assert_ne!(cases(""), cases(""));
    for suite in ["painted", "tours", "large-mid-games"] {
        let ran = desk.json(&format!("race --suite {suite} --seed 0 --cases 2 --time 1min"));
        assert!(ran["heats"][1]["verdict"]["right"].is_object(), "{ran}");
    }
}

#[test]
fn a_saved_claim_that_a_game_refutes_is_unsound() {
    let (desk, lab) = (Desk::new(), "lab --suite starts:4 --heuristic warnsdorff --method dfs");
    assert_eq!(desk.run(&format!("{lab} --out run.json")).status, Some(0));
    let saved = String::from_utf8(desk.read("run.json")).unwrap();
    desk.write("run.json", saved.replacen("\"solved\"", "\"unsolvable\"", 1));
    let ran = desk.run(&format!("{lab} --baseline run.json"));
    assert!(
        ran.out.contains("the saved warnsdorff dfs is unsound in 1 run. On 4x4 0,0"),
        "{}",
        ran.out
    );
    assert_eq!(ran.status, Some(1));
}
