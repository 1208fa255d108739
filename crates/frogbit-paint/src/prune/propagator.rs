//! Narrowing down the moves that a winning game could still make, anywhere on the board.

use frogbit_engine::board::{Direction, Grid, Lanes, Plane, Width, each_direction};

use crate::{Rule, Rules};

/// What is known of a game whose path may have been laid in several pieces.
pub(crate) struct Constraints<L: Lanes, W: Width> {
    /// The cells that still need to be visited or reddened.
    pub(crate) white: Plane<W, L>,
    /// The cells that no move may point at. A white one must be visited.
    pub(crate) blocked: Plane<W, L>,
    /// The blue cells that need a move out, unless the path ends there.
    pub(crate) heads: Plane<W, L>,
    /// The blue cells that need a move in.
    pub(crate) tails: Plane<W, L>,
    /// 1 if the path's end is already placed, and else 0.
    pub(crate) ends: L,
    /// The cells of each word whose surroundings the planes show in full.
    pub(crate) in_view: L,
    /// For each direction, the cells that a move may land on.
    pub(crate) moves: [Plane<W, L>; 8],
}

/// The [`Rule`]s that look at single cells, applied to whole words, one position to a lane.
pub(crate) struct Propagator<'a, L: Lanes, W: Width> {
    grid: &'a Grid<L, W>,
    zero: L,
    /// What is known so far. Moves are only ever removed, and blocked cells added.
    pub(crate) known: Constraints<L, W>,
    /// Not zero where no game wins.
    pub(crate) lost: L,
}

impl<'a, L: Lanes, W: Width> Propagator<'a, L, W> {
    /// Begins by dropping the moves that do not join two free cells, or point at a blocked one.
    #[inline(always)]
    pub(crate) fn new(grid: &'a Grid<L, W>, known: Constraints<L, W>) -> Self {
        let zero = known.ends.splat(0);
        let (mut sources, mut targets) = (grid.empty(), grid.empty());
        for index in grid.words() {
            sources[index] = known.white[index] | known.heads[index];
            targets[index] = known.white[index] | known.tails[index];
        }
        let mut propagator = Self { grid, zero, known, lost: zero };
        propagator.restrict(&sources, &targets);
        propagator
    }

    /// Keeps the moves from `sources` to `targets` that point at no blocked cell.
    #[inline(always)]
    pub(crate) fn restrict(&mut self, sources: &Plane<W, L>, targets: &Plane<W, L>) {
        for index in self.grid.words() {
            each_direction!(direction => {
                let allowed = targets[index]
                    & self.grid.moved(sources, index, direction)
                    & !self.grid.moved(&self.known.blocked, index, direction.reversed());
                let moves = &mut self.known.moves[direction as usize][index];
                *moves = *moves & allowed;
            });
        }
    }

    /// The cells that a possible move in `direction` leaves.
    #[inline(always)]
    pub(crate) fn leaving(&self, index: usize, direction: Direction) -> L {
        self.grid.moved(&self.known.moves[direction as usize], index, direction.reversed())
    }

    /// The cells that some possible move points at.
    #[inline(always)]
    pub(crate) fn pointed(&self, index: usize) -> L {
        Traffic::at(self.grid, &self.known.moves, index).pointers.some
    }

    /// One round of `rules`.
    #[inline(always)]
    pub(crate) fn narrow(&mut self, rules: Rules) {
        let (grid, in_view) = (self.grid, self.known.in_view);
        let everywhere = self.zero.splat(u64::MAX);
        let (mut sources, mut targets) = (grid.filled(everywhere), grid.filled(everywhere));
        let mut needs =
            Needs::<L, W> { entry: grid.empty(), exit: grid.empty(), pointer: grid.empty() };
        let (mut dead_ends, mut ends) = (grid.empty(), self.known.ends);
        for index in grid.words() {
            let Traffic { entries, exits, pointers, axes } =
                Traffic::at(grid, &self.known.moves, index);
            let Constraints { white, blocked, heads, tails, .. } = &mut self.known;
            let (white, heads, tails) =
                (white[index] & in_view, heads[index] & in_view, tails[index] & in_view);
            let must = white & (blocked[index] | !pointers.some);
            blocked[index] = blocked[index] | must;
            if rules.contains(Rule::Reach) {
                self.lost = self.lost | (must | tails) & !entries.some;
                sources[index] = !(white & !entries.some);
            }
            // The frog leaves on another axis than it came by: ahead is red, and behind is blue.
            let stuck = white & !(entries.some & exits.some & axes.several) | heads & !exits.some;
            if rules.contains(Rule::DeadEnds) {
                ends = ends + (stuck & (must | heads)).ones();
                sources[index] = sources[index] & !stuck;
                dead_ends[index] = stuck & !must;
            }
            needs.entry[index] = (must | tails) & !entries.several;
            needs.exit[index] = (must | heads) & !(exits.several | stuck);
            needs.pointer[index] = white & !entries.some & !pointers.several;
        }
        self.lost = self.lost | ends & !self.zero.splat(1);
        for index in grid.words() {
            // Once the end is known, the frog must leave every other cell that it visits.
            targets[index] = !dead_ends[index].when(ends);
            needs.exit[index] = needs.exit[index].when(ends);
        }
        if rules.contains(Rule::Forced) {
            self.make_forced_moves(&needs, &mut sources, &mut targets);
        } else {
            self.restrict(&sources, &targets);
        }
    }

    /// Finds the moves that alone can meet a need, and drops all that clash with them.
    #[inline(always)]
    fn make_forced_moves(
        &mut self,
        needs: &Needs<L, W>,
        sources: &mut Plane<W, L>,
        targets: &mut Plane<W, L>,
    ) {
        let grid = self.grid;
        let mut forced = self.known.moves.clone();
        for index in grid.words() {
            each_direction!(direction => {
                let needed = needs.entry[index]
                    | grid.moved(&needs.exit, index, direction)
                    | grid.moved(&needs.pointer, index, direction.reversed());
                forced[direction as usize][index] = forced[direction as usize][index] & needed;
            });
        }
        for index in grid.words() {
            let Traffic { entries, exits, pointers, .. } = Traffic::at(grid, &forced, index);
            let blocked = self.known.blocked[index] | entries.some | exits.some;
            self.known.blocked[index] = blocked;
            self.lost = self.lost | entries.several | exits.several | pointers.some & blocked;
            sources[index] = sources[index] & !(pointers.some | exits.some);
            targets[index] = targets[index] & !(pointers.some | entries.some);
        }
        self.restrict(sources, targets);
        for index in grid.words() {
            each_direction!(direction => {
                let moves = &mut self.known.moves[direction as usize][index];
                *moves = *moves | forced[direction as usize][index];
            });
        }
    }

    /// A lower bound on the moves, in any win, that redden no white cell.
    #[inline(always)]
    pub(crate) fn waste(mut self) -> L {
        let Constraints { white, blocked, heads, tails, ends, in_view, moves } = &mut self.known;
        for index in self.grid.words() {
            each_direction!(direction => {
                let reddens = self.grid.moved(white, index, direction.reversed());
                moves[direction as usize][index] = moves[direction as usize][index] & reddens;
            });
        }
        let (mut wasted_in, mut wasted_out) = (self.zero, *ends);
        for index in self.grid.words() {
            let Traffic { entries, exits, .. } = Traffic::at(self.grid, moves, index);
            let must = white[index] & blocked[index];
            wasted_in = wasted_in + ((must | tails[index]) & *in_view & !entries.some).ones();
            wasted_out = wasted_out + ((must | heads[index]) & *in_view & !exits.some).ones();
        }
        // The path's end has no move out.
        wasted_in.greater(wasted_out - self.zero.splat(1).when(wasted_out))
    }
}

/// The cells that have a need with at most one move to meet it.
struct Needs<L: Lanes, W: Width> {
    entry: Plane<W, L>,
    exit: Plane<W, L>,
    pointer: Plane<W, L>,
}

/// How a set of moves touches the cells of one word.
struct Traffic<L> {
    entries: Ways<L>,
    exits: Ways<L>,
    pointers: Ways<L>,
    /// The axes along which a move enters or leaves.
    axes: Ways<L>,
}

impl<L: Lanes> Traffic<L> {
    #[inline(always)]
    fn at<W: Width>(grid: &Grid<L, W>, moves: &[Plane<W, L>; 8], index: usize) -> Self {
        let zero = moves[0][0].splat(0);
        let [mut entries, mut exits, mut pointers, mut axes] =
            [Ways { some: zero, several: zero }; 4];
        let mut on_axis = [zero; 4];
        each_direction!(direction => {
            let moves = &moves[direction as usize];
            let exit = grid.moved(moves, index, direction.reversed());
            entries.add(moves[index]);
            exits.add(exit);
            pointers.add(grid.moved(moves, index, direction));
            on_axis[direction.axis()] = on_axis[direction.axis()] | moves[index] | exit;
        });
        for cells in on_axis {
            axes.add(cells);
        }
        Self { entries, exits, pointers, axes }
    }
}

/// For each cell, whether something can happen in at least one way, and in at least two.
#[derive(Clone, Copy)]
struct Ways<L> {
    some: L,
    several: L,
}

impl<L: Lanes> Ways<L> {
    #[inline(always)]
    fn add(&mut self, cells: L) {
        self.several = self.several | self.some & cells;
        self.some = self.some | cells;
    }
}
