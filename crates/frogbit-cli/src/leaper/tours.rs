//! `leaper tour`, `count` and `verify`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use frogbit::leaper::{self, Rule, Toured, Tours};
use frogbit::{Cell, Cpu, Ordering, Settings, Size};
use frogbit_draw::leaper::View;

use super::JumpArgs;
use crate::answer::{Answer, Status};
use crate::input;
use crate::long_run::LongRunArgs;
use crate::out::PictureArgs;
use crate::search::SearchArgs;

#[derive(Args)]
struct TourArgs {
    /// The board: N or ROWSxCOLS
    size: Size,
    #[command(flatten)]
    jumps: JumpArgs,
    /// The first cell [default: any]
    #[arg(long, value_name = "R,C")]
    start: Option<Cell>,
    /// The last cell must be one jump from the first
    #[arg(long)]
    closed: bool,
}

impl TourArgs {
    fn tours(&self) -> Result<Tours> {
        let tours = self
            .start
            .into_iter()
            .try_fold(Tours::new(&self.jumps.leaper()?, self.size)?, Tours::starting_on)?;
        Ok(if self.closed { tours.closed() } else { tours })
    }

    fn jumps_over(&self, cells: usize) -> usize {
        cells.saturating_sub(usize::from(!self.closed))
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

#[derive(Args)]
pub(crate) struct Tour {
    /// Use depth-first search in this order: fixed, random, warnsdorff, pohl or roth
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    heuristic: Option<Ordering>,
    #[command(flatten)]
    picture: PictureArgs,
    /// What the picture shows [default: path]
    #[arg(long, value_enum, requires = "out")]
    view: Option<ViewName>,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Args)]
pub(crate) struct Count {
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
        let (tours, TourArgs { size, closed, .. }) = (self.job.tours()?, &self.job.tour);
        let (size, closed) = (*size, *closed);
        let view = if let Some(ViewName::Numbers) = self.view { View::Numbers } else { View::Path };
        let easel =
            self.picture.prepare(|format| frogbit_draw::leaper::check(size, view, format))?;
        let report = self.job.run(|settings| leaper::tour(&tours, self.heuristic, settings))?;
        let answer = match report.outcome {
            Toured::Found(cells) => {
                if let Err(flaw) = tours.verify(&cells) {
                    panic!("the search gave a tour that is wrong: {flaw}");
                }
                let (jumps, cells) = (self.job.tour.jumps_over(cells.len()), Rc::new(cells));
                let answer = Answer::new(Status::Solved)
                    .summary(format!("a tour of {jumps} jumps"))
                    .with("cells", cells.clone());
                let listed = cells.clone();
                let answer = answer
                    .with("length", jumps)
                    .stream(move |out| listed.iter().try_for_each(|cell| writeln!(out, "{cell}")));
                easel.add(answer, move |format| {
                    frogbit_draw::leaper::tour(size, &cells, closed, view, format)
                })
            }
            Toured::Impossible(obstacle) => Answer::unsolvable(obstacle),
            Toured::Stopped(reason) => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, Cpu::Portable))
    }
}

impl Count {
    pub(crate) fn run(self) -> Result<Answer> {
        let (tours, long) = (self.job.tours()?, self.long_run.get()?);
        let report = self.job.run(|settings| leaper::count_long(&tours, settings, &long))??;
        Ok(self
            .long_run
            .count_answer(|| format!("count of {tours}"), report.outcome)
            .cost(report.stats, Cpu::Portable))
    }
}

impl Verify {
    pub(crate) fn run(self) -> Result<Answer> {
        let tours = self.tour.tours()?;
        let cells = input::parse(self.file.as_deref(), read_tour)?;
        Ok(Answer::verdict(tours.verify(&cells), self.tour.jumps_over(cells.len())))
    }
}

fn read_tour(text: &str) -> Result<Vec<Cell>> {
    #[derive(serde::Deserialize)]
    struct Printed {
        cells: Vec<Cell>,
    }
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    Ok(match (marks.next(), marks.next()) {
        (Some('{'), _) => serde_json::from_str::<Printed>(text)?.cells,
        (Some('['), Some('[' | ']')) => serde_json::from_str(text)?,
        _ => leaper::read_cells(text)?,
    })
}
