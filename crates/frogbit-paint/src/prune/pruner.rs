//! The lost-position tests of the jumping frog game, on whole words, one position to a lane.

use frogbit_engine::board::{Grid, Lanes, Plane, Width, each_direction};

use crate::prune::{Constraints, Propagator};
use crate::{Rule, Rules};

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

/// The study of as many positions as there are lanes.
pub(crate) struct Pruner<'a, L: Lanes, W: Width> {
    grid: &'a Grid<L, W>,
    zero: L,
    propagator: Propagator<'a, L, W>,
}

impl<'a, L: Lanes, W: Width> Pruner<'a, L, W> {
    /// Begins to prune. The frog's cell is among the `blue` ones.
    #[inline(always)]
    pub(crate) fn new(
        grid: &'a Grid<L, W>,
        white: Plane<W, L>,
        blue: Plane<W, L>,
        frog: Plane<W, L>,
    ) -> Self {
        let zero = white[0].splat(0);
        let moves = std::array::from_fn(
            #[inline(always)]
            |_| white.clone(),
        );
        let (tails, in_view) = (grid.empty(), !zero);
        let known =
            Constraints { white, blocked: blue, heads: frog, tails, ends: zero, in_view, moves };
        Self { grid, zero, propagator: Propagator::new(grid, known) }
    }

    /// The blue cells that can still block a move. The others might as well be red.
    #[inline(always)]
    pub(crate) fn blocking_cells(&self) -> Plane<W, L> {
        let (grid, Constraints { white, blocked, heads, .. }) = (self.grid, &self.propagator.known);
        let (mut sources, mut landings, mut blocking) = (grid.empty(), grid.empty(), grid.empty());
        for index in grid.words() {
            sources[index] = white[index] | heads[index];
        }
        each_direction!(direction => {
            for index in grid.words() {
                landings[index] = grid.moved(&sources, index, direction) & white[index];
            }
            for index in grid.words() {
                blocking[index] = blocking[index] | grid.moved(&landings, index, direction) & blocked[index];
            }
        });
        blocking
    }

    /// Applies `rules`. If `finish` is given, only games that end on its one cell win.
    #[inline(always)]
    pub(crate) fn run(mut self, rules: Rules, finish: Option<&Plane<W, u64>>) -> Verdict<L> {
        let legal = self.frog_moves();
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
            if !narrows || self.propagator.lost.nonzero_lanes() == L::COUNT {
                break;
            }
            if round + 1 == ROUNDS && rules.contains(Rule::Reach) {
                self.keep_reachable();
            }
            self.propagator.narrow(rules);
        }
        self.verdict(rules, legal)
    }

    #[inline(always)]
    fn frog_moves(&self) -> L {
        let mut moves = self.zero;
        each_direction!(direction => {
            let mut leaves = self.zero;
            for index in self.grid.words() {
                leaves = leaves | self.propagator.leaving(index, direction) & self.propagator.known.heads[index];
            }
            moves = moves | self.zero.splat(1 << direction as u8).when(leaves);
        });
        moves
    }

    #[inline(always)]
    fn end_on(&mut self, finish: &Plane<W, u64>) {
        let Propagator { known, lost, .. } = &mut self.propagator;
        let mut sources = self.grid.empty();
        for index in self.grid.words() {
            let finish = self.zero.splat(finish[index]);
            *lost = *lost | finish & !(known.white[index] | known.heads[index]);
            known.blocked[index] = known.blocked[index] | finish;
            sources[index] = !finish;
        }
        self.propagator.restrict(&sources, &self.grid.filled(!self.zero));
    }

    #[inline(always)]
    fn check_islands(&mut self) {
        let Propagator { known: Constraints { white, .. }, lost, .. } = &mut self.propagator;
        let (mut island, mut seeded) = (self.grid.empty(), self.zero);
        for index in self.grid.words() {
            island[index] = white[index].lowest_bit().unless(seeded);
            seeded = seeded | white[index];
        }
        let gave_up = self.grid.flood(&mut island, [&*white; 8]);
        for index in self.grid.words() {
            *lost = *lost | (white[index] ^ island[index]).unless(gave_up);
        }
    }

    /// Drops the moves that no chain of possible moves leads to.
    #[inline(always)]
    fn keep_reachable(&mut self) {
        let Constraints { heads, moves, .. } = &self.propagator.known;
        let mut reached = heads.clone();
        let gave_up = self.grid.flood(&mut reached, moves.each_ref());
        for index in self.grid.words() {
            reached[index] = reached[index] | (!self.zero).when(gave_up);
        }
        self.propagator.restrict(&reached, &reached);
    }

    #[inline(always)]
    fn verdict(self, rules: Rules, legal: L) -> Verdict<L> {
        let known = &self.propagator.known;
        let (mut white, mut must_visit, mut pairs) = (self.zero, self.zero, self.zero);
        for index in self.grid.words() {
            white = white + known.white[index].ones();
            must_visit = must_visit + (known.white[index] & known.blocked[index]).ones();
            each_direction!(direction => {
                pairs = pairs + (known.white[index] & self.grid.moved(&known.white, index, direction)).ones();
            }; A B C D);
        }
        let promising = self.frog_moves();
        Verdict {
            lost: self.propagator.lost | white.unless(promising),
            legal,
            promising,
            white,
            must_visit,
            perimeter: white.up(self.zero.splat(3)) - pairs - pairs,
            waste: if rules.contains(Rule::Waste) { self.propagator.waste() } else { self.zero },
        }
    }
}
