//! `Lab`: setting up a comparison and running it.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use frogbit::kernel::Shape;
use frogbit::solver::Rng;
use frogbit::{Cancel, Cpu, Limits, Problem, Puzzle, Settings, Step, Strategy};
use rayon::prelude::*;

use crate::entry::Kind;
use crate::trial::{Method, Recheck, Trial};
use crate::{Baseline, Budget, Entry, Error, Instance, Measure, Results, Row};

/// A recheck may take this many times as long as the run, or else the solvers' usual time.
const RECHECK_FACTOR: f64 = 10.0;

/// The default budget of a run: where a proof is asked of a bound or a score of a beam, and otherwise.
const NODES_FOR_A_BOUND: u64 = 100_000_000;
const NODES_FOR_A_SCORE: u64 = 1_000_000;
const NODES: u64 = 100_000;

/// A comparison, by default with one seed. What is not set suits its entries and its puzzle:
///
/// | Where | Measure | Method | Nodes a run |
/// |---|---|---|--:|
/// | an entry is a bound | a proof | that of `Search::shortest` | 100,000,000 |
/// | moves have scores, or a game may stop anywhere | the score | ever wider beams | 1,000,000 |
/// | positions repeat | any game | ever wider beams | 100,000 |
/// | otherwise | any game | depth first | 100,000 |
#[must_use]
pub struct Lab<'a, Q: Problem> {
    pub(crate) instances: Vec<Instance<Q>>,
    entries: Vec<Entry<'a, Q>>,
    strategies: Vec<Strategy>,
    seeds: u64,
    cancel: Cancel,
    on_progress: Box<dyn Fn(usize, usize) + Sync + 'a>,
    memory: Option<usize>,
    measure: Option<Measure>,
    budget: Option<Budget>,
    /// What the results record, with no rows yet, and apart from those two.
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
            measure: None,
            budget: None,
            header: Results::new(Budget::Nodes(NODES)),
        }
    }

    /// Adds a contender. The first is the baseline, unless the table is told otherwise.
    pub fn enter(mut self, entry: Entry<'a, Q>) -> Self {
        self.entries.push(entry);
        self
    }

    /// Adds a heuristic that is a closure, whose argument then needs no type.
    pub fn enter_order(
        self,
        name: impl Into<String>,
        score: impl Fn(&Step<'_, Q>) -> f64 + Sync + 'a,
    ) -> Self {
        self.enter(Entry::new(name, score))
    }

    /// Adds a strategy, which every heuristic and bound is run with.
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
        self.measure = Some(measure);
        self
    }

    /// Sets the budget of each run. Under a budget of nodes, all but the times repeat exactly.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = Some(budget);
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

    /// That of the first instance.
    fn shape(&self) -> Option<Shape> {
        self.instances.first().map(|instance| Shape::of(&*instance.problem.puzzle()))
    }

    /// What the results of `entries` record.
    fn header(&self, entries: &[Entry<Q>]) -> Results {
        let has_bound = entries.iter().any(|entry| entry.kind == Kind::Bound);
        let measure = self.measure.unwrap_or_else(|| match self.shape() {
            _ if has_bound => Measure::Proof,
            Some(shape) if !shape.has_unit_scores || shape.stops_anywhere => Measure::Score,
            _ => Measure::Game,
        });
        let nodes = match measure {
            Measure::Proof if has_bound => NODES_FOR_A_BOUND,
            Measure::Score => NODES_FOR_A_SCORE,
            _ => NODES,
        };
        Results {
            measure,
            budget: self.budget.unwrap_or(Budget::Nodes(nodes)),
            ..self.header.clone()
        }
    }

    fn pairings<'e, 'f>(&self, entries: &'e [Entry<'f, Q>]) -> Vec<(&'e Entry<'f, Q>, Method)> {
        let measure = self.header(entries).measure;
        // Where positions repeat, a depth-first search wanders.
        let suits_beams =
            measure == Measure::Score || self.shape().is_some_and(|shape| shape.repeats);
        let by =
            |strategy: Strategy| Method { strategy: Some(strategy), name: strategy.to_string() };
        let methods = |entry: &'e Entry<'f, Q>| {
            let only = |name: &str| vec![Method { strategy: None, name: name.into() }];
            let methods = match entry.kind {
                Kind::BuiltIn => only("auto"),
                Kind::Solver => only("solver"),
                _ if measure == Measure::Count => only("count"),
                _ if !self.strategies.is_empty() => {
                    self.strategies.iter().copied().map(by).collect()
                }
                Kind::Bound => only("auto"),
                Kind::Heuristic => vec![by(if suits_beams {
                    Strategy::WideningBeam
                } else {
                    Strategy::DepthFirst
                })],
            };
            methods.into_iter().map(move |method| (entry, method))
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
        let header = self.header(entries);
        let is_beam =
            |strategy: &&Strategy| matches!(strategy, Strategy::Beam(_) | Strategy::WideningBeam);
        if let Some(&other) = self
            .strategies
            .iter()
            .find(|strategy| header.measure == Measure::Score && !is_beam(strategy))
        {
            return Err(Error::NotABeam(other));
        }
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
            let row = self
                .trial(&header, instances[trial / seeds], (trial % seeds) as u64)
                .run(entry, method)?;
            (self.on_progress)(done.fetch_add(1, Relaxed) + 1, total);
            Ok(row.map(|row| (number, row)))
        });
        let mut rows: Vec<_> = runs.filter_map(Result::transpose).collect::<Result<_, Error>>()?;
        rows.sort_unstable_by_key(|&(number, _)| number);
        Ok(Results {
            finished: rows.len() == total,
            runs: rows.into_iter().map(|(_, row)| row).collect(),
            ..header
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
            wanted
                .get(&instance.name)
                .map(|&recheck| self.trial(&results, number, 0).recheck(recheck))
        });
        Results { rechecks: rechecks.collect(), ..results }
    }

    fn trial(&self, header: &Results, instance: usize, repeat: u64) -> Trial<'_, Q> {
        let Results { measure, budget, table_bytes, .. } = *header;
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

impl<'a, P: Puzzle> Lab<'a, P> {
    /// Adds [`Entry::bound`], whose closure then needs no types.
    ///
    /// ```
    /// use frogbit::Puzzle;
    /// use frogbit_lab::{Instance, Lab};
    ///
    /// /// A walk along a line, to this place.
    /// struct Walk(i32);
    ///
    /// impl Puzzle for Walk {
    ///     type State = i32;
    ///     type Move = i32;
    ///
    ///     fn start(&self) -> i32 { 0 }
    ///     fn is_goal(&self, &place: &i32) -> bool { place == self.0 }
    ///     fn moves(&self, _: &i32, visit: impl FnMut(i32)) { [-1, 1, 3].into_iter().for_each(visit) }
    ///     fn play(&self, place: &i32, step: i32) -> i32 { place + step }
    ///     fn key(&self, &place: &i32) -> impl AsRef<[u64]> { [place as u64] }
    /// }
    ///
    /// let results = Lab::new((20..30).map(|goal| Instance::new(goal.to_string(), Walk(goal))))
    ///     .enter_bound("a third", |walk, place| place.abs_diff(walk.0) / 3)
    ///     .enter_bound("all of it", |walk, place| place.abs_diff(walk.0))
    ///     .run()?;
    /// let unsound = results.counterexamples(frogbit_lab::Baseline::First);
    /// assert!(unsound.iter().map(|flaw| &flaw.contender).eq(["all of it auto"]));
    /// # Ok::<(), frogbit_lab::Error>(())
    /// ```
    pub fn enter_bound<B: Into<Option<u32>>>(
        self,
        name: impl Into<String>,
        bound: impl Fn(&P, &P::State) -> B + Sync + 'a,
    ) -> Self {
        self.enter(Entry::bound(name, bound))
    }
}

fn contender<Q: Problem>((entry, method): &(&Entry<Q>, Method)) -> String {
    format!("{} {}", entry.name, method.name)
}

pub(crate) fn all_differ<'a>(mut names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    names.find(|&name| !seen.insert(name)).map_or(Ok(()), |name| Err(Error::Repeated(name.clone())))
}
