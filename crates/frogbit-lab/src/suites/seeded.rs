//! Suites that are drawn from a seed. Each has a hundred instances, all different.

use std::ops::RangeInclusive;

use frogbit::board::{Directions, Rect};
use frogbit::leaper::{Leaper, Tours};
use frogbit::paint::{self, Board, Colour, Game, Options, Position};
use frogbit::solver::Rng;
use frogbit::{Cell, Search, Size, Strategy};

use super::{blank, instance, size};
use crate::Instance;

const INSTANCES: usize = 100;

/// Random sizes and cells.
pub(crate) struct Draw(pub(crate) Rng);

impl Draw {
    pub(crate) fn among(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.below((range.end() - range.start() + 1) as usize) as u32
    }

    pub(crate) fn size(&mut self, sides: RangeInclusive<u32>) -> Size {
        size(self.among(sides.clone()), self.among(sides))
    }

    pub(crate) fn cell(&mut self, size: Size) -> Cell {
        size.cell(self.0.below(size.area()))
    }
}

fn suite<Q>(seed: u64, mut draw: impl FnMut(&mut Draw) -> Option<Instance<Q>>) -> Vec<Instance<Q>> {
    let (mut random, mut instances) = (Draw(Rng::new(seed)), Vec::<Instance<Q>>::new());
    while instances.len() < INSTANCES {
        instances.extend(
            draw(&mut random).filter(|new| instances.iter().all(|old| old.name != new.name)),
        );
    }
    instances
}

/// The position after so many random `moves` from a random start, unless the frog gets stuck.
pub(crate) fn played(draw: &mut Draw, size: Size, moves: u32) -> Option<Instance<Position>> {
    let start = draw.cell(size);
    let mut board = blank(size, start).problem.board().clone();
    let moves = (0..moves).map(|_| {
        let mut legal = board.legal_moves();
        legal.nth(draw.0.below(legal.len().max(1))).filter(|&mv| board.play(mv).is_ok())
    });
    instance(size, start, &moves.collect::<Option<Game>>()?).ok()
}

/// 9x9 after 8 random moves from a random start. Some cannot be won, but none is lost at first sight,
/// which would tell no heuristic from another.
pub fn mid_games(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        played(draw, size(9, 9), 8).filter(|new| {
            Search::new(&new.problem).threads(1).find(Strategy::Greedy).stats.nodes > 1
        })
    })
}

/// 12x12 to 20x20, after 10 to 25 random moves that leave the white cells in one piece.
pub fn large_mid_games(seed: u64) -> Vec<Instance<Position>> {
    randomly_played(seed, 12..=20)
}

/// The same on boards with sides of 30 to 200.
pub fn openings(seed: u64) -> Vec<Instance<Position>> {
    randomly_played(seed, 30..=200)
}

fn randomly_played(seed: u64, sides: RangeInclusive<u32>) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let (size, moves) = (draw.size(sides.clone()), draw.among(10..=25));
        played(draw, size, moves).filter(|new| {
            let white = new.problem.board().white();
            white.lowest().flood(&white, Directions::KING) == white
        })
    })
}

/// Blank boards of 2 to 64 by 2 to 5,000 cells, from any start.
pub fn blanks(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = size(draw.among(2..=64), draw.among(2..=5000));
        Some(blank(size, draw.cell(size)))
    })
}

/// Boards with sides of 30 to 200, and 1 to 5 red cells.
pub fn painted(seed: u64) -> Vec<Instance<Position>> {
    with_patches(seed, 5, |draw, board| {
        let cell = Some(draw.cell(board.size()))
            .filter(|&cell| board.colour(cell) == Some(Colour::White))?;
        board.paint(cell, Colour::Red);
        Some(format!(" red {cell}"))
    })
}

/// Boards with sides of 30 to 200, and 1 to 4 red or blue blocks of up to 6x6.
pub fn blocks(seed: u64) -> Vec<Instance<Position>> {
    with_patches(seed, 4, |draw, board| {
        let first = draw.cell(board.size());
        let (word, colour) = [("red", Colour::Red), ("blue", Colour::Blue)][draw.0.below(2)];
        let last = board.size().offset(first, (draw.0.below(6) as i32, draw.0.below(6) as i32))?;
        Rect { first, last }.cells().for_each(|cell| board.paint(cell, colour));
        Some(format!(" {word} {first} to {last}"))
    })
}

/// Large boards with 1 to `most` patches. `paint` draws one, and gives its part of the name.
fn with_patches(
    seed: u64,
    most: u32,
    paint: impl Fn(&mut Draw, &mut Board) -> Option<String>,
) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = draw.size(30..=200);
        let Instance { mut name, group, problem } = blank(size, draw.cell(size));
        let mut board = problem.board().clone();
        for _ in 0..draw.among(1..=most) {
            name += &paint(draw, &mut board)?;
        }
        Some(Instance { name, group, problem: board.into() })
    })
}

/// Boards with sides of 30 to 200, after any number of the moves that `solve` gives.
pub fn prefixes(seed: u64) -> Vec<Instance<Position>> {
    suite(seed, |draw| {
        let size = draw.size(30..=200);
        let start = draw.cell(size);
        let report = paint::solve(&blank(size, start).problem, &Options::default()).ok()?;
        let game = report.outcome.game()?;
        instance(size, start, &game[..draw.0.below(game.len())].to_vec().into()).ok()
    })
}

/// Open and closed tours of up to 200 cells, with one or two jumps of up to 4,4.
pub fn tours(seed: u64) -> Vec<Instance<Tours>> {
    suite(seed, |draw| {
        let size = Some(draw.size(3..=20)).filter(|size| size.area() <= 200)?;
        let jumps = (0..draw.among(1..=2)).map(|_| (draw.among(0..=4), draw.among(1..=4)));
        let open = Tours::new(&Leaper::new(jumps).ok()?, size).ok()?;
        let problem = if draw.among(0..=1) == 1 { open.closed() } else { open };
        Some(Instance { name: problem.to_string(), group: size.to_string(), problem })
    })
}
