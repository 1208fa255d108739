//! `lab`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use frogbit::leaper::{self, Tours};
use frogbit::paint::{Named, Position, Rule};
use frogbit::{Cpu, Ordering, Problem, Stop, Strategy};
use frogbit_lab::{Baseline, Budget, Entry, Instance, Results, suites};
use indicatif::ProgressBar;

use crate::answer::{Answer, Status};
use crate::claims::{Role, claim};
use crate::input;
use crate::out::OutFile;
use crate::paint::{rule_parser, rules_without};
use crate::search::SearchArgs;

const SUITES: &str = "official, starts:SIZE, mid-games, unsolvable, knights";
const DEFAULT_NODES: u64 = 100_000;

#[derive(Args)]
pub(crate) struct Lab {
    /// official, starts:SIZE, mid-games, unsolvable, knights, or a file with a position on each line
    #[arg(long, value_name = "NAME|FILE", default_value = "starts:9")]
    suite: String,
    /// A heuristic to compare; may be repeated [default: the built-in ones]
    #[arg(long, value_name = "H")]
    heuristic: Vec<String>,
    /// dfs, deepening, bfs, beam, beam:WIDTH, greedy, restarts, astar, astar:WEIGHT or best-first; may be repeated [default: dfs and beam]
    #[arg(long, value_name = "M")]
    method: Vec<Strategy>,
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
}

impl Subject for Position {
    const HEURISTICS: &[&str] = &["warnsdorff", "pohl", "roth", "compact", "fixed"];
    const RULES: &[Rule] = &Rule::ALL;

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
        Ok(Entry::new(name, heuristic.parse::<Ordering>()?))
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
        let instances = match (self.suite.as_str(), self.suite.strip_prefix("starts:")) {
            ("official", _) => suites::official(),
            ("mid-games", _) => suites::mid_games(self.search.seed),
            ("unsolvable", _) => suites::unsolvable(),
            ("knights", _) => return self.compare(suites::knights(), Cpu::Portable),
            (_, Some(size)) => suites::starts(size.parse()?)?,
            (path, _) if path == "-" || Path::new(path).exists() => {
                input::parse(Some(path.as_ref()), suites::read)?
            }
            (name, _) => {
                bail!("{name:?} is neither a file nor a suite; the valid names are {SUITES}")
            }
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
        let defaults = Q::HEURISTICS.iter().copied().take(if self.ablate { 1 } else { usize::MAX });
        let mut entries = Vec::new();
        for heuristic in self
            .heuristic
            .iter()
            .map(String::as_str)
            .chain(defaults.filter(|_| self.heuristic.is_empty()))
        {
            let rules = self.no_prune.clone();
            let entry = Q::entry(heuristic.into(), heuristic)?
                .adapting(move |problem| problem.without(&rules));
            entries.push(if self.no_table { entry.without_table() } else { entry });
            if self.ablate {
                for &rule in Q::RULES {
                    entries.push(
                        Q::entry(format!("{heuristic} without {rule}"), heuristic)?
                            .adapting(move |problem| problem.without(&[Some(rule)])),
                    );
                }
                entries.push(
                    Q::entry(format!("{heuristic} without table"), heuristic)?.without_table(),
                );
            }
        }
        Ok(entries)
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
        let strategies = if self.method.is_empty() {
            &[Strategy::DepthFirst, Strategy::WideningBeam]
        } else {
            &self.method[..]
        };
        let has_table = |strategy: &Strategy| {
            matches!(strategy, Strategy::DepthFirst | Strategy::Deepening | Strategy::Restarts)
        };
        ensure!(
            !self.no_table || strategies.iter().any(has_table),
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
        let results = self.search.run_quietly(|settings| {
            let lab = strategies
                .iter()
                .copied()
                .fold(frogbit_lab::Lab::new(instances), frogbit_lab::Lab::strategy);
            let lab = self.entries()?.into_iter().fold(lab, frogbit_lab::Lab::enter);
            baseline.check(&lab.contenders(), self.budget()?)?;
            let lab = lab
                .seeds(settings.seed, self.seeds)
                .budget(self.budget()?)
                .memory_limit(settings.limits.memory)
                .on_cpu(cpu);
            let lab = lab.cancel_with(&settings.limits.cancel).on_progress(|_, total| {
                bar.set_length(total as u64);
                bar.inc(1);
            });
            anyhow::Ok(lab.run()?)
        });
        bar.finish_and_clear();

        let results = Rc::new(results??);
        let answer = if results.finished {
            Answer::new(Status::Complete)
        } else {
            Answer::stopped(Stop::Cancelled)
        };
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
