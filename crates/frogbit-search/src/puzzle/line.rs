//! A line of play as the searches record it: each move by its place among the legal moves.

use std::ops::Range;

use super::{Puzzle, cost_after, has_unit_costs, nth_move};
use crate::{Reservation, Stop};

const REPEATABLE: &str = "a puzzle has the same starts and moves each time";

/// Some moves, and the start that they are played from.
///
/// A search knows a move only by its *number*: how many come before it in [`Puzzle::moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The place of the start among [`Puzzle::starts`].
    pub start: usize,
    /// The number of each move.
    pub moves: Vec<u32>,
    /// Their cost in all, or under another [`Objective`](super::Objective) their loss.
    pub cost: u64,
}

impl Line {
    /// The line of no move.
    pub const fn from_start(start: usize) -> Self {
        Self { start, moves: Vec::new(), cost: 0 }
    }

    /// The line of `puzzle` with this `start` and these `moves`.
    pub(crate) fn of<P: Puzzle>(puzzle: &P, start: usize, moves: Vec<u32>) -> Self {
        let mut cost = moves.len() as u64;
        if !has_unit_costs(puzzle) {
            let mut state = puzzle.starts().into_iter().nth(start).expect(REPEATABLE);
            cost = 0;
            for &number in &moves {
                let mv = nth_move(puzzle, &state, number).expect(REPEATABLE);
                (cost, state) = (cost_after(puzzle, cost, &state, mv), puzzle.play(&state, mv));
            }
        }
        Self { start, moves, cost }
    }

    /// How many of its first moves are those of `other`.
    pub fn shared_with(&self, other: &Self) -> usize {
        let pairs = self.moves.iter().zip(&other.moves);
        pairs.take_while(|(one, its)| one == its && self.start == other.start).count()
    }

    /// The moves of `puzzle` that it stands for.
    pub(crate) fn moves_of<P: Puzzle>(&self, puzzle: &P) -> Vec<P::Move> {
        let mut state = puzzle.starts().into_iter().nth(self.start).expect(REPEATABLE);
        let play = |&number| {
            let mv = nth_move(puzzle, &state, number).expect(REPEATABLE);
            state = puzzle.play(&state, mv);
            mv
        };
        self.moves.iter().map(play).collect()
    }
}

/// Finds the moves of one line after another. It keeps what a depth-first search would, and so takes
/// no longer than the search that found them.
pub(crate) struct Walk<P: Puzzle> {
    last: Line,
    /// The positions of that line, each with the places of its own among `moves`.
    steps: Vec<(P::State, Range<usize>)>,
    moves: Vec<P::Move>,
    memory: Reservation,
}

impl<P: Puzzle> Walk<P> {
    pub(crate) fn new(memory: Reservation) -> Self {
        Self { last: Line::from_start(0), steps: Vec::new(), moves: Vec::new(), memory }
    }

    pub(crate) fn moves_of(&mut self, puzzle: &P, line: &Line) -> Result<Vec<P::Move>, Stop> {
        let Self { last, steps, moves, memory } = self;
        steps.truncate(if line.start == last.start { 1 + line.shared_with(last) } else { 0 });
        moves.truncate(steps.last().map_or(0, |(_, own)| own.end));
        let step_bytes = size_of::<(P::State, Range<usize>)>() + puzzle.heap_bytes();
        let most_steps = steps.capacity().max(line.moves.len());
        memory.resize(most_steps * step_bytes + moves.capacity() * size_of::<P::Move>())?;
        for depth in steps.len()..line.moves.len() {
            let state = match steps.last() {
                Some((state, own)) => {
                    puzzle.play(state, moves[own.start + line.moves[depth - 1] as usize])
                }
                None => puzzle.starts().into_iter().nth(line.start).expect(REPEATABLE),
            };
            let first = moves.len();
            puzzle.moves(&state, |mv| moves.push(mv));
            steps.push((state, first..moves.len()));
        }
        last.start = line.start;
        last.moves.clone_from(&line.moves);
        let played = line.moves.iter().zip(&*steps);
        Ok(played.map(|(&number, (_, own))| moves[own.start + number as usize]).collect())
    }
}
