//! Every `console` example in the manual is run. Its standard output must match line for line, up
//! to a line of `...`.

use crate::{Desk, repository};

#[test]
fn the_examples_in_the_manual_do_what_it_says() {
    let docs =
        std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([repository().join("README.md")]);
    let mut ran = 0;
    for page in pages {
        let (text, desk) = (std::fs::read_to_string(&page).unwrap(), Desk::new());
        let blocks = text.split("```console").skip(1).filter_map(|block| block.split("```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let result = desk.shell(line);
            assert!(
                matches!(result.status, Some(0 | 1)),
                "{}: {line}: {}",
                page.display(),
                result.err
            );
            match expected.trim_end().strip_suffix("...") {
                Some(start) => assert!(result.out.starts_with(start), "{line}:\n{}", result.out),
                None => assert_eq!(result.out.trim_end(), expected.trim_end(), "{line}"),
            }
            ran += 1;
        }
    }
    assert!(ran > 20);
}

#[test]
fn every_command_has_examples_in_its_help() {
    let desk = Desk::new();
    let names = |parent: &str| {
        let help = desk.run(&format!("{parent} --help")).out;
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        listed
            .filter(|&name| name != "help")
            .map(|name| format!("{parent} {name}").trim().to_owned())
            .collect::<Vec<_>>()
    };
    let commands = [names(""), names("leaper")].concat();
    assert!(commands.len() > 15);
    for command in commands {
        let help = desk.run(&format!("{command} --help")).out;
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, examples)| examples.contains(&format!("frogbit {command}"))),
            "{command}"
        );
    }
}
