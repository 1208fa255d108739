//! Offering a position to the engine's general searches, and to the lab.

use std::ops::Deref;

use frogbit_engine::board::{Direction, Words};
use frogbit_engine::kernel::{Graph, Kernel, Line};
use frogbit_engine::solver::{Answer, Monitor, Question, Reservation, RulesName};
use frogbit_engine::{Heuristic, Outcome, Problem, Puzzle, Report, Run, Settings, Stop};

use crate::rules::Replay;
use crate::{Error, Game, Options, Position, PositionView, kernel};

impl Problem for Position {
    type Move = Direction;
    type Game = Game;
    type View<'a> = PositionView<'a>;

    /// Its transpositions lie close together, so a depth-first count finds them in far less memory.
    const COUNTS_IN_LAYERS: bool = false;

    fn kernel<'a>(
        &'a self,
        heuristic: impl Heuristic<Self> + 'a,
        monitor: &Monitor,
    ) -> Result<Kernel<'a>, Stop> {
        kernel::for_search(self, Box::new(heuristic), monitor)
    }

    fn puzzle(&self) -> impl Deref<Target: Puzzle<Move = Direction>> + Sync {
        Box::new(kernel::of_any_size(self))
    }

    fn graph(&self, max_length: Option<usize>) -> Graph<'_> {
        match self.on_planes::<Words<2>>() {
            Some(small) => Graph::new(Box::new(small), max_length),
            None => Graph::new(self.puzzle(), max_length),
        }
    }

    fn perft_kernel(&self, monitor: &Monitor) -> Result<Kernel<'_>, Stop> {
        kernel::for_perft(self, monitor)
    }

    fn game(&self, line: &Line) -> Game {
        Replay::new(self.board()).game(line)
    }

    fn games(&self, _: Reservation) -> impl FnMut(&Line) -> Result<Game, Stop> {
        let mut replay = Replay::new(self.board());
        move |line| Ok(replay.game(line))
    }

    fn replay(&self, game: &[Direction]) -> Option<u64> {
        self.verify(game).ok().map(|()| game.len() as u64)
    }

    fn answer(&self, question: Question, settings: &Settings) -> Option<Report<Answer<Game>>> {
        let options =
            |max_length| Options { max_length, settings: settings.clone(), ..Options::default() };
        // A generic search would only trust the same bound again.
        let false_bound =
            || Run::start(settings).report(Outcome::Stopped { reason: Stop::FalseBound });
        Some(match question {
            Question::Game { max_length: None } => {
                crate::solve(self, &options(None)).ok()?.map(Answer::Game)
            }
            Question::Shortest { max_length } => {
                match crate::shortest(self, &options(max_length)) {
                    Err(Error::FalseBound) => false_bound(),
                    report => report.ok()?,
                }
                .map(Answer::Game)
            }
            Question::Longest { max_length: None } => match crate::longest(self, &options(None)) {
                Err(Error::FalseBound) => false_bound(),
                report => report.ok()?,
            }
            .map(Answer::Game),
            Question::Count => crate::count(self, &options(None)).ok()?.map(Answer::Count),
            _ => return None,
        })
    }

    fn rules_name(&self) -> RulesName<'_> {
        self.own_rules.name()
    }

    fn without_own_rules(&self) -> Option<Self> {
        (!self.own_rules.is_empty()).then(|| {
            let mut plain = self.clone();
            plain.own_rules = Default::default();
            plain
        })
    }
}
