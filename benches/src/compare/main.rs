//! Runs frogbit and its rivals on the same tasks, checks every answer, and prints a table.

#![forbid(unsafe_code)]

mod case;
mod measure;
mod own;
mod peer;
mod puzzles;

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use frogbit::Cpu;
use serde::{Deserialize, Serialize};

use crate::case::{CASES, Case, Reply};
use crate::measure::{Measured, UNSUPPORTED, Verdict, measure};
use crate::puzzles::Own;

/// Compares frogbit with other solvers.
#[derive(Parser)]
struct Args {
    /// Another solver: a shell command that takes the arguments of `frogbit`; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    rival: Vec<String>,
    /// Run only the cases whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    case: String,
    /// Run only the solvers whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    solver: String,
    /// The time that one run may take
    #[arg(long, value_name = "T", default_value = "10s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Save the results as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the change in time from saved results
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Be one of the built-in solvers, on one case
    #[arg(long, hide = true, num_args = 2)]
    work: Vec<usize>,
}

type Solver = Box<dyn Fn(&Case) -> Result<Option<Reply>>>;

fn built_in() -> Vec<(String, Solver)> {
    let mut teams = vec![1, std::thread::available_parallelism().map_or(1, usize::from)];
    teams.dedup();
    let mut solvers: Vec<(String, Solver)> = Vec::new();
    for (cpu, &threads) in
        Cpu::present().flat_map(|cpu| teams.iter().map(move |threads| (cpu, threads)))
    {
        solvers.push((
            format!("frogbit {cpu} x{threads}"),
            Box::new(move |case| own::frogbit(case, cpu, threads)),
        ));
    }
    for threads in teams {
        let plain =
            move |case: &Case| case.own().map_or(Ok(None), |puzzle| puzzle.frogbit(None, threads));
        solvers.push((format!("frogbit plain x{threads}"), Box::new(plain)));
    }
    solvers.push(("by hand".into(), Box::new(|case| case.own().map_or(Ok(None), Own::by_hand))));
    solvers.push(("plain array".into(), Box::new(|case| Ok(own::plain(case)))));
    solvers.push(("pathfinding".into(), Box::new(peer::unpruned)));
    // One position's children rarely fill the lanes, so the widest kernel may not be its fastest.
    for cpu in Cpu::present() {
        let name = format!("pathfinding, pruned {cpu}");
        solvers.push((name, Box::new(move |case| peer::pruned(case, cpu))));
    }
    solvers
}

#[derive(Serialize, Deserialize)]
struct Row {
    case: String,
    solver: String,
    verdict: Verdict,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    if let [solver, case] = args.work[..] {
        return work(&built_in()[solver].1, &CASES[case]);
    }
    let read = |path| anyhow::Ok(serde_json::from_slice::<Vec<Row>>(&std::fs::read(path)?)?);
    let baseline = args
        .baseline
        .as_ref()
        .map(read)
        .transpose()
        .context("cannot read the baseline")?
        .unwrap_or_default();
    let rivals: Vec<_> = args
        .rival
        .iter()
        .map(|rival| rival.split_once('=').context("a rival is NAME=COMMAND"))
        .collect::<Result<_>>()?;

    let mut rows = Vec::new();
    println!(
        "| Case | Solver | Time | Wall | Nodes | Nodes/s | Memory |{}",
        if baseline.is_empty() { "" } else { " Change |" }
    );
    println!("|---|---|--:|--:|--:|--:|--:|{}", if baseline.is_empty() { "" } else { "--:|" });
    for (number, case) in
        CASES.iter().enumerate().filter(|(_, case)| case.name.contains(&args.case))
    {
        for (solver, mut command) in
            commands(number, &rivals)?.into_iter().filter(|(name, _)| name.contains(&args.solver))
        {
            let Some(verdict) = measure(&mut command, case, args.timeout) else { continue };
            let row = Row { case: case.name.into(), solver, verdict };
            let before =
                baseline.iter().find(|old| (&old.case, &old.solver) == (&row.case, &row.solver));
            println!(
                "| {} | {} | {} |",
                row.case,
                row.solver,
                describe(&row.verdict, before, args.timeout)
            );
            rows.push(row);
        }
    }
    args.save.iter().try_for_each(|path| {
        anyhow::Ok(std::fs::write(path, serde_json::to_string_pretty(&rows)?)?)
    })?;
    Ok(u8::from(rows.iter().any(|row| matches!(row.verdict, Verdict::Failed(_)))).into())
}

/// Every solver's command for the case with this number.
fn commands(case: usize, rivals: &[(&str, &str)]) -> Result<Vec<(String, Command)>> {
    let mut commands = Vec::new();
    for (number, (name, _)) in built_in().into_iter().enumerate() {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--work").args([number, case].map(|number| number.to_string()));
        commands.push((name, command));
    }
    for (&(name, line), arguments) in rivals
        .iter()
        .zip(std::iter::repeat(CASES[case].arguments()).map_while(|arguments| arguments))
    {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{line} \"$@\""), "sh"]).args(arguments);
        commands.push((name.into(), command));
    }
    Ok(commands)
}

/// Prints the reply of `solver`. A quick one runs again, so that its time is not that of cold caches.
fn work(solver: &Solver, case: &Case) -> Result<ExitCode> {
    let (started, mut best) = (Instant::now(), Reply::default());
    while best.seconds.is_none() || started.elapsed() < Duration::from_millis(50) {
        let attempt = Instant::now();
        let Some(reply) = solver(case)? else { return Ok((UNSUPPORTED as u8).into()) };
        best = Reply {
            seconds: Some(attempt.elapsed().as_secs_f64().min(best.seconds.unwrap_or(f64::MAX))),
            ..reply
        };
    }
    println!("{}", serde_json::to_string(&best)?);
    Ok(ExitCode::SUCCESS)
}

fn describe(verdict: &Verdict, before: Option<&Row>, timeout: Duration) -> String {
    let &Measured { seconds, wall, nodes, peak_bytes } = match verdict {
        Verdict::Right(measured) => measured,
        Verdict::OutOfTime => return format!("over {timeout:?} | | | |"),
        Verdict::Failed(cause) => return format!("FAILED: {cause} | | | |"),
    };
    let [time, wall] =
        [seconds, wall].map(|seconds| format!("{:.2?}", Duration::from_secs_f64(seconds)));
    let work =
        nodes.map_or("|".into(), |nodes| format!("{nodes} | {:.1}M", nodes as f64 / seconds / 1e6));
    let change = match before.map(|row| &row.verdict) {
        Some(Verdict::Right(old)) => format!(" | {:+.0}%", 100.0 * (seconds / old.seconds - 1.0)),
        _ => String::new(),
    };
    format!("{time} | {wall} | {work} | {} MB{change}", peak_bytes / 1_000_000)
}
