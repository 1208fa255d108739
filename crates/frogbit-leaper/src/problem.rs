//! Offering tours to the engine's general searches, and to the lab.

use std::ops::Deref;

use frogbit_engine::kernel::{Graph, Kernel};
use frogbit_engine::solver::{Answer, Monitor, Question, RulesName};
use frogbit_engine::{Cell, Heuristic, Outcome, Problem, Puzzle, Report, Settings, Stop};

use crate::{TourView, Tours, path};

impl Problem for Tours {
    type Move = Cell;
    type Game = Vec<Cell>;
    type View<'a> = TourView<'a>;

    /// Its transpositions lie close together, so a depth-first count finds them in far less memory.
    const COUNTS_IN_LAYERS: bool = false;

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

    fn graph(&self, max_length: Option<usize>) -> Graph<'_> {
        match path::on_one_word(self) {
            Some(small) => Graph::new(Box::new(small), max_length),
            None => Graph::new(self.puzzle(), max_length),
        }
    }

    fn replay(&self, game: &[Cell]) -> Option<u64> {
        self.verify(game).ok().map(|()| game.len() as u64)
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Vec<Cell>>>> {
        // All tours are equally long.
        let cells = self.board().len();
        let fits = |max_length: Option<usize>| max_length.is_none_or(|most| cells <= most);
        Some(match question {
            Question::Game { max_length } if fits(max_length) => {
                crate::tour(self, None, settings).map(Answer::Game)
            }
            Question::Shortest { max_length } if fits(max_length) => {
                let mut report = crate::tour(self, None, settings);
                if let Outcome::Solved { proven, .. } = &mut report.outcome {
                    (*proven, report.bound) = (true, Some(cells));
                }
                report.map(Answer::Game)
            }
            Question::Count => crate::count(self, settings).map(Answer::Count),
            _ => return None,
        })
    }

    fn rules_name(&self) -> RulesName<'_> {
        self.own_rules.name()
    }

    fn without_own_rules(&self) -> Option<Self> {
        (!self.own_rules.is_empty()).then(|| Self { own_rules: Default::default(), ..self.clone() })
    }
}
