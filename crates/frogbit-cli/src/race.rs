//! The `race` command, which times other solvers against frogbit.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use frogbit::Stop;
use frogbit_lab::race::{self, Case, Heat, Rival, Task};

use crate::answer::{Answer, Status};
use crate::lab::load_suite;
use crate::note;
use crate::search::{MAX_THREADS, parse_time};
use crate::signals::Signals;

#[derive(Args)]
pub(crate) struct Race {
    /// Another solver: a shell command that takes the arguments of frogbit; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    rival: Vec<String>,
    /// standard, fresh, a suite of the lab, or a file with a position on each line; may be repeated
    #[arg(long, value_name = "NAME|FILE", default_values = ["standard", "fresh"])]
    suite: Vec<String>,
    /// What is asked about each position of a lab's suite or a file [default: solve]
    #[arg(long, value_enum)]
    task: Option<TaskName>,
    /// The depth of --task perft
    #[arg(long, value_name = "D", required_if_eq("task", "perft"))]
    depth: Option<u16>,
    /// Run only the cases whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    case: String,
    /// Run only the first N cases of each suite
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Seed of the positions [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The wall time that one run may take
    #[arg(long, visible_alias = "timeout", value_name = "T", default_value = "10s", value_parser = parse_time)]
    time: Duration,
    /// The threads of each solver, which it finds in FROGBIT_THREADS [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Take the quickest of up to this many runs
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

#[derive(Clone, Copy, ValueEnum)]
enum TaskName {
    Solve,
    Shortest,
    Count,
    Perft,
}

impl Race {
    pub(crate) fn run(self, json: bool) -> Result<Answer> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> u32::BITS);
        let (cases, program) = (self.cases(seed)?, std::env::current_exe()?);
        let own = Rival::new("frogbit", move |_, arguments| {
            let mut command = Command::new(&program);
            command.args(arguments).args(["--time", "none"]);
            Some(command)
        });
        let rivals = self.rival.iter().map(|rival| rival.parse());
        let cores = std::thread::available_parallelism().context("cannot count the cores")?;
        let signals = Signals::catch();
        let race = race::Race {
            rivals: std::iter::once(Ok(own)).chain(rivals).collect::<Result<_, _>>()?,
            timeout: self.time,
            threads: self.threads.map_or(cores.get(), usize::from),
            runs: self.runs.into(),
            cancel: signals.cancel(),
        };
        let mut head = Some(Heat::HEAD);
        let standings = race.run(&cases, |heat| {
            let head = head.take().map(|head| format!("{head}\n")).unwrap_or_default();
            // Once nobody reads the table, there is no reason to go on.
            if !json && writeln!(std::io::stdout(), "{head}{heat}").is_err() {
                race.cancel.cancel();
            }
        })?;
        let answer = match race.cancel.is_cancelled() {
            _ if standings.has_failure() => Answer::new(Status::Failed),
            true => Answer::stopped(Stop::Cancelled),
            false => Answer::new(Status::Complete),
        };
        for rival in race
            .rivals
            .iter()
            .filter(|rival| standings.heats.iter().all(|heat| heat.solver != rival.name()))
        {
            note(format_args!("{} ran no case: exit status 2 passes over one", rival.name()));
        }
        let answer = answer.line(format!("\n{standings}")).with("heats", standings.heats);
        let setting = format!("--seed {seed} --threads {} repeats this race", race.threads);
        Ok(answer.summary(setting).with("seed", seed.to_string()).with("threads", race.threads))
    }

    fn cases(&self, seed: u64) -> Result<Vec<Case>> {
        let task = match (self.task.unwrap_or(TaskName::Solve), self.depth) {
            (TaskName::Perft, Some(depth)) => Task::Perft(depth),
            (TaskName::Perft, None) | (_, Some(_)) => {
                anyhow::bail!("--depth goes with --task perft")
            }
            (TaskName::Solve, None) => Task::Solve,
            (TaskName::Shortest, None) => Task::Shortest,
            (TaskName::Count, None) => Task::Count,
        };
        let mut all = Vec::new();
        for name in &self.suite {
            let has_tasks = ["standard", "fresh"].contains(&name.as_str());
            ensure!(
                !has_tasks || self.task.is_none(),
                "the suite {name} has tasks of its own, so leave out --task"
            );
            let cases = match name.as_str() {
                "standard" => race::standard(),
                "fresh" => race::fresh(seed),
                _ => Case::of_suite(load_suite(name, seed)?, task)?,
            };
            let chosen = cases.into_iter().filter(|case| case.name.contains(&self.case));
            all.extend(chosen.take(self.cases.unwrap_or(usize::MAX)));
        }
        Ok(all)
    }
}
