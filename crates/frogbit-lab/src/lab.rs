//! Setting up a comparison and running it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use frogbit::{Cancel, Cpu, Limits, Outcome, Problem, Run, Settings, Stop, Strategy};
use rayon::prelude::*;

use crate::results::FORMAT;
use crate::{Budget, Entry, Error, Results, Row, Status, check};

/// One position of a suite.
#[derive(Clone, Debug)]
pub struct Instance<Q> {
    /// What it is called. Saved runs are paired by this.
    pub name: String,
    /// The part of the suite that it belongs to, such as its board.
    pub group: String,
    /// The position.
    pub problem: Q,
}

impl<Q> Instance<Q> {
    /// `problem`, under `name` and in no group.
    pub fn new(name: impl Into<String>, problem: Q) -> Self {
        Self { name: name.into(), group: String::new(), problem }
    }
}

/// A comparison. By default it is of depth-first search, with one seed and 100,000 nodes a run.
#[must_use]
pub struct Lab<'a, Q: Problem> {
    instances: Vec<Instance<Q>>,
    entries: Vec<Entry<'a, Q>>,
    strategies: Vec<Strategy>,
    seeds: u64,
    cancel: Cancel,
    on_progress: Box<dyn Fn(usize, usize) + Sync + 'a>,
    memory: Option<usize>,
    /// What the results record, with no rows yet.
    header: Results,
}

impl<'a, Q: Problem> Lab<'a, Q> {
    /// The most runs of one comparison.
    pub const MAX_RUNS: usize = 1_000_000;

    /// A comparison on `instances`.
    pub fn new(instances: impl IntoIterator<Item = Instance<Q>>) -> Self {
        let header = Results {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            cpu: Cpu::best().to_string(),
            seed: 0,
            budget: Budget::Nodes(100_000),
            table_bytes: 16 << 20,
            finished: false,
            runs: Vec::new(),
        };
        Self {
            instances: instances.into_iter().collect(),
            entries: Vec::new(),
            strategies: Vec::new(),
            seeds: 1,
            cancel: Cancel::new(),
            on_progress: Box::new(|_, _| {}),
            memory: None,
            header,
        }
    }

    /// Adds a heuristic. The first is the baseline, unless the table is told otherwise.
    pub fn enter(mut self, entry: Entry<'a, Q>) -> Self {
        self.entries.push(entry);
        self
    }

    /// Adds a strategy, which every heuristic is run with.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategies.push(strategy);
        self
    }

    /// Runs everything once for each of `count` seeds, beginning with `first`.
    pub fn seeds(mut self, first: u64, count: u64) -> Self {
        (self.header.seed, self.seeds) = (first, count);
        self
    }

    /// Sets the budget of each run. Under a budget of nodes, all but the times repeat exactly.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.header.budget = budget;
        self
    }

    /// Sets the size to which each run's fresh table may grow.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.header.table_bytes = bytes;
        self
    }

    /// Sets the memory limit of each run.
    pub fn memory_limit(self, bytes: Option<usize>) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Records that the instances were set to search on `cpu`.
    pub fn on_cpu(mut self, cpu: Cpu) -> Self {
        self.header.cpu = cpu.to_string();
        self
    }

    /// Ends the comparison, keeping the finished runs, when `cancel` is cancelled.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `callback` with the runs done and the runs in all, after each run.
    pub fn on_progress(self, callback: impl Fn(usize, usize) + Sync + 'a) -> Self {
        Self { on_progress: Box::new(callback), ..self }
    }

    /// The name of each heuristic with each strategy.
    pub fn contenders(&self) -> Vec<String> {
        let names = |entry: &Entry<Q>| {
            self.strategies()
                .iter()
                .map(|&strategy| format!("{} {strategy}", entry.name))
                .collect::<Vec<_>>()
        };
        self.entries.iter().flat_map(names).collect()
    }

    fn strategies(&self) -> &[Strategy] {
        if self.strategies.is_empty() { &[Strategy::DepthFirst] } else { &self.strategies }
    }

    /// Makes every run, each on one thread of the current rayon pool.
    pub fn run(&self) -> Result<Results, Error> {
        all_differ(self.contenders().iter())?;
        all_differ(self.instances.iter().map(|instance| &instance.name))?;
        let (seeds, strategies) =
            (usize::try_from(self.seeds).unwrap_or(usize::MAX), self.strategies());
        let contenders = self.entries.len() * strategies.len();
        let total = match self.instances.len().saturating_mul(seeds).saturating_mul(contenders) {
            0 => return Err(Error::Empty),
            total if total > Self::MAX_RUNS => return Err(Error::TooManyRuns),
            total => total,
        };
        // Runs are taken in order, so a comparison that is cut short has given all an equal share.
        let (done, numbers) =
            (AtomicUsize::new(0), (0..total).take_while(|_| !self.cancel.is_cancelled()));
        let runs = numbers.par_bridge().map(|number| {
            let (trial, contender) = (number / contenders, number % contenders);
            let (entry, strategy) = (
                &self.entries[contender / strategies.len()],
                strategies[contender % strategies.len()],
            );
            let row = self.run_one(
                trial / seeds,
                entry,
                strategy,
                self.header.seed.wrapping_add((trial % seeds) as u64),
            )?;
            (self.on_progress)(done.fetch_add(1, Relaxed) + 1, total);
            Ok(row.map(|row| (number, row)))
        });
        let mut rows: Vec<_> = runs.filter_map(Result::transpose).collect::<Result<_, Error>>()?;
        rows.sort_unstable_by_key(|&(number, _)| number);
        Ok(Results {
            finished: rows.len() == total,
            runs: rows.into_iter().map(|(_, row)| row).collect(),
            ..self.header.clone()
        })
    }

    /// One run, or `None` if it was cancelled.
    fn run_one(
        &self,
        instance: usize,
        entry: &Entry<Q>,
        strategy: Strategy,
        seed: u64,
    ) -> Result<Option<Row>, Error> {
        let (nodes, time) = match self.header.budget {
            Budget::Nodes(nodes) => (Some(nodes), None),
            Budget::Seconds(seconds) => {
                (None, std::time::Duration::try_from_secs_f64(seconds).ok())
            }
        };
        let settings = Settings {
            limits: Limits { nodes, time, memory: self.memory, cancel: self.cancel.clone() },
            threads: Some(1),
            // With one seed for all instances, their random choices would not be independent.
            seed: frogbit::Rng::new(seed).word().wrapping_add(instance as u64),
            table_bytes: Some(if entry.has_table { self.header.table_bytes } else { 0 }),
            on_progress: None,
        };
        let Instance { name, group, problem } = &self.instances[instance];
        let adapted = entry.adapt.as_ref().map(|adapt| adapt(problem));
        let run = Run::start(&settings);
        let report =
            run.report((entry.search)(&run, adapted.as_ref().unwrap_or(problem), strategy));
        let row = Row {
            heuristic: entry.name.clone(),
            method: strategy.to_string(),
            group: group.clone(),
            instance: name.clone(),
            seed,
            status: match report.outcome {
                Outcome::Solved { .. } => Status::Solved,
                Outcome::Unsolvable => Status::Unsolvable,
                Outcome::Stopped { reason: Stop::Cancelled } => return Ok(None),
                Outcome::Stopped { .. } => Status::Stopped,
            },
            nodes: report.stats.nodes,
            seconds: report.stats.elapsed.as_secs_f64(),
            length: report.outcome.game().map(|game| game.as_ref().len()),
        };
        match report.outcome.game() {
            Some(game) if !check::wins(problem, game.as_ref()) => {
                Err(Error::WrongGame { contender: row.contender(), instance: row.instance })
            }
            _ => Ok(Some(row)),
        }
    }
}

fn all_differ<'a>(mut names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    names.find(|&name| !seen.insert(name)).map_or(Ok(()), |name| Err(Error::Repeated(name.clone())))
}
