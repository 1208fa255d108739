//! The `swap` command, which solves the frog swap and counts its shortest solutions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use clap::Args;
use frogbit::swap::{self, Move, Spot, Swap};
use frogbit::{Cpu, Outcome};

use crate::answer::{Answer, Status};
use crate::input;
use crate::out::{PictureArgs, PictureFile};
use crate::search::SearchArgs;

/// A larger board's positions are left out of the list of moves, and its runs out of the summary.
const SHOWN_CELLS: usize = 64;

#[derive(Args)]
pub(crate) struct Command {
    /// The red frogs, on the left
    #[arg(required_unless_present = "board", requires = "blue")]
    red: Option<u32>,
    /// The blue frogs, on the right
    blue: Option<u32>,
    /// The gaps between them
    #[arg(long, value_name = "G", default_value_t = 1)]
    gaps: u32,
    /// Give the least moves for every number of frogs up to RED and BLUE
    #[arg(long, conflicts_with_all = ["count", "out"])]
    table: bool,
    /// A grid of 'R', 'B', '.' for a gap and '#' for no cell, in place of RED and BLUE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["red", "gaps", "table"])]
    board: Option<PathBuf>,
    /// Frogs may also move backward
    #[arg(long)]
    backward: bool,
    /// Frogs may also jump their own colour
    #[arg(long)]
    jump_own: bool,
    /// Count the shortest solutions
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    search: SearchArgs,
}

const NO_SOLUTION: &str = "no moves make the frogs change places";

impl Command {
    pub(crate) fn run(self) -> Result<Answer> {
        let swap = self.with_rules(match self.red.zip(self.blue) {
            Some((red, blue)) if self.table => return self.table(red, blue),
            Some((red, blue)) => Swap::line(red, blue, self.gaps)?,
            None => input::parse(self.board.as_deref(), str::parse::<Swap>)?,
        });
        let picture_file = self.picture.prepare(|_| frogbit_draw::swap::check(&swap))?;
        if self.count {
            let report = self.search.run(0, |settings| swap::count(&swap, &settings))?;
            let answer = report.outcome.map_or_else(Answer::stopped, |shortest| {
                let answer = Answer::count(Ok(shortest.count));
                match shortest.game {
                    Some(moves) => describe(answer, &Rc::new((swap, moves)), picture_file),
                    None => answer.summary(NO_SOLUTION),
                }
            });
            return Ok(answer.cost(report.stats, Cpu::Portable));
        }
        let report = self.search.run(0, |settings| swap::solve(&swap, &settings))?;
        let answer = match report.outcome {
            Outcome::Solved { game, .. } => {
                let solved = Rc::new((swap, game));
                describe(Answer::new(Status::Solved), &solved, picture_file)
                    .stream(move |out| write_steps(out, &solved.0, &solved.1))
            }
            Outcome::Unsolvable => Answer::unsolvable(NO_SOLUTION),
            Outcome::Stopped { reason } => Answer::stopped(reason),
        };
        Ok(answer.cost(report.stats, Cpu::Portable))
    }

    fn with_rules(&self, swap: Swap) -> Swap {
        swap.backward(self.backward).jump_own(self.jump_own)
    }

    fn table(&self, red: u32, blue: u32) -> Result<Answer> {
        let report = self.search.run(0, |settings| {
            swap::table((red, blue, self.gaps), |swap| self.with_rules(swap), &settings)
        })??;
        let answer = report.outcome.map(Rc::new).map_or_else(Answer::stopped, |rows| {
            let width = rows.iter().flatten().max().unwrap_or(&0).to_string().len() + 1;
            Answer::new(Status::Complete).with("table", rows.clone()).stream(move |out| {
                let header = ("R\\B".to_owned(), &(1..=blue).collect());
                std::iter::once(header)
                    .chain((1..).map(|red| red.to_string()).zip(rows.iter()))
                    .try_for_each(|(label, row)| {
                        write!(out, "{label:>5}")?;
                        row.iter().try_for_each(|moves| write!(out, " {moves:width$}"))?;
                        writeln!(out)
                    })
            })
        });
        Ok(answer.cost(report.stats, Cpu::Portable))
    }
}

/// The `moves` key.
struct Moves(Rc<(Swap, Vec<Move>)>);

impl serde::Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.1.iter().map(|mv| [mv.from, mv.to]))
    }
}

/// Adds a shortest solution to `answer`, once the checker has replayed it.
fn describe(answer: Answer, solved: &Rc<(Swap, Vec<Move>)>, picture_file: PictureFile) -> Answer {
    let ((swap, moves), mut runs, mut jumps) = (&**solved, String::new(), 0);
    let replayed = swap.replay(moves, |mv, frog, _| {
        jumps += usize::from(swap.is_jump(mv));
        runs.extend((!runs.is_empty() && !runs.ends_with(frog.symbol())).then_some(' '));
        runs.push(frog.symbol());
    });
    if let Err(flaw) = replayed {
        panic!("the search gave moves that do not solve the board: {flaw}");
    }
    let (length, slides) = (moves.len(), moves.len() - jumps);
    let mut answer = answer
        .summary(format!("{length} moves, proven shortest: {jumps} jumps and {slides} slides"));
    if swap.spots().len() <= SHOWN_CELLS {
        answer = answer.summary(format!("colours: {runs}"));
    }
    let answer = answer
        .with("moves", Moves(solved.clone()))
        .with("length", length)
        .with("proven", true)
        .with("bound", length);
    let (answer, solved) =
        (answer.with("jumps", jumps).with("slides", slides).with("runs", runs), solved.clone());
    picture_file
        .add(answer, move |format| frogbit_draw::swap::solution(&solved.0, &solved.1, format))
}

/// One line for each move, which on a small board begins with the position after it.
fn write_steps(out: &mut dyn Write, swap: &Swap, moves: &[Move]) -> io::Result<()> {
    let is_shown = swap.spots().len() <= SHOWN_CELLS;
    let picture = |spots: &[Spot]| {
        let rows = spots
            .chunks(swap.size().cols() as usize)
            .map(|row| row.iter().map(|spot| spot.symbol()).collect());
        if is_shown { rows.collect::<Vec<String>>().join("/") + "  " } else { String::new() }
    };
    let mut written =
        if is_shown { writeln!(out, "{}start", picture(swap.spots())) } else { Ok(()) };
    let _ = swap.replay(moves, |mv @ Move { from, to }, frog, spots| {
        let verb = if swap.is_jump(mv) { "jumps" } else { "slides" };
        if written.is_ok() {
            written = writeln!(out, "{}{} {verb} {from} to {to}", picture(spots), frog.symbol());
        }
    });
    written
}
