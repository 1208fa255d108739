//! The `leaper reach` and `leaper loop` commands, which ask where a leaper can get to.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use clap::Args;
use frogbit::leaper::{self, Leaper, Pieces};
use frogbit::{Cell, Cpu, Size};
use frogbit_draw::leaper::View;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{JumpArgs, board, cell};
use crate::answer::{Answer, Status};
use crate::out::PictureArgs;
use crate::search::SearchArgs;

#[derive(Args)]
pub(crate) struct Reach {
    /// The board [default: find the least square board in one piece]
    size: Option<Size>,
    /// A grid of '.' for a cell and '#' for a hole, in place of SIZE
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    #[command(flatten)]
    jumps: JumpArgs,
    /// List only the piece that holds this cell; without SIZE, the board must hold it
    #[arg(long, value_name = "R,C")]
    start: Option<String>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args)]
pub(crate) struct Loop {
    #[command(flatten)]
    jumps: JumpArgs,
    /// Without jumps: how many of the least squared lengths to give [default: 1]
    #[arg(long, value_name = "K", conflicts_with_all = ["jump", "length_squared"], value_parser = clap::value_parser!(u16).range(1..=10_000))]
    first: Option<u16>,
    #[command(flatten)]
    picture: PictureArgs,
}

fn spaced(cells: &[Cell]) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| {
        cells
            .iter()
            .enumerate()
            .try_for_each(|(index, cell)| write!(f, "{}{cell}", if index > 0 { " " } else { "" }))
    })
}

/// The pieces that are listed: all, or the one that holds a cell.
#[derive(Clone)]
struct Listed(Rc<Pieces>, Option<Cell>);

impl Listed {
    fn iter(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.0.iter().filter(|cells| self.1.is_none_or(|start| cells.binary_search(&start).is_ok()))
    }
}

impl Serialize for Listed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Reach {
    pub(crate) fn run(self) -> Result<Answer> {
        let leaper = self.jumps.leaper()?;
        let Some(board) = board(self.size, self.board.as_deref())? else {
            return self.least_side(leaper);
        };
        let size = board.size();
        let start = self.start.as_deref().map(|start| cell(start, size)).transpose()?;
        if let Some(hole) = start.filter(|&start| !board.contains(start)) {
            return Err(leaper::Error::Hole(hole).into());
        }
        let picture_file = self
            .picture
            .prepare(|format| frogbit_draw::leaper::check(size, View::Numbers, format))?;
        let report = self.search.run(0, |settings| Pieces::on(&leaper, board, &settings))??;
        let answer = report.outcome.map(Rc::new).map_or_else(Answer::stopped, |pieces| {
            let (listed, count) = (Listed(pieces.clone(), start), pieces.count());
            let answer = Answer::new(Status::Complete)
                .summary(format!("{size} is in {count} piece{}", if count == 1 { "" } else { "s" }))
                .with("components", count)
                .with("pieces", listed.clone())
                .stream(move |out| {
                    listed.iter().try_for_each(|cells| writeln!(out, "{}", spaced(&cells)))
                });
            picture_file
                .add(answer, move |format| frogbit_draw::leaper::pieces(&leaper, &pieces, format))
        });
        Ok(answer.cost(report.stats, Cpu::Portable))
    }

    fn least_side(self, leaper: Leaper) -> Result<Answer> {
        ensure!(
            !self.picture.prepare(|_| Ok(()))?.is_wanted(),
            "--out draws the pieces of a board, so it needs SIZE"
        );
        let start = self.start.as_deref().map(str::parse::<Cell>).transpose()?;
        let smallest = start.map_or(2, |start| start.row.max(start.col).saturating_add(1));
        let report = self
            .search
            .run(0, |settings| leaper::least_connected_side(&leaper, smallest, &settings))??;
        let holding = start.map(|start| format!(" that holds {start}")).unwrap_or_default();
        let answer = match report.outcome {
            Ok(Ok(side)) => Answer::new(Status::Complete)
                .summary(format!("the least connected board{holding} is {side}x{side}"))
                .line(side)
                .with("side", side),
            Ok(Err(obstacle)) => Answer::unsolvable(obstacle),
            Err(reason) => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, Cpu::Portable))
    }
}

impl Loop {
    pub(crate) fn run(self) -> Result<Answer> {
        let picture_file = self.picture.prepare(|_| Ok(()))?;
        let loops: Vec<_> = match self.jumps.given()?.map(|leaper| leaper.loops()) {
            Some(Ok(loops)) => loops,
            Some(Err(reason)) => return Ok(Answer::unsolvable(reason).with("loops", [(); 0])),
            None => leaper::least_loops().take(self.first.unwrap_or(1).into()).collect(),
        };
        let describe = |leaper::Loop { length_squared, cells, side }: &leaper::Loop| {
            (
                format!("{length_squared}: {} on {side}x{side}", spaced(cells)),
                json!({"length_squared": length_squared, "cells": cells, "side": side}),
            )
        };
        let (lines, objects): (Vec<_>, Vec<_>) = loops.iter().map(describe).unzip();
        let answer = lines
            .into_iter()
            .fold(Answer::new(Status::Solved), Answer::line)
            .with("loops", objects);
        Ok(picture_file
            .add(answer, move |format| frogbit_draw::leaper::four_jumps(&loops[0], format)))
    }
}
