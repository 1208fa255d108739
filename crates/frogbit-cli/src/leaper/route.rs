//! The `leaper route` command, which finds the fewest jumps between cells.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::rc::Rc;

use anyhow::{Result, ensure};
use clap::Args;
use frogbit::leaper::{Board, DistanceGrid, Notation, Routes};
use frogbit::{Cell, Cpu, Outcome, Settings, Shortest, Stats, Total};
use frogbit_draw::leaper::View;
use serde::{Serialize, Serializer};

use super::style::StyleArgs;
use super::{BoardArgs, cell};
use crate::answer::{Answer, Status};
use crate::out::PictureFile;
use crate::search::SearchArgs;

/// JSON is one object, so its routes are held in memory first.
const MAX_CELLS_IN_JSON: usize = 10_000_000;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("of_routes").args(["count", "list", "format", "view"]).multiple(true).requires("end"))]
pub(crate) struct Route {
    #[command(flatten)]
    board: BoardArgs,
    /// The first cell, or a square such as a1
    #[arg(long, value_name = "R,C")]
    start: String,
    /// The last cell, or a square such as h8 [default: give the distance of every cell]
    #[arg(long, value_name = "R,C")]
    end: Option<String>,
    /// Give the number of shortest routes
    #[arg(long, conflicts_with = "list")]
    count: bool,
    /// List the shortest routes, one to a line
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// The routes between two cells.
struct Between {
    routes: Routes,
    end: Cell,
}

impl Route {
    pub(crate) fn run(self, json: bool) -> Result<Answer> {
        let (leaper, board) = self.board.get()?;
        let size = board.size();
        let routes = Routes::on(&leaper, board.without_clues(), cell(&self.start, size)?)?;
        let view = if self.end.is_some() { self.style.view(false) } else { View::Numbers };
        let picture_file =
            self.style.picture.prepare(|format| frogbit_draw::leaper::check(size, view, format))?;
        let Some(end) = &self.end else { return self.distances(&routes, picture_file) };

        let between = Between { end: cell(end, size)?, routes };
        let board = between.routes.board().clone();
        let (answer, route, stats) =
            if self.count || self.list { self.all(between, json)? } else { self.one(&between)? };
        let answer = match route {
            Some(route) => picture_file
                .add(answer.with("length", route.len() - 1), move |format| {
                    frogbit_draw::leaper::route(&board, &route, view, format)
                }),
            None => answer,
        };
        Ok(answer.cost(stats, Cpu::Portable))
    }

    fn distances(&self, routes: &Routes, picture_file: PictureFile) -> Result<Answer> {
        let report = self.search.run(0, |settings| routes.distances(&settings))?;
        let answer = report.outcome.map(Rc::new).map_or_else(Answer::stopped, |grid| {
            let (reached, farthest) = (grid.reached().count(), grid.reached().max().unwrap_or(0));
            let (cells, written) = (grid.board().len(), grid.clone());
            let answer = Answer::new(Status::Complete)
                .summary(format!(
                    "{reached} of {cells} cells can be reached, the farthest in {}",
                    jumps(farthest as usize)
                ))
                .with("distances", Rows(grid.clone()))
                .stream(move |out| written.write(out));
            picture_file.add(answer, move |format| frogbit_draw::leaper::distances(&grid, format))
        });
        Ok(answer.cost(report.stats, Cpu::Portable))
    }

    /// The answer, a route to draw, and the cost.
    fn one(&self, Between { routes, end }: &Between) -> Result<(Answer, Option<Vec<Cell>>, Stats)> {
        let report = self.search.run(0, |settings| routes.shortest_to(*end, &settings))??;
        let route = report.outcome.game().cloned();
        let answer = match report.outcome {
            Outcome::Solved { game: route, .. } => {
                let (board, notation) = (routes.board().clone(), self.style.notation(false));
                Answer::new(Status::Solved)
                    .summary(format!("a shortest route has {}", jumps(route.len() - 1)))
                    .with("cells", route.clone())
                    .stream(move |out| write_route(&route, &board, notation, "\n", out))
            }
            Outcome::Unsolvable => self.no_route(),
            Outcome::Stopped { reason } => Answer::stopped(reason),
        };
        Ok((answer, route, report.stats))
    }

    /// The same for `--count` and `--list`.
    fn all(&self, between: Between, json: bool) -> Result<(Answer, Option<Vec<Cell>>, Stats)> {
        let (report, settings) = self
            .search
            .run(0, |settings| (between.routes.count_to(between.end, &settings), settings))?;
        let report = report?;
        let (route, count) = match report.outcome {
            Ok(Shortest { game: Some(route), count }) => (route, count),
            Ok(_) if self.list => {
                return Ok((self.no_route().with("count", "0"), None, report.stats));
            }
            none => return Ok((Answer::count(none.map(|_| 0)), None, report.stats)),
        };
        let answer = if self.count {
            Answer::count(Ok(count))
        } else if json {
            ensure!(
                &count * route.len() <= MAX_CELLS_IN_JSON.into(),
                "too many routes for --json: the limit is 10 million cells in all; without it they stream"
            );
            let mut all = Vec::new();
            let keep = |route: &[Cell]| {
                all.push(route.to_vec());
                Ok(())
            };
            between
                .list(&settings, keep)?
                .map_or_else(Answer::stopped, |()| Answer::count(Ok(count)).with("routes", all))
        } else {
            let notation = self.style.notation(false);
            Answer::new(Status::Complete).stream(move |out| {
                let write =
                    |route: &[Cell]| write_route(route, between.routes.board(), notation, " ", out);
                between.list(&settings, write)?.map_err(io::Error::other)
            })
        };
        Ok((
            answer.summary(format!("a shortest route has {}", jumps(route.len() - 1))),
            Some(route),
            report.stats,
        ))
    }

    fn no_route(&self) -> Answer {
        let (start, end) = (self.start.trim(), self.end.as_deref().unwrap_or_default().trim());
        Answer::unsolvable(format!("no jumps lead from {start} to {end}"))
    }
}

impl Between {
    /// Shows `visit` each shortest route, until it fails.
    fn list(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(&[Cell]) -> io::Result<()>,
    ) -> io::Result<Total<()>> {
        let mut visited = Ok(());
        let report = self.routes.list_to(self.end, settings, |route| {
            visited = visit(route);
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        visited.and(report.map(|report| report.outcome).map_err(io::Error::other))
    }
}

/// Writes the cells with a `gap` between them, or as a grid. Grids that would share a line get a blank one between them.
fn write_route(
    route: &[Cell],
    board: &Board,
    notation: Notation,
    gap: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Notation::Grid { .. } = notation {
        board.clone().beginning_with(route).map_err(io::Error::other)?.write(&mut *out)?;
        return if gap == "\n" { Ok(()) } else { writeln!(out) };
    }
    let names = Vec::from_iter(route.iter().map(|&cell| notation.name(cell, board.size())));
    writeln!(out, "{}", names.join(gap))
}

fn jumps(count: usize) -> String {
    format!("{count} jump{}", if count == 1 { "" } else { "s" })
}

/// The distances as a list of rows, with `null` where there is none.
struct Rows(Rc<DistanceGrid>);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0.board().size();
        let row = |row| Vec::from_iter((0..size.cols()).map(|col| self.0.get(Cell::new(row, col))));
        serializer.collect_seq((0..size.rows()).map(row))
    }
}
