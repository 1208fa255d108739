//! Running all the pruning rules on whole bitboards, with a different position in each vector lane.

use frogbit_engine::Stop;
use frogbit_engine::board::{Bitboard, Geometry, Lanes, each_direction};

use super::floods::{Flooded, Floods};
use super::guarded::{apart, inherits, shared_by_one_lane};
use super::{Constraints, Moves, Propagator, Rule, Rules, Timed};

/// How often the rules feed one another, from nothing and from what a parent knew. More rounds cost more
/// time than the nodes that they save.
const FRESH_ROUNDS: usize = 3;
const INHERITED_ROUNDS: usize = 2;

/// What the pruner is to do.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub(crate) rules: Rules,
    /// If given, only games that end on the cell in this bit win.
    pub(crate) finish: Option<usize>,
    /// Whether the white cells were in one piece before the last move.
    pub(crate) was_whole: bool,
    /// Whether it begins from what was deduced of each position's parent.
    pub(crate) inherits: bool,
    /// If given, only games of at most so many more moves matter.
    pub(crate) moves_left: Option<u64>,
    /// Whether the bound is to count the waste that is known after the last round.
    pub(crate) wants_bound: bool,
}

/// What the pruner found, with one number in each lane.
pub(crate) struct Verdict<L> {
    /// Not zero if the position is lost.
    pub(crate) lost: L,
    /// Not zero if something was deduced from the moves left. All the rest then holds only within those.
    pub(crate) is_cut: L,
    /// The frog's moves that the rules could not exclude, a bit for each direction.
    pub(crate) promising: L,
    /// The number of white cells that must be visited.
    pub(crate) must_visit: L,
    /// A lower bound on the moves left.
    pub(crate) bound: L,
}

/// The rules, applied to as many positions as there are lanes.
pub(crate) struct Pruner<G: Geometry, L: Lanes> {
    propagator: Propagator<G, L>,
    is_cut: L,
    /// A lower bound on the wasted moves of a win.
    waste: L,
}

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
        Self { propagator: Propagator::new(known), is_cut: zero, waste: zero }
    }

    /// What it has deduced.
    #[inline(always)]
    pub(crate) fn known(&self) -> &Constraints<G, L> {
        &self.propagator.known
    }

    /// Applies the rules.
    #[inline(always)]
    pub(crate) fn judge(&mut self, brief: &Brief) -> Result<Verdict<L>, Stop> {
        shared_by_one_lane(
            self.waste,
            #[inline(always)]
            || self.run(brief),
        )
    }

    #[inline(always)]
    fn run(&mut self, brief: &Brief) -> Result<Verdict<L>, Stop> {
        let (geometry, zero) = (self.known().white.geometry(), self.known().white.zero());
        let rules = brief.rules;
        self.propagator.begin()?;
        if let Some(bit) = brief.finish {
            self.end_on(&Bitboard::single(geometry, zero.splat(bit as u64)));
        }
        let rounds = if brief.inherits { INHERITED_ROUNDS } else { FRESH_ROUNDS };
        let narrows = rules.contains(Rule::Reach)
            | rules.contains(Rule::DeadEnds)
            | rules.contains(Rule::Forced);
        for round in 0..rounds {
            if self.propagator.lost.nonzero_lanes() == L::COUNT {
                break;
            }
            if const { inherits::<G::Storage>() }
                && let Some(moves_left) = brief.moves_left
                && rules.contains(Rule::Waste)
            {
                self.keep_within(moves_left);
            }
            if round + 1 == rounds {
                apart(
                    geometry,
                    zero,
                    #[inline(always)]
                    || self.flood(brief),
                )?;
            }
            self.check()?;
            if narrows {
                apart(
                    geometry,
                    zero,
                    #[inline(always)]
                    || self.propagator.narrow(rules),
                )?;
            }
        }
        apart(
            geometry,
            zero,
            #[inline(always)]
            || self.verdict(brief),
        )
    }

    #[inline(always)]
    fn check(&self) -> Result<(), Stop> {
        self.known().white.geometry().check()
    }

    #[inline(always)]
    fn end_on(&mut self, finish: &Bitboard<G, L>) {
        let Propagator { known, lost } = &mut self.propagator;
        *lost = *lost | (finish - &known.white - &known.heads).any();
        known.blocked |= finish & &known.white;
        each_direction!(direction => {
            let (leaving, pointing) =
                (finish.lazy().shifted(direction), finish.lazy().shifted(direction.reversed()));
            known.moves.0[direction as usize] -= leaving | pointing;
        });
    }

    /// The frog only steps on white cells and reddens their neighbours, so it can never reach a second island
    /// of white. Nor can it make a move that no chain of possible moves leads to.
    #[inline(always)]
    fn flood(&mut self, brief: &Brief) -> Result<(), Stop> {
        let Propagator { known, lost } = &mut self.propagator;
        let islands = lost.splat(brief.rules.contains(Rule::Islands).into()).unless(*lost);
        let reach = lost.splat(brief.rules.contains(Rule::Reach).into()).unless(*lost);
        let Flooded { is_split, reached } =
            Floods { islands, reach, was_whole: brief.was_whole }.run(known);
        *lost = *lost | is_split;
        self.propagator.restrict(&reached, &reached)
    }

    /// Drops the positions and the moves that cannot win within `moves_left`. Twice the moves of a win are
    /// the white cells and its wasted moves, so that limits the waste.
    #[inline(always)]
    fn keep_within(&mut self, moves_left: u64) {
        let (useful, white) = (self.propagator.useful_moves(), self.known().white.count());
        let (waste, most) = (self.propagator.waste(&useful), white.splat(2 * moves_left));
        self.waste = waste.among([!0; 2]);
        let is_over = most.less_than(white + self.waste);
        let allowed = most.greater(white) - white;
        let is_rationed = self.propagator.ration(&useful, &waste, allowed);
        self.is_cut = self.is_cut | (is_over | is_rationed).unless(self.propagator.lost);
        self.propagator.lost = self.propagator.lost | is_over;
    }

    #[inline(always)]
    fn verdict(&mut self, brief: &Brief) -> Result<Verdict<L>, Stop> {
        let Constraints { white, blocked, heads: frog, moves, .. } = self.known();
        let (cells, must_visit) = (white.count(), (white & blocked).count());
        let (mut promising, mut waste) = (white.zero(), self.waste);
        each_direction!(direction => {
            self.check()?;
            let is_possible = (frog & moves.sources(direction)).any();
            promising = promising | promising.splat(1 << direction as u8).when(is_possible);
        });
        if brief.wants_bound && brief.rules.contains(Rule::Waste) {
            let useful = self.propagator.useful_moves();
            self.check()?;
            waste = self.propagator.waste(&useful).among([!0; 2]);
        }
        Ok(Verdict {
            lost: self.propagator.lost | cells.unless(promising),
            is_cut: self.is_cut,
            promising,
            must_visit,
            // A move paints two cells unless it is wasted, and visits one.
            bound: (cells + waste + 1).down_by(1).greater(must_visit),
        })
    }
}
