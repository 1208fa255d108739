//! A swap as the engine's problem.

use std::ops::Deref;

use frogbit_engine::kernel::Kernel;
use frogbit_engine::solver::{Answer, Monitor, Question};
use frogbit_engine::{Heuristic, Problem, Puzzle, Report, Settings, Stop};

use crate::{Move, Swap, SwapView, puzzle};

impl Problem for Swap {
    type Move = Move;
    type Game = Vec<Move>;
    type View<'a> = SwapView<'a>;

    fn kernel<'a>(
        &'a self,
        heuristic: impl Heuristic<Self> + 'a,
        _: &Monitor,
    ) -> Result<Kernel<'a>, Stop> {
        Ok(puzzle::kernel(self, Box::new(heuristic)))
    }

    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = Move>> + Sync {
        Box::new(puzzle::of_any_size(self))
    }

    fn small_puzzle(&self) -> Option<impl Deref<Target: Puzzle<Move = Move>> + Sync> {
        puzzle::on_one_word(self).map(Box::new)
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Vec<Move>>>> {
        let is_for_game = matches!(
            question,
            Question::Game { max_length: None } | Question::Shortest { max_length: None }
        );
        is_for_game.then(|| crate::solve(self, settings).map(Answer::Game))
    }
}
