//! A line of play.

use super::{Puzzle, nth_move};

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
    /// Their cost in all.
    pub cost: u64,
}

impl Line {
    /// The line of no move.
    pub const fn from_start(start: usize) -> Self {
        Self { start, moves: Vec::new(), cost: 0 }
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
    /// The positions of that line, each with its moves.
    steps: Vec<(P::State, Vec<P::Move>)>,
}

impl<P: Puzzle> Walk<P> {
    pub(crate) fn new() -> Self {
        Self { last: Line::from_start(0), steps: Vec::new() }
    }

    pub(crate) fn moves_of(&mut self, puzzle: &P, line: &Line) -> Vec<P::Move> {
        let kept = if line.start == self.last.start { 1 + line.shared_with(&self.last) } else { 0 };
        self.steps.truncate(kept);
        for depth in self.steps.len()..line.moves.len() {
            let state = match self.steps.last() {
                Some((state, moves)) => puzzle.play(state, moves[line.moves[depth - 1] as usize]),
                None => puzzle.starts().into_iter().nth(line.start).expect(REPEATABLE),
            };
            let mut moves = Vec::new();
            puzzle.moves(&state, |mv| moves.push(mv));
            self.steps.push((state, moves));
        }
        self.last.start = line.start;
        self.last.moves.clone_from(&line.moves);
        line.moves.iter().zip(&self.steps).map(|(&mv, (_, moves))| moves[mv as usize]).collect()
    }
}
