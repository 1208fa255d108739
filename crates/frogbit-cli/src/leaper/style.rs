//! How a tour or a route is written and drawn.

use clap::{Args, ValueEnum};
use frogbit::leaper::Notation;
use frogbit_draw::leaper::View;

use crate::out::PictureArgs;

#[derive(Clone, Copy, ValueEnum)]
enum ViewName {
    /// The jumps, or in a GIF the frog making them
    Path,
    /// Each cell's place, from 1
    Numbers,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// ROW,COL, counted from 0
    Cells,
    /// The board, numbered from 1
    Grid,
    /// Squares, with a1 at the bottom left
    Algebraic,
}

#[derive(Args)]
pub(super) struct StyleArgs {
    /// How to write it [default: cells, or grid for a tour of a board file with clues]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<FormatName>,
    #[command(flatten)]
    pub(super) picture: PictureArgs,
    /// What the picture shows [default: path, or numbers for a tour of a board file with clues]
    #[arg(long, value_enum, requires = "out")]
    view: Option<ViewName>,
}

impl StyleArgs {
    /// The answer to a puzzle that `has_clues` is by default the puzzle filled in.
    pub(super) fn notation(&self, has_clues: bool) -> Notation {
        match self.format.unwrap_or(if has_clues { FormatName::Grid } else { FormatName::Cells }) {
            FormatName::Cells => Notation::Cells { first: 0 },
            FormatName::Grid => Notation::Grid { first: 1 },
            FormatName::Algebraic => Notation::Algebraic,
        }
    }

    pub(super) fn view(&self, has_clues: bool) -> View {
        match self.view.unwrap_or(if has_clues { ViewName::Numbers } else { ViewName::Path }) {
            ViewName::Path => View::Path,
            ViewName::Numbers => View::Numbers,
        }
    }
}
