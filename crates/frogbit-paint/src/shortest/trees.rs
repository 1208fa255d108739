//! The parts of the search for a shortest game that need no full sweep: beams for better games, and the corners and
//! deepening for bounds.

use frogbit_engine::Undecided::{GaveUp, Stopped};
use frogbit_engine::solver::{Effort, Incumbent, Widening};
use frogbit_engine::{Attempt, Outcome, Run, Stop, Strategy};

use super::record::Record;
use crate::exact::{SMALL_SHARE, WITHIN_REACH};
use crate::solve::WARNSDORFF;
use crate::{Compact, Game, Named};

/// The beams of one round, each with the most white cells on which it takes the last and widest beam. Less weight on the perimeter
/// gives shorter games, but needs a wider beam not to die out, and a large board cannot afford that.
const PORTFOLIO: [(Compact, usize); 4] = [
    (Compact { perimeter: 0.08, must_visit: 0.25 }, 500),
    (Compact { perimeter: 0.1, must_visit: 0.5 }, 700),
    (Compact { perimeter: 0.15, must_visit: 0.25 }, 1500),
    (Compact { perimeter: 0.25, must_visit: 0.5 }, usize::MAX),
];
const FIRST_WIDTH: usize = 16;
/// On fewer white cells, deepening proves more than the corners do.
const SUITS_CORNERS: usize = 100;
/// The states that the corners get for each node of the beams.
const CORNER_STATES_A_NODE: u64 = 4;
/// Where a proof is within reach, deepening gets several nodes for each of the beams', and from its first turn enough to decide a
/// board of 7x7.
const DEEPENING_SHARE: u64 = 8;
const LEAST_DEEPENING: u64 = 1 << 19;

/// What goes on between the rounds of beams.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Between {
    Nothing,
    /// The corners and deepening raise the bound.
    Proofs,
}

struct Improving<'r, 'a>(&'r mut Record<'a>, Between);

impl Incumbent<Game> for Improving<'_, '_> {
    fn value(&self) -> Option<i64> {
        self.0.best.as_ref().map(|game| game.len() as i64)
    }

    fn improve(&mut self, game: Game, _: i64) {
        self.0.offer(game);
    }

    fn prove(&mut self, Effort { nodes, .. }: Effort) -> Attempt<()> {
        let Self(record, between) = self;
        if *between == Between::Proofs {
            record.raise_bound(nodes.saturating_mul(CORNER_STATES_A_NODE));
            let share = match record.position.board().white_count() {
                ..=WITHIN_REACH => nodes.saturating_mul(DEEPENING_SHARE).max(LEAST_DEEPENING),
                _ => nodes / SMALL_SHARE,
            };
            // A limit of the whole run that stops this is met again by the beams.
            let _ = record.deepen(&record.run.alone().slice(share));
        }
        if record.is_settled() { Ok(()) } else { Err(GaveUp) }
    }
}

impl Record<'_> {
    /// Those of a round, with that of the last beam first.
    fn heuristics(&self) -> Vec<Named> {
        let mut portfolio = PORTFOLIO;
        portfolio.sort_by_key(|&(_, most)| most < self.position.board().white_count());
        let portfolio = portfolio.map(|(weights, _)| Named::Compact(weights));
        self.options.heuristic.map_or(portfolio.to_vec(), |named| vec![named])
    }

    /// Runs ever wider beams, up to the `widest`, or until nothing is left to find.
    pub(super) fn widen(
        &mut self,
        widest: Option<usize>,
        between: Between,
        run: &Run,
    ) -> Result<(), Stop> {
        if self.is_settled() {
            return Ok(());
        }
        let heuristics = self.heuristics();
        let widening = Widening {
            max_length: self.options.max_length,
            first_width: Some(FIRST_WIDTH),
            widest,
            ..Widening::default()
        };
        match run.widen(self.position, &heuristics, widening, &mut Improving(self, between)) {
            Ok(()) if !self.is_settled() => self.note(Outcome::Unsolvable, self.ceiling()),
            Ok(()) | Err(GaveUp) => Ok(()),
            Err(Stopped(stop)) => Err(stop),
        }
    }

    /// Spends some `states` on the corners. A limit that they meet is met again by what comes next.
    pub(super) fn raise_bound(&mut self, states: u64) {
        if self.position.board().white_count() >= SUITS_CORNERS && !self.is_settled() {
            let _ = self.corners.raise(self.position, &self.run.slice(states));
            self.run.monitor().proved(self.corners.bound(self.position));
        }
    }

    pub(super) fn deepen(&mut self, run: &Run) -> Result<(), Stop> {
        if self.is_settled() {
            return Ok(());
        }
        let (heuristic, ceiling) = (self.options.heuristic.unwrap_or(WARNSDORFF), self.ceiling());
        self.note(run.find(self.position, &heuristic, Strategy::Deepening, ceiling), ceiling)
    }
}
