//! The `pond` command, which counts, lists or samples the ways to cross a pond.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use frogbit::pond::{Chance, Distribution, Pond};
use frogbit::{Cpu, Settings, Stats, Stop, Total};
use serde_json::json;

use crate::answer::{Answer, Status};
use crate::out::PictureArgs;
use crate::search::SearchArgs;

/// JSON is one object, so its routes are held in memory first.
const MAX_HOPS_IN_JSON: usize = 10_000_000;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("question").args(["count", "distribution", "list", "sample"]))]
pub(crate) struct Command {
    /// From bank to bank: one more than the lily pads
    distance: u32,
    /// The sizes of hop [default: any]
    #[arg(long, value_name = "1,2,...", value_delimiter = ',')]
    hops: Option<Vec<u32>>,
    /// Pads to take away, numbered from 1 at the frog's bank
    #[arg(long, value_name = "1,23,...", value_delimiter = ',')]
    missing: Vec<u32>,
    /// Give only the number of routes
    #[arg(long)]
    count: bool,
    /// Give the exact chance of each number of hops
    #[arg(long)]
    distribution: bool,
    /// List every route
    #[arg(long)]
    list: bool,
    /// Draw this many random routes
    #[arg(long, value_name = "K")]
    sample: Option<u32>,
    /// How a random route is drawn [default: by-hop]
    #[arg(long, value_enum, requires = "sample")]
    rule: Option<Rule>,
    #[command(flatten)]
    picture: PictureArgs,
    /// What the picture shows [default: chart for --distribution, map for --sample, else tree]
    #[arg(long, value_enum, requires = "out")]
    view: Option<View>,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rule {
    /// Each hop is uniform over those that can still reach the bank
    ByHop,
    /// Each route is equally likely
    ByRoute,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    /// The tree of every route
    Tree,
    /// Each pad once, with the first sampled route drawn heavier
    Map,
    /// The chance of each number of hops
    Chart,
}

/// What was worked out.
#[derive(Default)]
struct Findings {
    count: Option<String>,
    rules: Option<[Distribution; 2]>,
    routes: Option<Box<dyn Iterator<Item = Total<Vec<u32>>> + Send>>,
    stats: Stats,
}

impl Command {
    pub(crate) fn run(self, json: bool) -> Result<Answer> {
        let pond = self.hops.iter().try_fold(Pond::new(self.distance)?, |pond, hops| {
            pond.with_hops(hops.iter().copied())
        })?;
        let pond = pond.without_pads(self.missing.iter().copied())?;
        let usual = if self.distribution {
            View::Chart
        } else if self.sample.is_some() {
            View::Map
        } else {
            View::Tree
        };
        let view = self.view.unwrap_or(usual);
        let picture_file = self.picture.prepare(|_| {
            if view == View::Chart { Ok(()) } else { frogbit_draw::pond::check(&pond) }
        })?;
        let charts = picture_file.is_wanted() && view == View::Chart;
        if !pond.is_crossable()
            && (self.distribution || self.list || self.sample.is_some() || charts)
        {
            let reason = match pond.missing_pads() {
                [] => "no hops of these sizes add up to the distance",
                _ => "no hops of these sizes cross the pond by the pads that are left",
            };
            return Ok(Answer::unsolvable(reason).with("count", "0"));
        }
        let (found, settings) =
            self.search.run(0, |settings| (self.find(&pond, charts, &settings), settings))?;
        let Findings { count, rules, routes, stats } = match found {
            Err(error) => return error.downcast().map(Answer::stopped),
            Ok(found) => found,
        };

        let (mut answer, mut routes) =
            (Answer::new(Status::Complete), routes.map(Iterator::peekable));
        let first =
            routes.as_mut().and_then(|routes| routes.peek()?.clone().ok()).unwrap_or_default();
        if let Some(count) = count {
            answer = answer.with("count", count.clone());
            answer = if self.distribution {
                answer
            } else if self.count {
                answer.line(count)
            } else {
                answer.line(format!("routes: {count}"))
            };
        }
        if let Some(rules) =
            rules.as_ref().filter(|_| !self.count && !self.list && self.sample.is_none())
        {
            answer = with_means(
                if self.distribution { with_chances(answer, rules) } else { answer },
                rules,
            );
        }
        answer = match routes {
            Some(routes) if json => collect(routes)?
                .map_or_else(Answer::stopped, |routes| answer.with("routes", routes)),
            Some(routes) => answer.stream(|out| write_routes(out, routes)),
            None if self.list && json => match collect(pond.routes(&settings)?)? {
                Ok(routes) => answer.with("count", routes.len().to_string()).with("routes", routes),
                Err(reason) => Answer::stopped(reason),
            },
            None if self.list => {
                let pond = pond.routes(&settings).map(|_| pond.clone())?;
                answer.stream(move |out| {
                    write_routes(out, pond.routes(&settings).into_iter().flatten())
                })
            }
            None => answer,
        };
        let answer = picture_file.add(answer, move |format| match (view, rules) {
            (View::Chart, Some(rules)) => frogbit_draw::pond::chart(&rules, format),
            (View::Map, _) => frogbit_draw::pond::map(&pond, &first, format),
            _ => frogbit_draw::pond::tree(&pond, format),
        });
        Ok(if self.list || self.sample.is_some() {
            answer
        } else {
            answer.cost(stats, Cpu::Portable)
        })
    }

    fn find(&self, pond: &Pond, charts: bool, settings: &Settings) -> Result<Findings> {
        let mut found = Findings::default();
        let by_default = !self.count
            && !self.list
            && self.sample.is_none()
            && pond.distance() <= Pond::MAX_DISTRIBUTION;
        if self.distribution || charts || by_default {
            let report = pond.distributions(settings)?;
            (found.rules, found.stats) = (report.outcome?, report.stats);
        }
        if let Some(count) = self.sample {
            let chance =
                if self.rule == Some(Rule::ByRoute) { Chance::ByRoute } else { Chance::ByHop };
            found.routes = Some(Box::new(pond.crossings(chance, settings)?.take(count as usize)));
        } else if !self.list {
            let report = pond.count(settings);
            let earlier = std::mem::replace(&mut found.stats, report.stats);
            found.stats.elapsed += earlier.elapsed;
            found.count = Some(report.outcome?.to_string());
        }
        Ok(found)
    }
}

fn with_means(answer: Answer, rules: &[Distribution; 2]) -> Answer {
    let [by_hop, by_route] = rules.each_ref().map(|rule| rule.mean().to_string());
    answer
        .line(format!("mean hops, by hop: {by_hop}\nmean hops, by route: {by_route}"))
        .with("mean_hops", json!({"by_hop": by_hop, "by_route": by_route}))
}

fn with_chances(answer: Answer, rules: &[Distribution; 2]) -> Answer {
    let [by_hop, by_route] = rules
        .each_ref()
        .map(|rule| rule.chances().map(|chance| chance.to_string()).collect::<Vec<_>>());
    let width = by_hop.iter().map(String::len).fold(6, usize::max).min(40);
    let possible =
        by_hop.iter().zip(&by_route).enumerate().filter(|(_, (chance, _))| *chance != "0");
    let lines =
        possible.map(|(hops, (by_hop, by_route))| format!("{hops:4}  {by_hop:width$}  {by_route}"));
    let answer =
        lines.fold(answer.line(format!("hops  {:width$}  by route", "by hop")), Answer::line);
    answer.with("distribution", json!({"by_hop": by_hop, "by_route": by_route}))
}

fn collect(routes: impl Iterator<Item = Result<Vec<u32>, Stop>>) -> Result<Total<Vec<Vec<u32>>>> {
    let mut hops = 0;
    let within_limit = routes.take_while(|route| {
        hops += route.as_ref().map_or(0, |route| route.len().max(1));
        hops <= MAX_HOPS_IN_JSON
    });
    let routes = within_limit.collect();
    ensure!(
        hops <= MAX_HOPS_IN_JSON,
        "too many routes for --json: the limit is 10 million hops in all; without it they stream"
    );
    Ok(routes)
}

fn write_routes(
    out: &mut dyn Write,
    mut routes: impl Iterator<Item = Result<Vec<u32>, Stop>>,
) -> io::Result<()> {
    routes.try_for_each(|route| {
        let hops: Vec<_> = route.map_err(io::Error::other)?.iter().map(u32::to_string).collect();
        writeln!(out, "{}", hops.join(" "))
    })
}
