//! A pond as the engine searches it.

use frogbit_engine::heuristics::FixedOrder;
use frogbit_engine::solver::{Answer, Question};
use frogbit_engine::{Outcome, Puzzle, Report, Run, Settings, Strategy};

use crate::Pond;

impl Puzzle for Pond {
    type State = u32;
    type Move = u32;
    const REPEATS: bool = false;

    fn start(&self) -> u32 {
        self.distance()
    }

    fn is_goal(&self, &left: &u32) -> bool {
        left == 0
    }

    fn moves(&self, &left: &u32, visit: impl FnMut(u32)) {
        self.hops_from(left).for_each(visit);
    }

    fn play(&self, left: &u32, hop: u32) -> u32 {
        left - hop
    }

    fn key(&self, &left: &u32) -> impl AsRef<[u64]> {
        [left.into()]
    }

    fn own_answer(
        &self,
        question: Question,
        settings: &Settings,
    ) -> Option<Report<Answer<Vec<u32>>>> {
        match question {
            Question::Game { max_length } | Question::Shortest { max_length } => {
                Some(self.fewest_hops(max_length, settings).map(Answer::Game))
            }
            Question::Count => Some(self.count(settings).map(Answer::Count)),
            _ => None,
        }
    }
}

impl Pond {
    fn fewest_hops(&self, most: Option<usize>, settings: &Settings) -> Report<Outcome<Vec<u32>>> {
        let run = Run::start(settings).alone();
        if self.distance() > 0 && self.longest_hop() == self.distance() && most != Some(0) {
            run.monitor().proved(1);
            let game = vec![self.distance()];
            return run.report(Outcome::Solved { game, proven: true }).with_unit_cost();
        }
        // Routes of many lengths meet on each pad, and A* goes on from it only once.
        run.report(run.find(self, &FixedOrder, Strategy::AStar, most))
    }
}
