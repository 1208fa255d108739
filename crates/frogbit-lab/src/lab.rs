//! Setting up a comparison and running it.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use frogbit::solver::Rng;
use frogbit::{Cancel, Cpu, Limits, Problem, Settings, Strategy};
use rayon::prelude::*;

use crate::entry::Kind;
use crate::trial::{Method, Recheck, Trial};
use crate::{Baseline, Budget, Entry, Error, Instance, Measure, Results, Row};

/// A recheck may take this many times as long as the run, or else the solvers' usual time.
const RECHECK_FACTOR: f64 = 10.0;

/// A comparison. By default it is of depth-first search, with one seed and 100,000 nodes a run.
#[must_use]
pub struct Lab<'a, Q: Problem> {
    pub(crate) instances: Vec<Instance<Q>>,
    entries: Vec<Entry<'a, Q>>,
    strategies: Vec<Strategy>,
    seeds: u64,
    cancel: Cancel,
    on_progress: Box<dyn Fn(usize, usize) + Sync + 'a>,
    memory: Option<usize>,
    /// What the results record, with no rows yet.
    pub(crate) header: Results,
}

impl<'a, Q: Problem> Lab<'a, Q> {
    /// The most runs of one comparison.
    pub const MAX_RUNS: usize = 1_000_000;

    /// A comparison on `instances`.
    pub fn new(instances: impl IntoIterator<Item = Instance<Q>>) -> Self {
        Self {
            instances: instances.into_iter().collect(),
            entries: Vec::new(),
            strategies: Vec::new(),
            seeds: 1,
            cancel: Cancel::new(),
            on_progress: Box::new(|_, _| {}),
            memory: None,
            header: Results::new(Budget::Nodes(100_000)),
        }
    }

    /// Adds a contender. The first is the baseline, unless the table is told otherwise.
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

    /// Sets what the contenders compete at.
    pub fn measure(mut self, measure: Measure) -> Self {
        self.header.measure = measure;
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

    /// The name of each entry with each of its methods.
    pub fn contenders(&self) -> Vec<String> {
        self.pairings(&self.entries).iter().map(contender).collect()
    }

    fn pairings<'e, 'f>(&self, entries: &'e [Entry<'f, Q>]) -> Vec<(&'e Entry<'f, Q>, Method)> {
        let strategies =
            if self.strategies.is_empty() { &[Strategy::DepthFirst] } else { &self.strategies[..] };
        let methods = |entry: &'e Entry<'f, Q>| {
            let only = match entry.kind {
                Kind::Heuristic => (self.header.measure == Measure::Count).then_some("count"),
                Kind::BuiltIn => Some("auto"),
                Kind::Solver => Some("solver"),
            };
            strategies.iter().take(only.map_or(usize::MAX, |_| 1)).map(move |&strategy| {
                (entry, Method { strategy, name: only.map_or(strategy.to_string(), String::from) })
            })
        };
        entries.iter().flat_map(methods).collect()
    }

    /// Makes every run, each on one thread of the current rayon pool. The built-in solver then
    /// rechecks each instance on which an adapted entry, or a user's rule, bound or solver, made a claim,
    /// and each on which runs disagree.
    pub fn run(&self) -> Result<Results, Error> {
        let all: Vec<_> = (0..self.instances.len()).collect();
        self.run_on(&all, &self.entries).map(|results| self.recheck(results))
    }

    /// The runs of `entries` on the instances with these numbers.
    pub(crate) fn run_on(
        &self,
        instances: &[usize],
        entries: &[Entry<Q>],
    ) -> Result<Results, Error> {
        let (pairings, seeds) =
            (self.pairings(entries), usize::try_from(self.seeds).unwrap_or(usize::MAX));
        all_differ(pairings.iter().map(contender).collect::<Vec<_>>().iter())?;
        all_differ(self.instances.iter().map(|instance| &instance.name))?;
        let total = match instances.len().saturating_mul(seeds).saturating_mul(pairings.len()) {
            0 => return Err(Error::Empty),
            total if total > Self::MAX_RUNS => return Err(Error::TooManyRuns),
            total => total,
        };
        // Runs are taken in order, so a comparison that is cut short has given all an equal share.
        let (done, numbers) =
            (AtomicUsize::new(0), (0..total).take_while(|_| !self.cancel.is_cancelled()));
        let runs = numbers.par_bridge().map(|number| {
            let (trial, (entry, method)) =
                (number / pairings.len(), &pairings[number % pairings.len()]);
            let row =
                self.trial(instances[trial / seeds], (trial % seeds) as u64).run(entry, method)?;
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

    pub(crate) fn recheck(&self, results: Results) -> Results {
        let (evidence, mut wanted) = (results.evidence(Baseline::First), HashMap::new());
        let is_doubted = |row: &&Row| {
            row.is_suspect && row.claims_proof()
                || evidence[row.instance.as_str()].refute(row).is_some()
        };
        for row in results.runs.iter().filter(is_doubted) {
            let least = Recheck { time: Settings::DEFAULT_TIME, proven: false };
            let Recheck { time, proven } = wanted.entry(&row.instance).or_insert(least);
            *time = Duration::from_secs_f64(RECHECK_FACTOR * row.seconds).max(*time);
            *proven |= row.proven;
        }
        let rechecks = self.instances.par_iter().enumerate().filter_map(|(number, instance)| {
            wanted.get(&instance.name).map(|&recheck| self.trial(number, 0).recheck(recheck))
        });
        Results { rechecks: rechecks.collect(), ..results }
    }

    fn trial(&self, instance: usize, repeat: u64) -> Trial<'_, Q> {
        let Results { measure, budget, table_bytes, .. } = self.header;
        let seed = self.header.seed.wrapping_add(repeat);
        let settings = Settings {
            limits: Limits {
                memory: self.memory,
                cancel: self.cancel.clone(),
                ..Limits::default()
            },
            threads: Some(1),
            // With one seed for all instances, their random choices would not be independent.
            seed: Rng::new(seed).word().wrapping_add(instance as u64),
            table_bytes: Some(table_bytes),
            on_progress: None,
        };
        Trial { instance: &self.instances[instance], measure, budget, seed, settings }
    }
}

fn contender<Q: Problem>((entry, method): &(&Entry<Q>, Method)) -> String {
    format!("{} {}", entry.name, method.name)
}

pub(crate) fn all_differ<'a>(mut names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    names.find(|&name| !seen.insert(name)).map_or(Ok(()), |name| Err(Error::Repeated(name.clone())))
}
