//! Every kind of picture is a well-formed file that shows its subject.

use crate::Desk;

#[test]
fn every_picture_can_be_written_in_both_formats() {
    let desk = Desk::new();
    for (arguments, words, frames) in [
        ("draw 4 --moves ABHCDBEFDGH", &["4x4 from 0,0: won in 11 moves", "S", "E"][..], 13),
        ("draw 4 --moves ADAA", &["!"], 5),
        ("solve 100", &["S"], 300),
        ("leaper tour 14 --length-squared 65 --closed", &["A closed tour of 14x14"], 197),
        ("leaper tour 5 --view numbers", &["1", "25"], 1),
        ("leaper tour 5 --after 'a1 c2' --view numbers", &["2", "25"], 1),
        ("leaper route 8 --start a1 --end h8", &["A route of 6 jumps on 8x8", "S", "E"], 8),
        ("leaper route 8 --start a1", &["0", "6"], 1),
        ("leaper loop", &["S", "3"], 1),
        ("leaper reach 12 --length-squared 65", &["1"], 1),
        ("swap 2 2", &["2: jump", "8: slide"], 9),
        ("pond 6", &["hop 6"], 1),
        ("pond 9 --hops 2,3 --view map", &["hop 3"], 1),
        ("pond 9 --hops 1,2 --missing 4", &["pad 4 from the start is missing"], 1),
        ("pond 9 --hops 1,2 --missing 4,5 --view map", &["pad 5 from the start is missing"], 1),
        ("pond 10 --distribution", &["right bars, each route equally likely: mean 5.500"], 1),
    ] {
        desk.run(&format!("{arguments} --out picture.svg"));
        let svg = String::from_utf8(desk.read("picture.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        for word in words {
            assert!(
                document.descendants().any(|node| node.text().map(str::trim) == Some(word)),
                "{arguments}: {word}"
            );
        }
        desk.run(&format!("{arguments} --out picture.gif"));
        let decoded = gif::Decoder::new(&desk.read("picture.gif")[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .count();
        assert!(
            if frames < 300 { decoded == frames } else { (frames..=402).contains(&decoded) },
            "{arguments}: {decoded}"
        );
        desk.shell("rm picture.*");
    }
}

#[test]
fn the_terminal_board_is_plain_unless_colour_is_wanted() {
    let desk = Desk::new();
    let ran = desk.run("draw 3 --moves ACC");
    assert_eq!((ran.out.as_str(), ran.status), ("o o #\n. @ .\n. ! .\n", Some(1)));
    assert!(desk.shell("CLICOLOR_FORCE=1 frogbit draw 3 --moves AC").out.contains('\x1b'));
    assert!(
        !desk.shell("CLICOLOR_FORCE=1 NO_COLOR=1 frogbit draw 3 --moves AC").out.contains('\x1b')
    );
}

#[test]
fn a_failed_write_loses_no_answer_and_leaves_no_file() {
    let desk = Desk::new();
    let ran = desk.shell("ulimit -f 1; frogbit solve 10 --out game.svg");
    assert!(ran.status == Some(2) && ran.err.contains("cannot write game.svg"), "{}", ran.err);
    assert_eq!(desk.run(&format!("verify 10 --moves {}", ran.out)).status, Some(0));
    assert_eq!(desk.shell("ls -A").out, "");
}
