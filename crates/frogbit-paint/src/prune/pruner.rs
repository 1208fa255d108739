//! The tests that prove a position lost, on whole planes, one position to a lane.

use frogbit_engine::board::{Bitboard, Directions, Geometry, Lanes, each_direction};

use frogbit_engine::Stop;

use super::guarded::{apart, shared_by_one_lane};
use super::{Constraints, Moves, Propagator, Rule, Rules, Timed};

/// A flood gives up after this many word updates, so that one node of a huge board stays short.
const FLOOD_WORK: usize = 1 << 18;

/// How often the rules feed one another. More rounds cost more time than the nodes that they save.
const ROUNDS: usize = 3;

/// What the pruner found, with one number in each lane.
pub(crate) struct Verdict<L> {
    /// Not zero if the position is lost.
    pub(crate) lost: L,
    /// The frog's moves that the rules could not exclude, a bit for each direction.
    pub(crate) promising: L,
    /// The number of white cells that must be visited.
    pub(crate) must_visit: L,
    /// A lower bound on the moves left.
    pub(crate) bound: L,
}

/// The rules, applied to as many positions as there are lanes.
pub(crate) struct Pruner<G: Geometry, L: Lanes>(Propagator<G, L>);

impl<G: Timed, L: Lanes> Pruner<G, L> {
    /// The frog's cell is among the `blocked` ones. A win makes none but these `moves`.
    #[inline(always)]
    pub(crate) fn new(
        white: Bitboard<G, L>,
        blocked: Bitboard<G, L>,
        frog: Bitboard<G, L>,
        moves: Moves<G, L>,
    ) -> Self {
        let (zero, tails) = (white.zero(), white.cleared());
        let known =
            Constraints { white, blocked, heads: frog, tails, ends: zero, in_view: !zero, moves };
        Self(Propagator::new(known))
    }

    /// What it has deduced.
    #[inline(always)]
    pub(crate) fn known(&self) -> &Constraints<G, L> {
        &self.0.known
    }

    /// Applies `rules`. If `finish` is given, only games that end on the cell in that bit win.
    #[inline(always)]
    pub(crate) fn judge(
        &mut self,
        rules: Rules,
        finish: Option<usize>,
    ) -> Result<Verdict<L>, Stop> {
        shared_by_one_lane(
            self.0.lost,
            #[inline(always)]
            || self.run(rules, finish),
        )
    }

    #[inline(always)]
    fn run(&mut self, rules: Rules, finish: Option<usize>) -> Result<Verdict<L>, Stop> {
        let (geometry, zero) = (self.0.known.white.geometry(), self.0.known.white.zero());
        self.0.begin()?;
        if let Some(bit) = finish {
            self.end_on(&Bitboard::single(geometry, zero.splat(bit as u64)));
        }
        if rules.contains(Rule::Islands) {
            self.check_islands();
        }
        let narrows = rules.contains(Rule::Reach)
            | rules.contains(Rule::DeadEnds)
            | rules.contains(Rule::Forced);
        for round in 0..ROUNDS {
            if !narrows || self.0.lost.nonzero_lanes() == L::COUNT {
                break;
            }
            if round + 1 == ROUNDS && rules.contains(Rule::Reach) {
                apart(
                    geometry,
                    zero,
                    #[inline(always)]
                    || self.keep_reachable(),
                )?;
            }
            self.check()?;
            apart(
                geometry,
                zero,
                #[inline(always)]
                || self.0.narrow(rules),
            )?;
        }
        apart(
            geometry,
            zero,
            #[inline(always)]
            || self.verdict(rules),
        )
    }

    #[inline(always)]
    fn check(&self) -> Result<(), Stop> {
        self.0.known.white.geometry().check()
    }

    #[inline(always)]
    fn frog_moves(&self) -> Result<L, Stop> {
        let Constraints { heads: frog, moves, .. } = &self.0.known;
        let mut directions = frog.zero();
        each_direction!(direction => {
            self.check()?;
            let is_possible = (frog & moves.sources(direction)).any();
            directions = directions | directions.splat(1 << direction as u8).when(is_possible);
        });
        Ok(directions)
    }

    #[inline(always)]
    fn end_on(&mut self, finish: &Bitboard<G, L>) {
        let Propagator { known, lost } = &mut self.0;
        *lost = *lost | (finish - &known.white - &known.heads).any();
        known.blocked |= finish & &known.white;
        each_direction!(direction => {
            known.moves.0[direction as usize] -= finish.lazy().shifted(direction) | finish.lazy().shifted(direction.reversed());
        });
    }

    /// The frog only steps on white cells and reddens their neighbours, so it can never reach a
    /// second island of white.
    #[inline(always)]
    fn check_islands(&mut self) {
        let white = &self.0.known.white;
        let mut island = white.lowest();
        let gave_up = island.flood_onto(Directions::KING, |_| white, self.flood_passes());
        self.0.lost = self.0.lost | (white - &island).any().unless(gave_up);
    }

    /// Drops the moves that no chain of possible moves leads to.
    #[inline(always)]
    fn keep_reachable(&mut self) -> Result<(), Stop> {
        let Constraints { heads: frog, moves, .. } = &self.0.known;
        let mut reached = frog.lazy().eval();
        let gave_up = reached.flood_onto(
            Directions::KING,
            |direction| &moves.0[direction],
            self.flood_passes(),
        );
        reached |= (!frog).when(gave_up);
        self.0.restrict(&reached, &reached)
    }

    #[inline(always)]
    fn flood_passes(&self) -> usize {
        (FLOOD_WORK / self.0.known.white.words().len()).max(1)
    }

    #[inline(always)]
    fn verdict(&mut self, rules: Rules) -> Result<Verdict<L>, Stop> {
        let Constraints { white, blocked, .. } = &self.0.known;
        let (mut cells, must_visit) = (white.count(), (white & blocked).count());
        let promising = self.frog_moves()?;
        let lost = self.0.lost | cells.unless(promising);
        if rules.contains(Rule::Waste) {
            self.0.drop_wasted_moves()?;
            cells = cells + self.0.waste().among([!0; 2]);
        }
        // A move paints two cells unless it is wasted, and visits one.
        let bound = (cells + 1).down_by(1).greater(must_visit);
        Ok(Verdict { lost, promising, must_visit, bound })
    }
}
