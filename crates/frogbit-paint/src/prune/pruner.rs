//! The tests that prove a position lost, on whole planes, one position to a lane.

use frogbit_engine::board::{Bitboard, Directions, Geometry, Lanes, by_direction, each_direction};

use frogbit_engine::Stop;

use super::guarded::apart;
use super::{Constraints, Moves, Propagator, Rule, Rules, Timed};

/// A flood gives up after this many word updates, so that one node of a huge board stays short.
const FLOOD_WORK: usize = 1 << 18;

/// How often the rules feed one another. More rounds cost more time than the nodes that they save.
const ROUNDS: usize = 3;

/// What the pruner found, with one number in each lane.
pub(crate) struct Verdict<L> {
    /// Not zero if the position is lost.
    pub(crate) lost: L,
    /// The frog's legal moves, a bit for each direction.
    pub(crate) legal: L,
    /// Those of them that the rules could not exclude.
    pub(crate) promising: L,
    /// The number of white cells.
    pub(crate) white: L,
    /// The number of white cells that must be visited.
    pub(crate) must_visit: L,
    /// The number of pairs of a white cell and a direction with no white neighbour.
    pub(crate) perimeter: L,
    /// A lower bound on the moves, in any win, that redden no white cell.
    pub(crate) waste: L,
}

/// The rules, applied to as many positions as there are lanes.
pub(crate) struct Pruner<G: Geometry, L: Lanes>(Propagator<G, L>);

/// Finds the `blue` cells that can still block a move. The others might as well be red.
#[inline(always)]
pub(crate) fn find_blocking_cells<G: Timed, L: Lanes>(
    [white, blue, frog]: [&Bitboard<G, L>; 3],
    blocking: &mut Bitboard<G, L>,
) -> Result<(), Stop> {
    let sources = (white | frog).eval();
    each_direction!(direction => {
        white.geometry().check()?;
        let landings = (white & sources.lazy().shifted(direction)).eval();
        *blocking |= landings.lazy().shifted(direction);
    });
    *blocking &= blue;
    Ok(())
}

impl<G: Timed, L: Lanes> Pruner<G, L> {
    /// Applies `rules`. The frog's cell is among the `blue` ones. If `finish` is given, only games that
    /// end on its one cell win.
    #[inline(always)]
    pub(crate) fn judge(
        white: Bitboard<G, L>,
        blue: Bitboard<G, L>,
        frog: Bitboard<G, L>,
        rules: Rules,
        finish: Option<&Bitboard<G, L>>,
    ) -> Result<Verdict<L>, Stop> {
        let (zero, tails) = (white.zero(), white.cleared());
        let moves = Moves(by_direction!(_direction => {
            white.geometry().check()?;
            white.lazy().eval()
        }));
        let known = Constraints {
            white,
            blocked: blue,
            heads: frog,
            tails,
            ends: zero,
            in_view: !zero,
            moves,
        };
        Self(Propagator::new(known)).run(rules, finish)
    }

    #[inline(always)]
    fn run(&mut self, rules: Rules, finish: Option<&Bitboard<G, L>>) -> Result<Verdict<L>, Stop> {
        let (geometry, zero) = (self.0.known.white.geometry(), self.0.known.white.zero());
        self.0.begin()?;
        let legal = self.frog_moves()?;
        if let Some(finish) = finish {
            self.end_on(finish);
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
            || self.verdict(rules, legal),
        )
    }

    #[inline(always)]
    fn check(&self) -> Result<(), Stop> {
        self.0.known.white.geometry().check()
    }

    #[inline(always)]
    fn frog_moves(&self) -> Result<L, Stop> {
        let Constraints { heads: frog, moves, .. } = &self.0.known;
        apart(
            frog.geometry(),
            frog.zero(),
            #[inline(always)]
            || {
                let mut directions = frog.zero();
                each_direction!(direction => {
                    frog.geometry().check()?;
                    let is_possible = (frog & moves.sources(direction)).any();
                    directions = directions | directions.splat(1 << direction as u8).when(is_possible);
                });
                Ok(directions)
            },
        )
    }

    #[inline(always)]
    fn end_on(&mut self, finish: &Bitboard<G, L>) {
        let Propagator { known, lost } = &mut self.0;
        *lost = *lost | (finish - &known.white - &known.heads).any();
        known.blocked |= finish;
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
    fn verdict(&mut self, rules: Rules, legal: L) -> Result<Verdict<L>, Stop> {
        let Constraints { white: cells, blocked, .. } = &self.0.known;
        let (white, mut pairs) = (cells.count(), cells.zero());
        each_direction!(direction => {
            self.check()?;
            pairs = pairs + (cells & cells.lazy().shifted(direction)).count();
        }; A B C D);
        let promising = self.frog_moves()?;
        Ok(Verdict {
            lost: self.0.lost | white.unless(promising),
            legal,
            promising,
            white,
            must_visit: (cells & blocked).count(),
            perimeter: white.up_by(3) - pairs - pairs,
            waste: if rules.contains(Rule::Waste) {
                self.0.drop_wasted_moves()?;
                self.0.waste().among([!0; 2])
            } else {
                white.splat(0)
            },
        })
    }
}
