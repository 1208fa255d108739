//! Offering a swap to the engine's general searches, and to the lab.

use std::ops::Deref;

use frogbit_engine::kernel::{Graph, Kernel, count_games};
use frogbit_engine::solver::{Answer, Monitor, Question, Threads};
use frogbit_engine::{BigUint, Heuristic, Problem, Puzzle, Report, Settings, Stop, Total};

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

    fn graph(&self, max_length: Option<usize>) -> Graph<'_> {
        match puzzle::on_one_word(self) {
            Some(small) => Graph::new(Box::new(small), max_length),
            None => Graph::new(self.puzzle(), max_length),
        }
    }

    /// Few programs count every game of a swap, and this leaves it to them to compile.
    #[inline]
    fn count_in_layers(&self, threads: &dyn Threads, monitor: &Monitor) -> Total<Option<BigUint>> {
        match puzzle::on_one_word(self) {
            Some(small) => count_games(&small, threads, monitor),
            None => count_games(&*self.puzzle(), threads, monitor),
        }
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Vec<Move>>>> {
        let is_for_game = matches!(
            question,
            Question::Game { max_length: None } | Question::Shortest { max_length: None }
        );
        is_for_game.then(|| crate::solve(self, settings).map(Answer::Game))
    }
}
