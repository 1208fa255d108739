//! Criterion benchmarks. Each asserts its answer, and a throughput is in nodes a second.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use frogbit::leaper::{self, Leaper, Tours};
use frogbit::paint::bench::{Job, bonus};
use frogbit::paint::{self, Compact, Options, Position};
use frogbit::pond::Pond;
use frogbit::swap::{self, Swap};
use frogbit::{Cell, Cpu, Outcome, Search, Settings, Size, Step, Strategy};

fn on(threads: Option<usize>) -> Settings {
    Settings { threads, ..Settings::default() }
}

fn nodes_a_second(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bonus");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for job in Job::ALL {
        group.throughput(Throughput::Elements(job.run(Cpu::best(), &on(Some(1))).unwrap().nodes));
        for (team, threads) in [("one thread", Some(1)), ("all threads", None)] {
            group.bench_function(format!("{job}/{team}"), |bencher| {
                bencher.iter(|| job.run(Cpu::best(), &on(threads)).unwrap())
            });
        }
    }
}

fn proof(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("proof");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (team, threads) in [("one thread", Some(1)), ("all threads", None)] {
        let options = Options { settings: on(threads), ..Options::default() };
        group.bench_function(format!("bonus/{team}"), |bencher| {
            bencher.iter(|| {
                let report = paint::shortest(&bonus(), &options).unwrap();
                assert_eq!((report.cost, report.bound), (Some(56), Some(56)));
            })
        });
    }
}

/// Time to the answer, by which a pruner that makes fewer and dearer nodes is judged.
fn refutation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("deepening");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (team, threads) in [("one thread", Some(1)), ("all threads", None)] {
        let (method, max_length) = (paint::Method::Deepening, Some(51));
        let options = Options { method, max_length, settings: on(threads), ..Options::default() };
        group.bench_function(format!("no game of 51 moves/{team}"), |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    paint::shortest(&bonus(), &options).unwrap().outcome,
                    Outcome::Unsolvable
                )
            })
        });
    }
}

fn first_solution(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    let corner = |side| Position::new(Size::square(side).unwrap(), Cell::default()).unwrap();
    let options = Options { settings: on(Some(1)), ..Options::default() };
    for (name, position) in [("bonus", bonus()), ("20", corner(20)), ("1000", corner(1000))] {
        let solve = || paint::solve(&position, &options).unwrap().outcome;
        position.verify(solve().game().unwrap()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(solve));
    }
}

/// The same scores from a built-in heuristic and from a user's closure.
fn heuristic_overhead(criterion: &mut Criterion) {
    let (mut group, bonus) = (criterion.benchmark_group("heuristic"), bonus());
    let closure = |step: &Step<Position>| {
        f64::from(step.child.white())
            + 0.25 * f64::from(step.child.perimeter())
            + 0.5 * f64::from(step.child.must_visit())
    };
    let built_in = || {
        Search::new(&bonus)
            .threads(1)
            .order_by(Compact::default())
            .find(Strategy::Beam(1000))
            .outcome
    };
    let users =
        || Search::new(&bonus).threads(1).order_by(closure).find(Strategy::Beam(1000)).outcome;
    assert_eq!(built_in().game().unwrap(), users().game().unwrap());
    group.bench_function("built in", |bencher| bencher.iter(built_in));
    group.bench_function("closure", |bencher| bencher.iter(users));
}

fn rule_overhead(criterion: &mut Criterion) {
    let (mut group, settings) = (criterion.benchmark_group("rule"), on(Some(1)));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let options =
        Options { method: paint::Method::Dfs, settings: settings.clone(), ..Options::default() };
    let position = Position::new(Size::square(7).unwrap(), Cell::new(0, 0)).unwrap();
    for (name, position) in [("none", position.clone()), ("empty", position.pruned_by(|_| false))] {
        let count = || paint::count(&position, &options).unwrap().outcome;
        group.bench_function(format!("count 7/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(count(), Ok(459_536u32.into())))
        });
    }
    let tours = Tours::new(&Leaper::knight(), Size::new(5, 7).unwrap()).unwrap();
    for (name, tours) in [("none", tours.clone()), ("empty", tours.pruned_by(|_| false))] {
        let count = || {
            leaper::count_by(&tours, leaper::Method::Dfs, &settings, &Default::default())
                .unwrap()
                .outcome
        };
        group.bench_function(format!("tours 5x7/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(count(), Ok(1_245_736u32.into())))
        });
    }
}

fn other_puzzles(criterion: &mut Criterion) {
    let (mut group, alone) = (criterion.benchmark_group("puzzles"), on(Some(1)));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let tours = |leaper, size: &str| Tours::new(&leaper, size.parse().unwrap()).unwrap();
    let fiddler = Leaper::of_length_squared(65).unwrap();
    for (name, tours) in [
        ("knight 1000", tours(Leaper::knight(), "1000")),
        ("65 on 200, closed", tours(fiddler, "200").closed()),
    ] {
        let find = || leaper::tour(&tours, None, &alone).outcome;
        assert!(
            matches!(find(), Outcome::Solved { game: cells, .. } if tours.verify(&cells).is_ok())
        );
        group.bench_function(format!("tour/{name}"), |bencher| bencher.iter(find));
    }
    for (name, tours, count) in [
        ("6x6", tours(Leaper::knight(), "6"), 6_637_920u32),
        ("6x7, closed", tours(Leaper::knight(), "6x7").closed(), 1_067_638),
    ] {
        group.bench_function(format!("count/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(leaper::count(&tours, &alone).outcome, Ok(count.into())))
        });
    }
    for (name, board, length) in [
        ("fore and aft", "RRR##\nRRR##\nRR.BB\n##BBB\n##BBB".parse(), 46),
        ("1000", Swap::line(1000, 1000, 1), 1_002_000),
    ] {
        let board = board.unwrap();
        group.bench_function(format!("swap/{name}"), |bencher| {
            bencher.iter(|| {
                assert_eq!(swap::solve(&board, &alone).outcome.game().map(Vec::len), Some(length))
            })
        });
    }
    let pond = Pond::new(100_000).unwrap().with_hops([1, 2]).unwrap();
    group.bench_function("pond/100000", |bencher| {
        bencher.iter(|| assert_eq!(pond.count(&alone).outcome.unwrap().bits(), 69_424))
    });
}

fn main() {
    let mut criterion =
        Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    for benchmarks in [
        nodes_a_second,
        proof,
        refutation,
        first_solution,
        heuristic_overhead,
        rule_overhead,
        other_puzzles,
    ] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
}
