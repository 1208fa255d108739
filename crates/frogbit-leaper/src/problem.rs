//! Tours as the engine's problem.

use std::ops::Deref;

use frogbit_engine::kernel::Kernel;
use frogbit_engine::{
    Answer, Cell, Heuristic, Monitor, Outcome, Problem, Puzzle, Question, Report, RulesName,
    Settings, Stop,
};

use crate::{TourView, Tours, path};

impl Problem for Tours {
    type Move = Cell;
    type Game = Vec<Cell>;
    type View<'a> = TourView<'a>;

    fn kernel<'a>(
        &'a self,
        heuristic: impl Heuristic<Self> + 'a,
        _: &Monitor,
    ) -> Result<Kernel<'a>, Stop> {
        Ok(path::kernel(self, Box::new(heuristic)))
    }

    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = Cell>> + Sync {
        Box::new(path::of_any_size(self))
    }

    fn small_puzzle(&self) -> Option<impl Deref<Target: Puzzle<Move = Cell>> + Sync> {
        path::on_one_word(self).map(Box::new)
    }

    fn replay(&self, game: &[Cell]) -> Option<u64> {
        self.verify(game).ok().map(|()| game.len() as u64)
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Vec<Cell>>>> {
        Some(match question {
            Question::Count => crate::count(self, settings).map(Answer::Count),
            // All tours are equally long.
            _ => crate::tour(self, None, settings).map(|found| {
                Outcome::of(found.into_result(), question == Question::Shortest).into()
            }),
        })
    }

    fn rules_name(&self) -> RulesName<'_> {
        self.own_rules.name()
    }

    fn without_own_rules(&self) -> Option<Self> {
        (!self.own_rules.is_empty()).then(|| Self { own_rules: Default::default(), ..self.clone() })
    }
}
