//! The lab's runs, statistics and files.

use frogbit::heuristics::{FixedOrder, RandomOrder};
use frogbit::paint::{Compact, Game, Position};
use frogbit::pond::Pond;
use frogbit::{Cancel, Outcome, Problem, Run, Step, Strategy, Warnsdorff};
use frogbit_lab::{
    Baseline, Budget, Entry, Error, Instance, Lab, Measure, Results, Row, Status, suites,
};

fn small_lab<'a>() -> Lab<'a, Position> {
    Lab::new(suites::starts("6".parse().unwrap()).unwrap())
        .enter(Entry::new("random", RandomOrder))
        .enter(Entry::new("compact", Compact::default()))
        .budget(Budget::Nodes(300))
}

fn without_times(results: Results) -> Vec<Row> {
    results.runs.into_iter().map(|row| Row { seconds: 0.0, ..row }).collect()
}

#[test]
fn runs_repeat_exactly_on_any_number_of_threads() {
    let lab = small_lab().strategy(Strategy::Restarts).strategy(Strategy::WideningBeam).seeds(7, 3);
    let [one, many] = [1, 8].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        without_times(pool.install(|| lab.run().unwrap()))
    });
    assert_eq!(one.len(), 36 * 2 * 2 * 3);
    assert_eq!(one, many);
}

/// Ten runs each of `slow` and `fast`. A cost of 0 stands for a run that hit the budget of 100.
fn made_up(slow: [u64; 10], fast: [u64; 10]) -> Results {
    let mut results = small_lab().budget(Budget::Nodes(100)).run().unwrap();
    let template = results.runs[0].clone();
    let row = |name: &str, instance: usize, nodes| Row {
        heuristic: name.into(),
        instance: instance.to_string(),
        status: if nodes == 0 { Status::Stopped } else { Status::Solved },
        nodes: if nodes == 0 { 100 } else { nodes },
        ..template.clone()
    };
    results.runs = (0..10)
        .flat_map(|index| [row("slow", index, slow[index]), row("fast", index, fast[index])])
        .collect();
    results
}

#[test]
fn runs_that_hit_the_budget_stay_in_the_statistics() {
    let results =
        made_up([10, 20, 30, 40, 50, 60, 70, 80, 0, 0], [5, 10, 15, 20, 25, 30, 35, 40, 100, 100]);
    let [slow, fast] = &results.summaries(Baseline::First, None)[..] else { panic!() };
    assert_eq!(
        (slow.decided, slow.nodes, slow.penalised_mean, slow.ratio),
        (0.8, [Some(50.0), None], 76.0, None)
    );
    let (ratio, (low, high)) = (fast.ratio.unwrap().mean, fast.ratio.unwrap().interval.unwrap());
    assert!([ratio, low, high].iter().all(|ratio| (ratio - 0.5).abs() < 1e-9));
}

#[test]
fn luck_is_not_called_better_however_many_seeds_repeat_it() {
    let mut results = made_up([10; 10], [1, 80, 2, 50, 1, 90, 3, 40, 5, 9]);
    let once = results.summaries(Baseline::Named("slow"), None)[1].ratio.unwrap();
    results.runs = std::iter::repeat_n(results.runs, 50).flatten().collect();
    assert_eq!(results.summaries(Baseline::Named("slow dfs"), None)[1].ratio, Some(once));
    assert!(once.mean < 1.0 && once.interval.unwrap().1 > 1.0);
    assert!(results.table().to_string().contains("unclear"));
}

#[test]
fn a_saved_run_is_the_baseline_of_a_later_one() {
    let (results, mut json) = (small_lab().run().unwrap(), Vec::new());
    results.write_json(&mut json).unwrap();
    let saved = Results::from_json(str::from_utf8(&json).unwrap()).unwrap();
    assert!(
        results.summaries(Baseline::Saved(&saved), None).iter().all(|summary| summary
            .ratio
            .unwrap()
            .mean
            == 1.0)
    );
    assert!(matches!(
        Baseline::Saved(&saved).check(&[], Measure::Game, Budget::Nodes(1)),
        Err(Error::Incomparable(_))
    ));
    assert!(matches!(Results::from_json(r#"{"format":3}"#), Err(Error::Format(3))));
}

#[test]
fn names_stay_text() {
    let name = "=cmd|<script>&\u{1}";
    let ponds = [Instance::new("@pond", Pond::new(5).unwrap())];
    let results = Lab::new(ponds).enter(Entry::new(name, FixedOrder)).run().unwrap();
    let [mut csv, mut svg] = [Vec::new(), Vec::new()];
    results.write_csv(&mut csv).and_then(|()| results.write_svg(&mut svg)).unwrap();
    let [csv, svg] = [csv, svg].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(csv.contains("\n\"'=cmd|") && csv.contains("\"'@pond\""), "{csv}");
    assert!(svg.contains("=cmd|&lt;script&gt;&amp;  dfs"), "{svg}");
}

#[test]
fn a_saved_baseline_cannot_steer_the_terminal() {
    let results = boards("4").enter(Entry::new("mine", Warnsdorff)).run().unwrap();
    let mut saved = results.clone();
    let name = "x\x1b[2J\nmine dfs 100%";
    saved.runs[0] =
        Row { heuristic: name.into(), status: Status::Unsolvable, ..saved.runs[0].clone() };
    let table = results.table().against(Baseline::Saved(&saved)).to_string();
    assert!(table.contains("the saved x [2J mine dfs 100% dfs is unsound"), "{table}");
}

#[test]
fn cancelling_keeps_the_finished_rows() {
    let cancel = Cancel::new();
    let results = small_lab()
        .cancel_with(&cancel)
        .on_progress(|done, _| _ = (done == 5).then(|| cancel.cancel()))
        .run()
        .unwrap();
    assert!(!results.finished && results.runs.len() >= 5);
}

#[test]
fn a_closure_takes_part_and_every_unsolvable_start_is_proven() {
    let fewest_white = |step: &Step<Position>| f64::from(step.child.white());
    let lab = Lab::new(suites::unsolvable())
        .enter(Entry::new("mine", fewest_white))
        .enter(Entry::new("warnsdorff", Warnsdorff));
    assert!(lab.run().unwrap().runs.iter().all(|row| row.status == Status::Unsolvable));
}

#[test]
fn a_suite_file_is_read_as_typed_and_a_bad_line_is_named() {
    let text =
        "# boards\r\n10X10 (4, 4) ad ad\r\n\r\n  6 --start 2,2 --after AD # comment\r\n,\n5 0,0,";
    let names: Vec<_> =
        suites::read(text).unwrap().into_iter().map(|instance| instance.name).collect();
    assert_eq!(names, ["10x10 4,4 ADAD", "6x6 2,2 AD", "5x5 0,0"]);
    for bad in ["5\n5 9,9", "5\n5 0,0 AA", "5\nfive", "5\n5 1"] {
        assert!(matches!(suites::read(bad), Err(Error::Line { line: 2, .. })), "{bad}");
    }
}

#[test]
fn a_large_seed_survives_a_reader_that_has_only_floats() {
    let (seed, mut json) = ((1 << 53) + 1, Vec::new());
    small_lab().seeds(seed, 1).run().unwrap().write_json(&mut json).unwrap();
    let (json, quoted) = (String::from_utf8(json).unwrap(), format!("\"{seed}\""));
    assert_eq!(json.matches("\"seed\":").count(), json.matches(&quoted).count());
    for json in [json.replace(&quoted, &seed.to_string()), json] {
        let saved = Results::from_json(&json).unwrap();
        assert_eq!([saved.seed, saved.runs[0].seed], [seed; 2]);
    }
}

#[test]
fn a_suite_is_read_as_a_spreadsheet_saves_it() {
    for text in [
        "6x6,\"0,0\",AD\n5,,\n",
        "Size;Start;Moves\n6x6;0,0;AD\n5;;\n",
        "size,row,col,moves\n\"6\",\"0\",\"0\",\"AD\"\n5,0,0,\n",
        "\t6x6\t\tAD\n\t5\t0\t0\n",
    ] {
        let names = suites::read(text).unwrap().into_iter().map(|instance| instance.name);
        assert_eq!(names.collect::<Vec<_>>(), ["6x6 0,0 AD", "5x5 0,0"], "{text}");
    }
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    for code in ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#¡VALOR!", "#NV"] {
        for row in [format!("{code},0,0"), format!("6,{code},AD"), format!("6;0;0;\"{code}\"")] {
            let error = suites::read(&format!("5\n{row}")).expect_err(&row).to_string();
            assert!(error.starts_with(&format!("line 2: {code} is")), "{error}");
        }
    }
    assert_eq!(suites::read("#TODO\n#6X6\n5 #why?\n## N/A\n6 # REF!").unwrap().len(), 2);
}

fn boards(text: &str) -> Lab<'static, Position> {
    Lab::new(suites::read(text).unwrap())
}

#[test]
fn a_rule_that_all_share_is_caught_by_the_recheck_and_shown_in_every_output() {
    let ruled = |instance: Instance<Position>| Instance {
        problem: instance.problem.pruned_by(|view| view.white() < 20 && view.size().rows() > 4),
        ..instance
    };
    let lab = Lab::new(suites::read("6\n4\n5\n7").unwrap().into_iter().map(ruled));
    let results =
        lab.enter(Entry::new("mine", Warnsdorff)).budget(Budget::Nodes(1 << 22)).run().unwrap();
    let [flaw] = &results.counterexamples(Baseline::First)[..] else { panic!() };
    assert_eq!((flaw.instance.as_str(), flaw.runs), ("5x5 0,0", 3));
    let mut files = [Vec::new(), Vec::new(), Vec::new(), results.table().to_string().into_bytes()];
    results.write_csv(&mut files[0]).unwrap();
    results.write_json(&mut files[1]).unwrap();
    results.write_svg(&mut files[2]).unwrap();
    for text in files.map(|bytes| String::from_utf8(bytes).unwrap()) {
        assert!(text.contains("unsound") && text.contains(&flaw.cause), "{text}");
    }
}

#[test]
fn a_false_bound_or_count_is_unsound_and_a_true_one_is_not() {
    for measure in [Measure::Proof, Measure::Length, Measure::Count] {
        let sound =
            |start: &Position| start.clone().bounded_by(|view| view.white_cells().len() as u32 / 2);
        let unsound = move |start: &Position| match measure {
            Measure::Count => start.clone().pruned_by(|view| view.white() == 3),
            _ => start.clone().bounded_by(|view| view.white()),
        };
        let lab = boards("5\n6\n6 1,1").measure(measure).budget(Budget::Nodes(1 << 20));
        let lab = lab.enter(Entry::new("true", Warnsdorff).adapting(sound));
        let results = lab.enter(Entry::new("false", Warnsdorff).adapting(unsound)).run().unwrap();
        let [sound, unsound] = &results.summaries(Baseline::First, None)[..] else { panic!() };
        assert_eq!(
            (sound.decided, &sound.unsound, unsound.verdict()),
            (1.0, &None, Some("unsound"))
        );
    }
}

#[test]
fn a_solver_is_held_to_its_budget_and_its_game_is_replayed() {
    let solver = |name, nodes, moves: &'static str| {
        Entry::solver(name, move |_: &Position, settings| {
            let run = Run::start(settings);
            run.monitor().add_nodes(nodes);
            run.report(Outcome::Solved { game: moves.parse::<Game>().unwrap(), proven: false })
        })
    };
    let lab = boards("4").budget(Budget::Nodes(100)).enter(solver("right", 100, "ABHCDBEFDGH"));
    let results = lab
        .enter(solver("late", 101, "ABHCDBEFDGH"))
        .enter(solver("wrong", 1, "AB"))
        .run()
        .unwrap();
    let statuses: Vec<_> = results.runs.iter().map(|row| row.status).collect();
    assert_eq!(statuses, [Status::Solved, Status::Stopped, Status::Invalid]);
    assert_eq!(results.counterexamples(Baseline::First)[0].contender, "wrong solver");
}

#[test]
fn only_a_legal_and_finished_game_wins() {
    let pond = Pond::new(4).unwrap().with_hops([1, 2]).unwrap();
    let games = [&[2, 1, 1][..], &[2, 1], &[4], &[2, 2, 1]];
    assert_eq!(games.map(|game| pond.replay(game)), [Some(3), None, None, None]);
}

#[test]
fn tuning_mends_bad_weights_on_instances_that_it_did_not_see() {
    let lab =
        Lab::new(suites::starts("8".parse().unwrap()).unwrap()).strategy(Strategy::WideningBeam);
    let entry =
        |weights: &[f64]| Entry::new("compact", Compact { perimeter: weights[0], must_visit: 0.5 });
    let tuned = lab.budget(Budget::Nodes(10_000)).tune(&[-0.25], entry).unwrap();
    assert_eq!((tuned.tuned_on, tuned.held_out.runs.len()), (32, 2 * 32));
    assert_eq!(tuned.held_out.summaries(Baseline::First, None)[1].verdict(), Some("better"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_rival_is_charged_its_own_memory_and_not_the_referees() {
    use frogbit_lab::race::{Case, Race, Rival};

    let rival = |name, bytes: usize| {
        let line = format!(
            r#"x=$(head -c {bytes} /dev/zero | tr '\0' x); echo '{{"status":"","count":"1"}}'"#
        );
        Rival::new(name, move |_, _| {
            let mut command = std::process::Command::new("sh");
            command.args(["-c", &line]);
            Some(command)
        })
    };
    let _ballast = std::hint::black_box(vec![1u8; 200 << 20]);
    let rivals = vec![rival("small", 0), rival("large", 20 << 20)];
    let race = Race {
        rivals,
        timeout: std::time::Duration::MAX,
        threads: 1,
        runs: 1,
        cancel: Cancel::new(),
    };
    let heats = race.run(&[Case::other("one", 1)], |_| {}).unwrap().heats;
    let [small, large] = [0, 1].map(|place| heats[place].measured().unwrap().peak_bytes >> 20);
    assert!(small < 15 && (20..150).contains(&large), "{small} and {large} MiB");
}
