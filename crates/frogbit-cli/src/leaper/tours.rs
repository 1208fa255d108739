//! The `leaper tour`, `count` and `verify` commands, which find, count and check tours.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use frogbit::heuristics::NamedOrder;
use frogbit::leaper::{self, Method, Notation, Rule, Tours, Written};
use frogbit::{Cell, Cpu, Outcome, Settings};

use super::style::StyleArgs;
use super::{BoardArgs, cell};
use crate::answer::{Answer, Status};
use crate::long_run::LongRunArgs;
use crate::search::SearchArgs;
use crate::{input, note};

#[derive(Args)]
struct TourArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// The first cell, or a square such as a1 [default: any]
    #[arg(long, value_name = "R,C")]
    start: Option<String>,
    /// The last cell, or a square such as h8 [default: any]
    #[arg(long, value_name = "R,C")]
    end: Option<String>,
    /// The first cells, in any notation that verify reads, such as "a1 b3"
    #[arg(long, value_name = "CELLS")]
    after: Option<String>,
    /// The last cell must be one jump from the first
    #[arg(long)]
    closed: bool,
}

impl TourArgs {
    /// The tours, before `--after` narrows them.
    fn whole_tours(&self) -> Result<Tours> {
        let (leaper, board) = self.board.get()?;
        let (size, mut tours) = (board.size(), Tours::on(&leaper, board)?);
        if let Some(start) = &self.start {
            tours = tours.starting_on(cell(start, size)?)?;
        }
        if let Some(end) = &self.end {
            tours = tours.ending_on(cell(end, size)?)?;
        }
        Ok(if self.closed { tours.closed() } else { tours })
    }

    fn narrowed(&self, tours: Tours) -> Result<Tours> {
        let Some(text) = &self.after else { return Ok(tours) };
        let opening = read_cells(text, |text| tours.read_opening(text)).context("--after")?;
        let tours = tours.after(&opening.cells).context("--after")?;
        note(format_args!("read --after as {}", opening.notation));
        Ok(tours)
    }

    fn tours(&self) -> Result<Tours> {
        self.narrowed(self.whole_tours()?)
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
    fn without_rules(&self, tours: Tours) -> Tours {
        self.no_prune.iter().fold(tours, |tours, rule| match rule {
            RuleName::DeadEnds => tours.without(Rule::DeadEnds),
            RuleName::Symmetry => tours.without(Rule::Symmetry),
            RuleName::All => tours.without(Rule::DeadEnds).without(Rule::Symmetry),
        })
    }

    fn run<T: Send>(&self, search: impl FnOnce(&Settings) -> T + Send) -> Result<T> {
        self.search.run(0, |settings| {
            search(&Settings { table_bytes: self.no_table.then_some(0), ..settings })
        })
    }
}

#[derive(Args)]
pub(crate) struct Tour {
    /// Use depth-first search in this order: fixed, random, warnsdorff, pohl or roth
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    heuristic: Option<NamedOrder>,
    #[command(flatten)]
    style: StyleArgs,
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
        let tours = self.job.tour.whole_tours()?;
        let (size, has_clues) = (tours.size(), !tours.board().clues().is_empty());
        let (notation, view) = (self.style.notation(has_clues), self.style.view(has_clues));
        let tours = self.job.without_rules(self.job.tour.narrowed(tours)?);
        let picture_file =
            self.style.picture.prepare(|format| frogbit_draw::leaper::check(size, view, format))?;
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
                let answer = answer
                    .with("length", jumps)
                    .stream(move |out| notation.write(&listed, size, out));
                picture_file.add(answer, move |format| {
                    frogbit_draw::leaper::tour(&tours, &cells, view, format)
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
        let (tours, long) = (self.job.without_rules(self.job.tour.tours()?), self.long_run.get()?);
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
        let written =
            input::parse(self.file.as_deref(), |text| read_cells(text, |text| tours.read(text)))?;
        let verdict = written.verify(&tours);
        let length =
            verdict.unwrap_or(written.cells.len().saturating_sub(usize::from(!self.tour.closed)));
        let verdict =
            verdict.map(drop).map_err(|flaw| flaw.describe(written.notation, tours.size()));
        note(format_args!("read as {}", written.notation));
        Ok(Answer::verdict(verdict, length))
    }
}

/// The cells that `--json` printed, or else those that `read` finds in the `text`.
fn read_cells(
    text: &str,
    read: impl FnOnce(&str) -> Result<Written, leaper::Error>,
) -> Result<Written> {
    #[derive(serde::Deserialize)]
    struct Printed {
        cells: Vec<Cell>,
    }
    if text.trim_start().starts_with('{') && text.contains("\"cells\"") {
        let Printed { cells } = serde_json::from_str(text)?;
        return Ok(Written { cells, notation: Notation::Cells { first: 0 } });
    }
    Ok(read(text)?)
}
