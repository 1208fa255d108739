//! The `leaper` commands.

mod board;
mod route;
mod style;
mod tours;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use frogbit::leaper::{Board, Leaper, Notation};
use frogbit::{Cell, Size};

use crate::answer::Answer;
use crate::input;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a tour, which visits every cell once, or say why there is none
    #[command(
        after_help = "Examples:\n  frogbit leaper tour 8 --start 3,4\n  frogbit leaper tour 14 --length-squared 65 --closed\n  frogbit leaper tour 8 --after 'a1 b3 c5'\n  frogbit leaper tour --board hidato.txt --jump 0,1 --jump 1,1"
    )]
    Tour(tours::Tour),
    /// Count directed open tours, or with --closed undirected cycles
    #[command(
        after_help = "Examples:\n  frogbit leaper count 6 --closed\n  frogbit leaper count 6 --jump 0,1 --start 0,0 --end 5,0"
    )]
    Count(tours::Count),
    /// Check a tour, given as pairs, a numbered grid or algebraic squares
    #[command(
        after_help = "Example:\n  frogbit leaper tour 8 --closed | frogbit leaper verify 8 --closed"
    )]
    Verify(tours::Verify),
    /// Find the fewest jumps from one cell to another, or to each
    #[command(
        after_help = "Examples:\n  frogbit leaper route 8 --start a1 --end h8\n  frogbit leaper route 8 --start a1 --end h8 --count\n  frogbit leaper route 8 --start a1"
    )]
    Route(route::Route),
    /// List the connected pieces of a board, or find the least connected square
    #[command(
        after_help = "Examples:\n  frogbit leaper reach 13 --length-squared 65\n  frogbit leaper reach --length-squared 65"
    )]
    Reach(board::Reach),
    /// Find four equal jumps back to the start, off the rook's and bishop's lines
    #[command(
        after_help = "Examples:\n  frogbit leaper loop --first 5\n  frogbit leaper loop --jump 1,8 --jump 4,7"
    )]
    Loop(board::Loop),
}

impl Command {
    pub(crate) fn run(self, json: bool) -> Result<Answer> {
        match self {
            Self::Tour(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Route(command) => command.run(json),
            Self::Reach(command) => command.run(),
            Self::Loop(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct JumpArgs {
    /// A jump, with its reflections; may be repeated [default: 1,2, the knight]
    #[arg(long, value_name = "A,B", value_parser = parse_jump, allow_hyphen_values = true)]
    jump: Vec<(u32, u32)>,
    /// Every jump of this squared length
    #[arg(long, value_name = "L2", conflicts_with = "jump")]
    length_squared: Option<u64>,
}

#[derive(Args)]
struct BoardArgs {
    /// The board: N or ROWSxCOLS
    #[arg(required_unless_present = "board")]
    size: Option<Size>,
    /// A grid of '.' for a cell, '#' for a hole and a number for a cell's place in a tour, in place of SIZE
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    #[command(flatten)]
    jumps: JumpArgs,
}

impl BoardArgs {
    fn get(&self) -> Result<(Leaper, Board)> {
        let board = board(self.size, self.board.as_deref())?.context("give SIZE or --board")?;
        Ok((self.jumps.leaper()?, board))
    }
}

/// The board that is in `file`, or else the whole one of `size`.
fn board(size: Option<Size>, file: Option<&Path>) -> Result<Option<Board>> {
    Ok(file
        .map(|file| input::parse(Some(file), str::parse::<Board>))
        .transpose()?
        .or(size.map(Board::from)))
}

/// A cell of the board, as `R,C` or as a square.
fn cell(text: &str, size: Size) -> Result<Cell> {
    let Some(cell) = Notation::square(text.trim(), size) else {
        return Ok(size.check(text.parse()?)?);
    };
    ensure!(size.contains(cell), "square {text} is off the {size} board");
    Ok(cell)
}

/// Signs do not matter, since a leaper makes every reflection.
fn parse_jump(text: &str) -> Result<(u32, u32)> {
    let legs: Cell =
        text.replace('-', "").parse().ok().context("a jump is two whole numbers, A,B")?;
    Ok((legs.row, legs.col))
}

impl JumpArgs {
    /// The leaper, if any jump was given.
    fn given(&self) -> Result<Option<Leaper>> {
        let listed = (!self.jump.is_empty()).then(|| Leaper::new(self.jump.iter().copied()));
        Ok(self.length_squared.map(Leaper::of_length_squared).or(listed).transpose()?)
    }

    fn leaper(&self) -> Result<Leaper> {
        Ok(self.given()?.unwrap_or_else(Leaper::knight))
    }
}
