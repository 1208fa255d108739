//! Turning the move numbers that a search returns into a game of directions.

use frogbit_engine::board::Direction;
use frogbit_engine::kernel::Line;

use super::{Board, Game};

/// One board that follows line after line, taking back only the moves in which they differ. It plays a move
/// far sooner than a kernel, which would also prune.
pub(crate) struct Replay {
    board: Board,
    last: Line,
    /// Each move of the last line, and whether it reddened a white cell.
    moves: Vec<(Direction, bool)>,
}

impl Replay {
    pub(crate) fn new(start: &Board) -> Self {
        Self { board: start.clone(), last: Line::from_start(0), moves: Vec::new() }
    }

    pub(crate) fn game(&mut self, line: &Line) -> Game {
        let Self { board, last, moves } = self;
        let shared = line.shared_with(last);
        moves.drain(shared..).rev().for_each(|(mv, reddened)| board.take_back(mv, reddened));
        for &number in &line.moves[shared..] {
            let mv = board.legal_moves().nth(number as usize).expect("a line has legal moves");
            let white = board.white_count();
            board.play(mv).expect("it is legal");
            moves.push((mv, board.white_count() + 2 == white));
        }
        last.moves.clone_from(&line.moves);
        moves.iter().map(|&(mv, _)| mv).collect()
    }
}

impl Game {
    /// The line that stands for this game, which must be legal from `start`.
    pub(crate) fn line(&self, start: &Board) -> Line {
        let mut board = start.clone();
        let number = |&mv: &Direction| {
            let number = board.legal_moves().count_before(mv);
            board.play(mv).expect("a game has legal moves");
            number
        };
        Line { start: 0, moves: self.iter().map(number).collect(), cost: self.len() as u64 }
    }
}
