//! Times Hidato and Numbrix: the search for the solution, and the count that shows it to be the only one.
//!
//! Each puzzle is a random tour, from which clues are taken away in random order while the solution stays unique.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use frogbit::leaper::{Board, Clue, Leaper, Tours, count, tour};
use frogbit::solver::Rng;
use frogbit::{Cell, Settings, Size};

const PUZZLES: u64 = 20;
/// A clue stays if the count without it takes more nodes than this. The solutions may then be millions.
const NODES_OF_A_TRIAL: u64 = 1 << 22;

fn main() -> Result<()> {
    let settings = Settings { threads: Some(1), ..Settings::default() };
    for (name, jumps) in [("Hidato", &[(0, 1), (1, 1)][..]), ("Numbrix", &[(0, 1)])] {
        let leaper = Leaper::new(jumps.iter().copied())?;
        for (side, least_percent) in [(9, 35), (12, 35), (9, 0), (12, 0)] {
            let (size, mut times, mut clues) = (Size::square(side)?, Vec::new(), 0);
            for seed in 0..PUZZLES {
                let least = size.area() * least_percent / 100;
                let tours = puzzle(&leaper, size, least, &mut Rng::new(seed), &settings)?;
                clues += tours.board().clues().len();
                times.push(time(&tours, &settings)?);
            }
            times.sort();
            let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
            let clues = clues / times.len();
            println!("{name} {size}, {clues} clues: median {median:.1?}, slowest {slowest:.1?}");
        }
    }
    Ok(())
}

fn time(tours: &Tours, settings: &Settings) -> Result<Duration> {
    let began = Instant::now();
    let (found, ways) = (tour(tours, None, settings), count(tours, settings));
    let elapsed = began.elapsed();
    tours.verify(found.outcome.game().context("no solution")?)?;
    ensure!(ways.outcome? == 1u8.into(), "the solution is not unique");
    Ok(elapsed)
}

/// A puzzle with one solution, and as few clues as it can have, but at `least` so many. Its first and last numbers are given.
fn puzzle(
    leaper: &Leaper,
    size: Size,
    least: usize,
    rng: &mut Rng,
    settings: &Settings,
) -> Result<Tours> {
    let cells = random_tour(leaper, size, rng, settings)?;
    let mut clues = Vec::from_iter((1..).zip(cells).map(|(number, cell)| Clue { number, cell }));
    let with =
        |clues: &[Clue]| Tours::on(leaper, Board::from(size).with_clues(clues.iter().copied())?);
    let mut untried = clues[1..clues.len() - 1].to_vec();
    let mut trial = settings.clone();
    trial.limits.nodes = Some(NODES_OF_A_TRIAL);
    while !untried.is_empty() && clues.len() > least {
        let dropped = untried.swap_remove(rng.below(untried.len()));
        let fewer = Vec::from_iter(clues.iter().copied().filter(|&clue| clue != dropped));
        if count(&with(&fewer)?, &trial).outcome == Ok(1u8.into()) {
            clues = fewer;
        }
    }
    Ok(with(&clues)?)
}

/// The backbite walk: a tour's head is joined to a neighbour, and the loop that this makes is opened, again and again.
fn random_tour(
    leaper: &Leaper,
    size: Size,
    rng: &mut Rng,
    settings: &Settings,
) -> Result<Vec<Cell>> {
    let first = tour(&Tours::new(leaper, size)?, None, settings).outcome;
    let (mut cells, steps) = (first.game().context("no tour")?.clone(), leaper.steps());
    for _ in 0..200 * cells.len() {
        let next = size.offset(cells[0], steps[rng.below(steps.len())]);
        // A step off the board turns the whole tour round, so that both ends wander.
        let place = cells.iter().position(|&cell| Some(cell) == next).unwrap_or(cells.len());
        cells[..place].reverse();
    }
    Ok(cells)
}
