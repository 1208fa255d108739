//! The engine's side of the page, without a browser.

use serde_json::{Value, json};

fn ask(address: &Value, action: Value) -> Value {
    let request = json!({"address": address, "action": action}).to_string();
    serde_json::from_str(&crate::reply(&request, |_| {})).unwrap()
}

#[track_caller]
fn assert_says(reply: &Value, key: &str, words: &str) {
    assert!(
        reply.pointer(key).and_then(Value::as_str).is_some_and(|text| text.contains(words)),
        "{words}: {reply}"
    );
}

#[test]
fn following_the_hints_wins_each_game_and_each_step_has_a_picture() {
    for mut address in [
        json!({"game": "paint", "size": "5x6", "start": "1,1"}),
        json!({"game": "leaper", "size": "6", "closed": "yes"}),
        json!({"game": "leaper", "size": "3", "holes": "1,1"}),
        json!({"game": "leaper", "size": "4", "jumps": "0,1 1,1", "clues": "3:0,0 9:3,3"}),
        json!({"game": "route", "holes": "1,2", "end": "h8", "distances": "yes"}),
        json!({"game": "swap", "red": "2", "blue": "3"}),
        json!({"game": "swap", "red": "2", "blue": "2", "backward": "yes", "moves": "1"}),
    ] {
        while ask(&address, json!("show"))["is_won"] == false {
            assert_says(&ask(&address, json!("picture")), "/svg", "<svg");
            let cell = &ask(&address, json!("advise"))["hint"];
            address = ask(&address, json!({"tap": cell}))["address"].clone();
        }
        assert_says(&ask(&address, json!({"check": address["moves"]})), "/verdict/text", "Valid");
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (address, cause) in [
        (json!({"size": "51"}), "limit"),
        (json!({"size": "4", "start": "4,4"}), "4,4"),
        (json!({"game": "leaper", "holes": "9,9"}), "9,9"),
        (json!({"game": "leaper", "clues": "1:0,0 1:1,1"}), "stands twice"),
        (json!({"game": "route", "end": "a9"}), "a9 is off"),
        (json!({"game": "swap", "red": "8"}), "red"),
    ] {
        assert_says(&ask(&address, json!("show")), "/error", cause);
    }
}

#[test]
fn a_link_is_shown_up_to_its_bad_move() {
    for (address, legal, cause) in [
        (json!({"moves": "ABDGH", "utm_source": "x"}), 3, "move 4, G"),
        (json!({"moves": "ABXD", "step": "9"}), 2, "move 3 cannot be read"),
        (json!({"game": "leaper", "moves": "0,0 1,2 1,3"}), 2, "not one jump"),
        (json!({"game": "route", "moves": "1,2 9,9"}), 1, "off the board"),
        (json!({"game": "swap", "moves": "2 99"}), 1, "move 2"),
    ] {
        let view = ask(&address, json!("show"));
        assert_eq!((&view["step"], &view["length"]), (&json!(legal), &json!(legal)), "{address}");
        assert_says(&view, "/flaw", cause);
        assert_says(&view, &format!("/squares/{}/kind", view["focus"]), "bad");
    }
}

#[test]
fn a_paste_gets_the_verdict_of_verify() {
    let (frog, knight) = (json!({}), json!({"game": "leaper", "size": "3x4"}));
    let swap = json!({"game": "swap", "red": "1", "blue": "1"});
    let closed = json!({"game": "leaper", "size": "3x4", "closed": "yes"});
    for (address, text, words) in [
        (&frog, r#"{"status": "solved", "moves": "ABHCDBEFDGH"}"#, "Valid. Won in 11"),
        (&frog, "ABHCDBEFDGHA", "Invalid: move 12"),
        (&frog, "AB", "Unfinished"),
        (&knight, "1 4 7 10\n12 9 2 5\n3 6 11 8", "Valid"),
        (&knight, "1 4 7 10\n12 9 2 5\n3 6 12 8", "Invalid: number 11 is missing"),
        (&knight, "a1 b3 a9", "a9, is off the board"),
        (&knight, "1,1 2,3", "Unfinished"),
        (&closed, "1 4 7 10\n12 9 2 5\n3 6 11 8", "Invalid: the tour is not closed"),
        (&json!({"game": "route", "size": "4"}), "[[0,0],[1,2],[3,3]]", "1 of 2"),
        (&json!({"game": "route", "size": "4"}), "0,0, 1,2", "Unfinished"),
        (
            &swap,
            "R.B  start\n.RB  R slides 0 to 1\nBR.  B jumps 2 to 0\nB.R  R slides 1 to 2\n",
            "Valid",
        ),
        (&swap, r#"{"moves": [[0, 1], [2, 0], [1, 2]]}"#, "Valid"),
        (&swap, "[0, 2, 0]", "Invalid: move 3"),
        (&json!({"game": "route", "size": "4"}), "a4, b2, b1", "b1, is not one jump from b2"),
    ] {
        let view = ask(address, json!({"check": text}));
        assert_says(&view, "/verdict/text", words);
        assert_eq!(view["is_won"], view["verdict"]["is_valid"], "{text}");
    }
}

#[test]
fn a_loss_is_blamed_on_the_board_only_before_the_first_move() {
    let tour = "0,0 1,2 2,0 0,1 1,3 2,1 0,2 2,3 1,1 0,3 2,2 1,0";
    for (address, words) in [
        (json!({"game": "leaper", "size": "4"}), "This board has no such tour"),
        (json!({"game": "leaper", "size": "3x4", "closed": "yes", "moves": tour}), "not closed"),
        (json!({"game": "route", "size": "3", "end": "1,1"}), "No jumps lead"),
        (json!({"game": "swap", "moves": "2 1"}), "no win from here"),
    ] {
        assert_says(&ask(&address, json!("advise")), "/notice", words);
    }
}

#[test]
fn only_a_shorter_game_replaces_a_win() {
    let shortest = ask(&json!({"size": "5"}), json!("shortest"))["found"]["address"].clone();
    let again = ask(&shortest, json!("shortest"));
    assert_says(&again, "/notice", "Proven shortest: your game");
    assert!(again["found"].is_null());

    let position = frogbit::paint::Position::new("5".parse().unwrap(), frogbit::Cell::new(0, 0));
    let longest = frogbit::paint::longest(&position.unwrap(), &Default::default()).unwrap();
    let long = json!({"size": "5", "moves": longest.outcome.game().unwrap().to_string()});
    assert_eq!(ask(&long, json!("shortest"))["found"]["address"], shortest);
}

#[test]
fn a_new_setting_keeps_what_still_makes_sense() {
    let bonus = json!({"size": "10", "start": "4,4", "moves": "AD"});
    let small = ask(&bonus, json!({"setup": {"size": "4", "start": "4,4"}}));
    assert_eq!((&small["address"]["start"], &small["length"]), (&json!("0,0"), &json!(0)));
    assert_says(&ask(&bonus, json!({"setup": {"size": "4", "start": "5,5"}})), "/error", "5,5");

    let tour = json!({"game": "leaper", "size": "6", "holes": "5,5", "moves": "0,0 1,2"});
    let closed = ask(&tour, json!({"setup": {"size": "6x6", "jumps": "1,2", "closed": "yes"}}));
    assert_eq!((&closed["address"]["holes"], &closed["length"]), (&json!("5,5"), &json!(2)));
    let pasted = ask(&tour, json!({"edit": {"board": "1 . #\n. . 4"}}));
    assert_says(&pasted, "/address/clues", "1:0,0 4:1,2");
    assert_says(&pasted, "/address/holes", "0,2");
}

#[test]
fn a_detour_is_no_guide_to_the_fewest_jumps() {
    let mut detour = json!({"game": "route", "size": "4", "moves": "1,2 0,0 1,2 3,3"});
    assert_eq!(ask(&detour, json!("solve"))["found"]["length"], 2);
    detour["step"] = "1".into();
    assert_says(&ask(&detour, json!("advise")), "/notice", "on 3,3");
}
