//! `leaper tour`, `count` and `verify`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use frogbit::heuristics::NamedOrder;
use frogbit::leaper::{self, Method, Notation, Rule, Tours, Written};
use frogbit::{Cell, Cpu, Outcome, Settings, Size};
use frogbit_draw::leaper::View;

use super::{JumpArgs, board, cell};
use crate::answer::{Answer, Status};
use crate::long_run::LongRunArgs;
use crate::out::PictureArgs;
use crate::search::SearchArgs;
use crate::{input, note};

#[derive(Args)]
struct TourArgs {
    /// The board: N or ROWSxCOLS
    #[arg(required_unless_present = "board")]
    size: Option<Size>,
    /// A grid of '.' for a cell and '#' for a hole, in place of SIZE
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    #[command(flatten)]
    jumps: JumpArgs,
    /// The first cell, or a square such as a1 [default: any]
    #[arg(long, value_name = "R,C")]
    start: Option<String>,
    /// The last cell, or a square such as h8 [default: any]
    #[arg(long, value_name = "R,C")]
    end: Option<String>,
    /// The last cell must be one jump from the first
    #[arg(long)]
    closed: bool,
}

impl TourArgs {
    fn tours(&self) -> Result<Tours> {
        let board = board(self.size, self.board.as_deref())?.context("give SIZE or --board")?;
        let (size, mut tours) = (board.size(), Tours::on(&self.jumps.leaper()?, board)?);
        if let Some(start) = &self.start {
            tours = tours.starting_on(cell(start, size)?)?;
        }
        if let Some(end) = &self.end {
            tours = tours.ending_on(cell(end, size)?)?;
        }
        Ok(if self.closed { tours.closed() } else { tours })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleName {
    DeadEnds,
    Symmetry,
    All,
}

#[derive(Args)]
struct JobArgs {
    #[command(flatten)]
    tour: TourArgs,
    /// Switch off a pruning rule; may be repeated
    #[arg(long, value_name = "RULE", value_enum, value_delimiter = ',')]
    no_prune: Vec<RuleName>,
    /// Switch off the transposition table
    #[arg(long)]
    no_table: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl JobArgs {
    fn tours(&self) -> Result<Tours> {
        Ok(self.no_prune.iter().fold(self.tour.tours()?, |tours, rule| match rule {
            RuleName::DeadEnds => tours.without(Rule::DeadEnds),
            RuleName::Symmetry => tours.without(Rule::Symmetry),
            RuleName::All => tours.without(Rule::DeadEnds).without(Rule::Symmetry),
        }))
    }

    fn run<T: Send>(&self, search: impl FnOnce(&Settings) -> T + Send) -> Result<T> {
        self.search.run(0, |settings| {
            search(&Settings { table_bytes: self.no_table.then_some(0), ..settings })
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum ViewName {
    /// The jumps, or in a GIF the frog making them
    Path,
    /// Each cell's place in the tour
    Numbers,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// ROW,COL on each line, counted from 0
    Cells,
    /// The board, numbered from 1
    Grid,
    /// A square on each line, with a1 at the bottom left
    Algebraic,
}

#[derive(Args)]
pub(crate) struct Tour {
    /// How to write the tour [default: cells]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<FormatName>,
    /// Use depth-first search in this order: fixed, random, warnsdorff, pohl or roth
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    heuristic: Option<NamedOrder>,
    #[command(flatten)]
    picture: PictureArgs,
    /// What the picture shows [default: path]
    #[arg(long, value_enum, requires = "out")]
    view: Option<ViewName>,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Whichever is likely to be quicker
    Auto,
    /// Search a tree, depth first
    Dfs,
    /// Decide the jumps cell by cell, and merge what has the same future
    Sweep,
}

#[derive(Args)]
pub(crate) struct Count {
    /// How to count
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodName,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

#[derive(Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    tour: TourArgs,
    /// The tour [default: standard input]
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
}

impl Tour {
    pub(crate) fn run(self) -> Result<Answer> {
        let tours = self.job.tours()?;
        let (size, closed) = (tours.size(), self.job.tour.closed);
        let view = if let Some(ViewName::Numbers) = self.view { View::Numbers } else { View::Path };
        let picture_file =
            self.picture.prepare(|format| frogbit_draw::leaper::check(size, view, format))?;
        let report = self.job.run(|settings| leaper::tour(&tours, self.heuristic, settings))?;
        let answer = match report.outcome {
            Outcome::Solved { game: cells, .. } => {
                if let Err(flaw) = tours.verify(&cells) {
                    panic!("the search gave a tour that is wrong: {flaw}");
                }
                let (jumps, cells) = (tours.jumps(), Rc::new(cells));
                let answer = Answer::new(Status::Solved)
                    .summary(format!("a tour of {jumps} jumps"))
                    .with("cells", cells.clone());
                let listed = cells.clone();
                let notation = match self.format {
                    None | Some(FormatName::Cells) => Notation::Cells { first: 0 },
                    Some(FormatName::Grid) => Notation::Grid { first: 1 },
                    Some(FormatName::Algebraic) => Notation::Algebraic,
                };
                let answer = answer
                    .with("length", jumps)
                    .stream(move |out| notation.write(&listed, size, out));
                picture_file.add(answer, move |format| {
                    frogbit_draw::leaper::tour(size, &cells, closed, view, format)
                })
            }
            Outcome::Unsolvable => Answer::unsolvable(report.obstacle.unwrap_or_default()),
            Outcome::Stopped { reason } => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, Cpu::Portable))
    }
}

impl Count {
    pub(crate) fn run(self) -> Result<Answer> {
        let (tours, long) = (self.job.tours()?, self.long_run.get()?);
        let method = match self.method {
            MethodName::Auto => Method::Auto,
            MethodName::Dfs => Method::Dfs,
            MethodName::Sweep => Method::Sweep,
        };
        let report =
            self.job.run(|settings| leaper::count_by(&tours, method, settings, &long))??;
        let by = if method == Method::Sweep { " by sweep" } else { "" };
        let cpu = if report.stats.states > 0 { Cpu::best() } else { Cpu::Portable };
        Ok(self
            .long_run
            .count_answer(|| format!("count{by} of {tours}"), report.outcome)
            .cost(report.stats, cpu))
    }
}

impl Verify {
    pub(crate) fn run(self) -> Result<Answer> {
        let tours = self.tour.tours()?;
        let written = input::parse(self.file.as_deref(), |text| read_tour(&tours, text))?;
        let verdict = written.verify(&tours);
        let length =
            verdict.unwrap_or(written.cells.len().saturating_sub(usize::from(!self.tour.closed)));
        let verdict =
            verdict.map(drop).map_err(|flaw| flaw.describe(written.notation, tours.size()));
        note(format_args!("read as {}", written.notation));
        Ok(Answer::verdict(verdict, length))
    }
}

fn read_tour(tours: &Tours, text: &str) -> Result<Written> {
    #[derive(serde::Deserialize)]
    struct Printed {
        cells: Vec<Cell>,
    }
    if text.trim_start().starts_with('{') && text.contains("\"cells\"") {
        let Printed { cells } = serde_json::from_str(text)?;
        return Ok(Written { cells, notation: Notation::Cells { first: 0 } });
    }
    Ok(tours.read(text)?)
}
