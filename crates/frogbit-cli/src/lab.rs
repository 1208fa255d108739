//! The `lab` command, which compares heuristics, pruning rules and methods.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use frogbit::heuristics::NamedOrder;
use frogbit::leaper::{self, Tours};
use frogbit::paint::{Compact, Named, Position, Rule};
use frogbit::{Cpu, Problem, Stop, Strategy};
use frogbit_lab::suites::{self, Suite};
use frogbit_lab::{Baseline, Budget, Entry, Instance, Measure, Results};
use indicatif::ProgressBar;

use crate::answer::{Answer, Status};
use crate::claims::{Role, claim};
use crate::input;
use crate::out::OutFile;
use crate::paint::{rule_parser, rules_without};
use crate::search::SearchArgs;

const DEFAULT_NODES: u64 = 100_000;

#[derive(Args)]
pub(crate) struct Lab {
    /// official, starts:SIZE, mid-games, large-mid-games, openings, blanks, painted, blocks, prefixes, unsolvable, knights, tours, or a file with a position on each line
    #[arg(long, value_name = "NAME|FILE", default_value = "starts:9")]
    suite: String,
    /// A heuristic to compare; may be repeated [default: the built-in ones]
    #[arg(long, value_name = "H")]
    heuristic: Vec<String>,
    /// dfs, deepening, bfs, beam, beam:WIDTH, greedy, restarts, astar, astar:WEIGHT, best-first, or auto for the puzzle's own solver; may be repeated [default: dfs and beam]
    #[arg(long, value_name = "M", value_parser = parse_method)]
    method: Vec<Option<Strategy>>,
    /// What is compared: the cost of any game, of a proof of the shortest or of a count, or the length or score of the best game
    #[arg(long, default_value = "game", value_parser = measure_parser())]
    measure: Measure,
    /// Search the weights of compact on half of the suite, and measure the gain on the other half
    #[arg(long, value_name = "compact[:WEIGHTS]", conflicts_with_all = ["heuristic", "ablate", "baseline"])]
    tune: Option<String>,
    /// Run everything with this many seeds, from --seed on
    #[arg(long, value_name = "K", default_value_t = 1)]
    seeds: u64,
    /// A contender, or a run saved as JSON, to compare with [default: the first contender]
    #[arg(long, value_name = "NAME|FILE")]
    baseline: Option<String>,
    /// Save the runs as FILE.csv or FILE.json, or their cactus plot as FILE.svg; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Switch off a pruning rule for every contender; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_parser())]
    no_prune: Vec<Option<Rule>>,
    /// Switch off the table for every contender
    #[arg(long)]
    no_table: bool,
    /// Also run each heuristic without each pruning rule, and without the table
    #[arg(long, conflicts_with_all = ["no_prune", "no_table"])]
    ablate: bool,
    /// Give a table for each size of board
    #[arg(long)]
    by_board: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// A strategy, or `None` for the puzzle's own solver.
fn parse_method(text: &str) -> Result<Option<Strategy>, String> {
    (text != "auto").then(|| text.parse()).transpose().map_err(|error| format!("{error}, auto"))
}

fn measure_parser() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::ALL.map(Measure::name)).map(|name| {
        Measure::ALL.into_iter().find(|measure| measure.name() == name).unwrap_or_default()
    })
}

/// The suite with this name, or else the one in this file.
pub(crate) fn load_suite(name: &str, seed: u64) -> Result<Suite> {
    match suites::named(name, seed) {
        Err(frogbit_lab::Error::UnknownSuite(_)) if name == "-" || Path::new(name).exists() => {
            Ok(Suite::Paint(input::parse(Some(name.as_ref()), suites::read)?))
        }
        suite => Ok(suite?),
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Csv,
    Json,
    Svg,
}

/// A puzzle that the command can compare heuristics on.
trait Subject: Problem + Clone + Send + 'static {
    const HEURISTICS: &[&str];
    const RULES: &[Rule];

    fn entry(name: String, heuristic: &str) -> Result<Entry<'static, Self>>;
    fn without(&self, rules: &[Option<Rule>]) -> Self;

    /// The entry of `compact`, if the puzzle has that heuristic.
    const COMPACT: Option<fn(String, Compact) -> Entry<'static, Self>> = None;
}

impl Subject for Position {
    const HEURISTICS: &[&str] = &["warnsdorff", "pohl", "roth", "compact", "fixed"];
    const RULES: &[Rule] = &Rule::ALL;
    const COMPACT: Option<fn(String, Compact) -> Entry<'static, Self>> =
        Some(|name, compact| Entry::new(name, Named::Compact(compact)));

    fn entry(name: String, heuristic: &str) -> Result<Entry<'static, Self>> {
        Ok(Entry::new(name, heuristic.parse::<Named>()?))
    }

    fn without(&self, rules: &[Option<Rule>]) -> Self {
        self.clone().with_rules(rules_without(rules))
    }
}

impl Subject for Tours {
    const HEURISTICS: &[&str] = &["warnsdorff", "pohl", "roth", "fixed"];
    const RULES: &[Rule] = &[Rule::DeadEnds, Rule::Symmetry];

    fn entry(name: String, heuristic: &str) -> Result<Entry<'static, Self>> {
        Ok(Entry::new(name, heuristic.parse::<NamedOrder>()?))
    }

    fn without(&self, rules: &[Option<Rule>]) -> Self {
        let own = Self::RULES.iter().zip([leaper::Rule::DeadEnds, leaper::Rule::Symmetry]);
        own.filter(|&(&rule, _)| !rules_without(rules).contains(rule))
            .fold(self.clone(), |tours, (_, rule)| tours.without(rule))
    }
}

impl Lab {
    pub(crate) fn run(self) -> Result<Answer> {
        let cpu = self.search.cpu()?;
        let instances = match load_suite(&self.suite, self.search.seed)? {
            Suite::Paint(instances) => instances,
            Suite::Tours(instances) => return self.compare(instances, Cpu::Portable),
        };
        let on_cpu = |instance: Instance<Position>| {
            Ok(Instance { problem: instance.problem.with_cpu(cpu)?, ..instance })
        };
        self.compare(instances.into_iter().map(on_cpu).collect::<Result<_>>()?, cpu)
    }

    fn entries<Q: Subject>(&self) -> Result<Vec<Entry<'static, Q>>> {
        if let Some(rule) = self.no_prune.iter().flatten().find(|rule| !Q::RULES.contains(rule)) {
            bail!("this suite's puzzle has no {rule} rule");
        }
        // A count follows no order of moves.
        let has_order = self.measure != Measure::Count;
        ensure!(
            has_order
                || self.heuristic.is_empty()
                    && self.tune.is_none()
                    && self.method.iter().all(Option::is_none),
            "a count has no use for a heuristic, or for a method other than auto"
        );
        let only_auto = has_order && self.strategies().is_empty();
        ensure!(
            !only_auto || self.heuristic.is_empty() && !self.ablate,
            "--method auto chooses its own heuristics: to compare others, add another --method"
        );
        let defaults = Q::HEURISTICS.iter().copied().take(if self.ablate || !has_order {
            1
        } else {
            usize::MAX
        });
        let mut entries = Vec::new();
        if self.method.contains(&None) {
            entries.push(self.restricted(Entry::built_in("frogbit")));
        }
        let given = self.heuristic.iter().map(String::as_str);
        for heuristic in given.chain(defaults.filter(|_| self.heuristic.is_empty() && !only_auto)) {
            let name = if has_order { heuristic } else { "tree" };
            entries.push(self.restricted(Q::entry(name.into(), heuristic)?));
            if self.ablate {
                for &rule in Q::RULES {
                    entries.push(
                        Q::entry(format!("{name} without {rule}"), heuristic)?
                            .adapting(move |problem| problem.without(&[Some(rule)])),
                    );
                }
                entries.push(Q::entry(format!("{name} without table"), heuristic)?.without_table());
            }
        }
        Ok(entries)
    }

    /// `entry`, under `--no-prune` and `--no-table`.
    fn restricted<Q: Subject>(&self, entry: Entry<'static, Q>) -> Entry<'static, Q> {
        let rules = self.no_prune.clone();
        let entry = if rules.is_empty() {
            entry
        } else {
            entry.adapting(move |problem| problem.without(&rules))
        };
        if self.no_table { entry.without_table() } else { entry }
    }

    fn strategies(&self) -> Vec<Strategy> {
        match (&self.method[..], self.measure) {
            ([], _) if self.tune.is_some() => vec![Strategy::WideningBeam],
            ([], Measure::Proof) => vec![Strategy::Deepening],
            ([], Measure::Score) => vec![Strategy::WideningBeam],
            ([], _) => vec![Strategy::DepthFirst, Strategy::WideningBeam],
            (methods, _) => methods.iter().flatten().copied().collect(),
        }
    }

    /// The runs on the half of the suite that was kept out, and a line that names the weights.
    fn tune<Q: Subject>(
        &self,
        lab: &frogbit_lab::Lab<Q>,
        name: &str,
    ) -> Result<(Results, Option<String>)> {
        let (Named::Compact(first), Some(entry)) = (name.parse()?, Q::COMPACT) else {
            bail!("only the jumping frog game's compact has weights to tune");
        };
        ensure!(
            self.method.len() < 2 && !self.method.contains(&None),
            "weights are tuned for one method, and not for auto"
        );
        let name =
            |weights: &[f64]| format!("compact:perimeter={},must-visit={}", weights[0], weights[1]);
        let tuned = lab.tune(&[first.perimeter, first.must_visit], |weights| {
            self.restricted(entry(
                name(weights),
                Compact { perimeter: weights[0], must_visit: weights[1] },
            ))
        })?;
        Ok((tuned.held_out, Some(name(&tuned.weights))))
    }

    fn budget(&self) -> Result<Budget> {
        Ok(
            match (
                self.search.nodes,
                self.search.time.filter(|&time| time != std::time::Duration::MAX),
            ) {
                (Some(_), Some(_)) => {
                    bail!("each run has one budget: give --nodes or --time, not both")
                }
                (None, Some(time)) => Budget::Seconds(time.as_secs_f64()),
                (nodes, None) => Budget::Nodes(nodes.unwrap_or(DEFAULT_NODES)),
            },
        )
    }

    fn compare<Q: Subject>(&self, instances: Vec<Instance<Q>>, cpu: Cpu) -> Result<Answer> {
        let kinds = [("csv", Kind::Csv), ("json", Kind::Json), ("svg", Kind::Svg)];
        let files =
            self.out.iter().map(|path| OutFile::new(path, &kinds)).collect::<Result<Vec<_>>>()?;
        let strategies = self.strategies();
        let has_table = |strategy: &Strategy| {
            matches!(strategy, Strategy::DepthFirst | Strategy::Deepening | Strategy::Restarts)
        };
        ensure!(
            !self.no_table || strategies.is_empty() || strategies.iter().any(has_table),
            "none of these methods has a table to switch off"
        );
        let saved = self
            .baseline
            .as_deref()
            .map(Path::new)
            .filter(|path| path.is_file() || path.extension().is_some_and(|end| end == "json"));
        saved.iter().try_for_each(|path| claim(path, Role::Baseline))?;
        let saved =
            saved.map(|path| input::parse_unclaimed(Some(path), Results::from_json)).transpose()?;
        let baseline = saved
            .as_ref()
            .map(Baseline::Saved)
            .or(self.baseline.as_deref().map(Baseline::Named))
            .unwrap_or_default();

        let bar = ProgressBar::new(0);
        // Each run may take all of --memory, so that its result does not depend on the others.
        let search = if self.search.memory.is_some() { &self.search.alone() } else { &self.search };
        let results = search.run_quietly(|settings| {
            let lab = strategies
                .iter()
                .copied()
                .fold(frogbit_lab::Lab::new(instances), frogbit_lab::Lab::strategy);
            let lab = self.entries()?.into_iter().fold(lab, frogbit_lab::Lab::enter);
            let lab = lab.measure(self.measure);
            baseline.check(&lab.contenders(), self.measure, self.budget()?)?;
            let lab = lab
                .seeds(settings.seed, self.seeds)
                .budget(self.budget()?)
                .memory_limit(settings.limits.memory)
                .on_cpu(cpu);
            let lab = lab.cancel_with(&settings.limits.cancel).on_progress(|done, total| {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            });
            self.tune.as_ref().map_or_else(|| Ok((lab.run()?, None)), |name| self.tune(&lab, name))
        });
        bar.finish_and_clear();

        let (mut results, tuned) = results??;
        saved.iter().for_each(|saved| results.learn_from(saved));
        let (unsound, results) = (results.counterexamples(baseline), Rc::new(results));
        let answer = match results.finished {
            _ if !unsound.is_empty() => Answer::new(Status::Unsound),
            true => Answer::new(Status::Complete),
            false => Answer::stopped(Stop::Cancelled),
        };
        let answer = tuned.into_iter().fold(answer.with("unsound", unsound), |answer, name| {
            answer
                .line(format!("tuned on half of the suite: {name}\nOn the other half:\n"))
                .with("tuned", name)
        });
        let answer =
            answer.line(results.table().against(baseline).by_group(self.by_board).to_string());
        let answer = answer
            .with("summaries", results.summaries(baseline, None))
            .with("results", results.clone());
        Ok(files.into_iter().fold(answer, |answer, file| {
            let results = results.clone();
            answer.file(move || {
                let file = if results.finished { file } else { file.for_partial_result() };
                file.write(|out| match file.kind {
                    Kind::Csv => results.write_csv(out),
                    Kind::Json => results.write_json(out),
                    Kind::Svg => results.write_svg(out),
                })
            })
        }))
    }
}
